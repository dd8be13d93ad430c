"""The file of a player's progress: bests, last rounds, counts towards feats, and looks."""

import functools
import json
import logging
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from game.folders import data_folder, replace_file
from resources.user_files import KB, MissingFile, read_text
from systems.view import own_files
from systems.view.progress import ROUNDS_KEPT, History, Progress

VERSION = 1
FILE_NAME = "progress.json"
LARGEST_FILE_BYTES = 1024 * KB
_LARGEST_NUMBER = 2**35  # As a Unix time, that is still a date.
_DAMAGED = "it is damaged; move it away to start anew"

log = logging.getLogger(__name__)


class ProgressFile:
    """A file that is damaged, newer or out of reach is left alone, and changes wait in memory for it."""

    def __init__(self, path: Path) -> None:
        self.path, self.now = path, Progress()
        self._unsaved: list[Callable[[Progress], None]] = []
        self._complaint = ""
        try:
            self.now = self._read()
        except (OSError, ValueError) as error:
            self._complain("read", error)

    def change(self, edit: Callable[[Progress], None]) -> None:
        """It goes into the file as that is now, since another window may have written to it."""
        self._unsaved.append(edit)
        try:
            progress = self._read()
            for each in self._unsaved:
                each(progress)
            replace_file(self.path, json.dumps({"version": VERSION, **asdict(progress)}).encode())
        except (OSError, ValueError) as error:
            edit(self.now)
            self._complain("save", error)
        else:
            self.now, self._unsaved, self._complaint = progress, [], ""

    def _read(self) -> Progress:
        try:
            stored = json.loads(read_text(self.path, LARGEST_FILE_BYTES))
        except MissingFile:
            return Progress()
        except (json.JSONDecodeError, RecursionError):
            stored = None
        match stored:
            case {"version": int(version)} if version > VERSION:
                raise ValueError(f"it has version {version}, and this program reads version {VERSION}")
            case {"version": 1, "histories": list(histories), "counts": counts, "looks": looks}:
                return Progress(
                    [*map(_history, histories)], _by_game(counts, _number), _by_game(looks, _word)
                )
        raise ValueError(_DAMAGED)

    def _complain(self, verb: str, error: OSError | ValueError) -> None:
        """Once, for as long as the trouble stays the same."""
        cause = str(getattr(error, "strerror", None) or error)
        log.warning("cannot %s %s: %s", verb, self.path, cause)
        if (complaint := f"Cannot {verb} your progress in {self.path}: {cause}.") != self._complaint:
            self._complaint = complaint
            own_files.unshown.append(complaint)


_opened = functools.cache(ProgressFile)


def own_progress() -> ProgressFile:
    return _opened(data_folder() / FILE_NAME)


def _history(stored: object) -> History:
    match stored:
        case {
            "game": game,
            "mode": mode,
            "terms": terms,
            "timed": bool(timed),
            "best": best,
            "period": period,
            "rounds": list(rounds),
        } if all(isinstance(each, list) and len(each) == 2 for each in rounds):
            kept = [(_number(when), _number(figure)) for when, figure in rounds[-ROUNDS_KEPT:]]
            return History(_word(game), _word(mode), _word(terms), timed, _number(best), _word(period), kept)
    raise ValueError(_DAMAGED)


def _by_game(stored: object, checked: Callable[[object], Any]) -> dict[str, dict[str, Any]]:
    if not (isinstance(stored, dict) and all(isinstance(each, dict) for each in stored.values())):
        raise ValueError(_DAMAGED)
    return {game: {key: checked(value) for key, value in each.items()} for game, each in stored.items()}


def _number(stored: object) -> int:
    if type(stored) is not int or abs(stored) > _LARGEST_NUMBER:
        raise ValueError(_DAMAGED)
    return stored


def _word(stored: object) -> str:
    if not isinstance(stored, str):
        raise ValueError(_DAMAGED)
    return stored
