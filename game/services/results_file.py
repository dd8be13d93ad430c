"""`server --results`: a file with one line of JSON for each round."""

import errno
import json
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from game.errors import Failure
from game.services.boards import Results


class ResultsFile:
    """Each line opens the file anew, so it may be rotated. It may also be a pipe, such as /dev/stdout."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def prepare(self) -> None:
        """Raises Failure unless lines can be appended. Ends a line that a power cut left unfinished."""
        with self._opened() as file:
            if os.fstat(file.fileno()).st_size and self._path.is_file():
                with self._path.open("rb") as written:
                    written.seek(-1, os.SEEK_END)
                    if written.read() != b"\n":
                        file.write(b"\n")

    def append(self, results: Results) -> None:
        """Wholly or not at all. The line is on the disk when this returns."""
        line = json.dumps(results).encode() + b"\n"
        with self._opened() as file:
            written = file.write(line)
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                return
            try:
                if written < len(line):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                os.fsync(file.fileno())
            except OSError:  # The next try must not follow half a line, or make a second one.
                file.truncate(file.tell() - written)
                raise

    @contextmanager
    def _opened(self) -> Iterator[FileIO]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileIO(self._path, "a") as file:
                yield file
        except OSError as error:
            raise Failure(f"cannot write results to {self._path}: {error.strerror}") from None
