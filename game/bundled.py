"""Starts the program of a bundle, which may have been double-clicked and so have no terminal."""

import ctypes
import os
import subprocess
import sys
import traceback
from contextlib import suppress
from typing import NoReturn

from game.crash_log import CrashLog

TITLE = "Fruit Ninjas"
_ERROR_ICON = 0x10


def main() -> NoReturn:
    unseen = not sys.stderr or not (sys.argv[1:] or sys.stderr.isatty())
    _stand_in_for_missing_streams()
    log = CrashLog()
    log.watch()
    try:
        from game import cli  # Here, so that a broken bundle leaves a log too.

        cli.main()
    except SystemExit as ending:
        if not isinstance(ending.code, str):
            raise
        last_words = ending.code
    except Exception as error:
        traceback.print_exc()
        where = f"The details are in {log.path}" if log.record(error) else f"No log was written: {error!r}"
        last_words = f"{TITLE} has crashed. {where}"
    if unseen:
        show_message(last_words)
    sys.exit(last_words)


def show_message(text: str) -> None:
    """In a box of the system's own, since the game's window is gone or never opened."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, _ERROR_ICON)
        return
    alert = f'display alert "{TITLE}" message (item 1 of argv) as critical'
    # PyInstaller points this at the bundle's libraries, which do not suit the system's programs.
    environment = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
    for command in (
        ["osascript", "-e", "on run argv", "-e", alert, "-e", "end run", "--"],
        ["zenity", "--error", "--no-markup", "--title", TITLE, "--text"],
        ["kdialog", "--title", TITLE, "--error"],
        ["xmessage", "-center"],
    ):
        with suppress(OSError):
            subprocess.run([*command, text], env=environment, stderr=subprocess.DEVNULL)
            return


def _stand_in_for_missing_streams() -> None:
    """Windows gives none to a program without a console."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
