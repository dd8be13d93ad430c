"""Writes crashes down, for players who have no terminal to read them in."""

import faulthandler
import platform
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from game import release
from game.folders import APPLICATION, data_folder

LARGEST_BYTES = 1_000_000


class CrashLog:
    """One file for every process, each of which adds to its end. `path` is None if no folder will take it."""

    def __init__(self) -> None:
        self.path: Path | None = None
        for path in (data_folder() / "crash.log", Path(tempfile.gettempdir(), f"{APPLICATION}-crash.log")):
            with suppress(OSError):
                self._open(path)
                break

    def watch(self) -> None:
        """Records what no `except` of the main thread sees: other threads' errors, and faults in C code."""
        usual = threading.excepthook

        def record(crash: threading.ExceptHookArgs) -> None:
            usual(crash)
            if isinstance(crash.exc_value, Exception):
                self.record(crash.exc_value)

        threading.excepthook = record
        if self.path:
            faulthandler.enable(self._file)

    def record(self, error: BaseException) -> bool:
        """Returns whether it was written. Arguments are left out, since they may hold a password."""
        if not self.path:
            return False
        system = f"Python {platform.python_version()}, {platform.platform()}"
        heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, {release()}, {system}\n"
        entry = "".join([heading, *traceback.format_exception(error), "\n"])
        try:
            self._file.write(entry.encode(errors="backslashreplace"))
        except OSError:
            return False
        return True

    def _open(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # Windows will not move it while another process has it open.
            if path.stat().st_size > LARGEST_BYTES:
                path.replace(path.with_suffix(".old.log"))
        self._file, self.path = path.open("ab", buffering=0), path
