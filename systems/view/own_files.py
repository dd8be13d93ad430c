"""Finds the sounds and pictures that a game keeps beside its code, and reports those that cannot be used."""

import logging
import sys
from collections import deque
from functools import cache
from pathlib import Path

from resources.user_files import MissingFile, NotAFile

log = logging.getLogger(__name__)
unshown: deque[str] = deque(maxlen=8)
"""The reports that the window has yet to show."""


def locate(file: str | Path) -> Path:
    """A relative path starts at the module that called into this package, whatever the current folder."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return _beside(frame.f_code.co_filename, file)


@cache
def _beside(module_file: str, file: str | Path) -> Path:
    return Path(module_file).absolute().parent / file


def report(kind: str, path: Path, error: Exception, advice: str) -> None:
    """One line, for the log and the window. The advice on formats is for a file that could be read."""
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror
    elif isinstance(error, MissingFile | NotAFile):
        cause = str(error)
    else:
        cause = f"{advice} ({' '.join(str(error).split()) or 'it is cut short'})"
    log.warning("cannot use the %s %s: %s", kind, path, cause)
    unshown.append(f"cannot use the {kind} {path.name}: {cause}")
