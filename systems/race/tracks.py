"""The tracks on offer, as the engine's `Maps`."""

import logging
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import resources
from net.limits import ROOM_CHARACTERS
from net.text import plain
from systems.race import course
from systems.race.course import BadTrack
from systems.race.track import Track

log = logging.getLogger(__name__)
SHIPPED = ("meadow", "canyon", "glacier")
SUFFIXES = (".tmx", ".tmj")


class Tracks:
    """Those that come with the game, and then any in the player's own folder that can be raced."""

    def __init__(self, own_folder: Callable[[], Path]) -> None:
        self._own_folder = own_folder

    def names(self) -> list[str]:
        files = sorted(path for path in self._own_folder().glob("*") if path.suffix.lower() in SUFFIXES)
        own = (path for path in files if path.is_file() and _is_fit(path, path.stat().st_mtime_ns))
        return [*SHIPPED, *(path.name for path in own)]

    def pack(self, name: str) -> bytes:
        if name in SHIPPED:
            return _packed(resources.path("race", "tracks", f"{name}.tmx"))
        if Path(name).suffix.lower() not in SUFFIXES:
            raise BadTrack(f"{name}: no such track; choose {', '.join(self.names())}, or a .tmx or .tmj file")
        own = self._own_folder() / name
        return _packed(own if own.is_file() and not Path(name).is_file() else Path(name))

    def unpack(self, data: bytes) -> Track:
        return _track(data)


def _packed(path: Path) -> bytes:
    from systems.race.tiled import read_course  # Every server imports this module, and few need the parser.

    try:
        data = course.pack(read_course(path))
        _track(data)
    except BadTrack as error:
        raise BadTrack(f"{path.name}: {error}") from error
    return data


@lru_cache(maxsize=256)
def _is_fit(path: Path, saved_at: int) -> bool:
    """A room may draw any track on offer, so a bad one is left out, and logged once for each save."""
    try:
        if plain(path.name, ROOM_CHARACTERS) != path.name:
            raise BadTrack(
                f"{path.name!r}: the name must be plain text of at most {ROOM_CHARACTERS} characters"
            )
        _packed(path)
    except BadTrack as error:
        log.warning("a track is left out: %s", error)
        return False
    return True


@lru_cache(maxsize=8)
def _track(data: bytes) -> Track:
    """Nothing changes a track, so rooms, bots and both halves of a split screen share one."""
    return Track(course.unpack(data))
