"""Finds the sounds and pictures that a game keeps beside its code, and reports those that cannot be used."""

import logging
import sys
from functools import cache
from pathlib import Path

log = logging.getLogger(__name__)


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
    """One line. The advice on formats is for a file that exists."""
    if isinstance(error, OSError) and error.strerror:
        log.warning("cannot use the %s %s: %s", kind, path, error.strerror)
    else:
        cause = " ".join(str(error).split()) or "it is cut short"
        log.warning("cannot use the %s %s: %s (%s)", kind, path, advice, cause)
