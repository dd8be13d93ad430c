"""Reads the files that people write by hand or with an editor: settings, maps and the like."""

import io
import json
import stat
from pathlib import Path

KB, MB = 2**10, 2**20


class UnreadableFile(ValueError):
    """Its text is one line with the cause. The caller names the file."""


class MissingFile(UnreadableFile):
    pass


class NotAFile(UnreadableFile):
    pass


class OversizeFile(UnreadableFile):
    pass


def size_of(path: Path) -> int:
    """Passes only a plain file or a link to one: a pipe could wait for ever, and a device never end.

    Call it before a file goes to anything that opens it itself.
    """
    try:
        status = path.stat()
    except FileNotFoundError:
        raise MissingFile("no such file") from None
    except OSError as error:
        raise UnreadableFile(f"cannot read it: {error.strerror}") from None
    except ValueError:
        raise UnreadableFile("no file can have that name") from None
    if not stat.S_ISREG(status.st_mode):
        kind = "folder" if stat.S_ISDIR(status.st_mode) else "device or a pipe"
        raise NotAFile(f"it is a {kind}, not a file")
    return status.st_size


def read_bytes(path: Path, most_bytes: int) -> bytes:
    if size_of(path) > most_bytes:
        limit = f"{most_bytes // MB} MB" if most_bytes >= MB else f"{most_bytes // KB} kB"
        raise OversizeFile(f"it is larger than {limit}")
    try:
        with path.open("rb") as file:
            return file.read(most_bytes)
    except OSError as error:
        raise UnreadableFile(f"cannot read it: {error.strerror}") from None


def read_text(path: Path, most_bytes: int) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, and with any line ending."""
    data = read_bytes(path, most_bytes)
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UnreadableFile(f"line {line} is not UTF-8; save it as UTF-8") from None
