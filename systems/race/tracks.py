"""The tracks on offer, as the engine's `Maps`."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import resources
from systems.race import course
from systems.race.course import BadTrack
from systems.race.track import Track

SHIPPED = ("meadow", "canyon", "glacier")
SUFFIXES = (".tmx", ".tmj")


class Tracks:
    """Those that come with the game, and then any in the player's own folder."""

    def __init__(self, own_folder: Callable[[], Path]) -> None:
        self._own_folder = own_folder

    def names(self) -> list[str]:
        return list(self._files())

    def pack(self, name: str) -> bytes:
        from systems.race.tiled import read_course  # Only a NetRace server needs the parser.

        path = self._files().get(name, Path(name))
        try:
            if path.suffix.lower() not in SUFFIXES:
                raise BadTrack(f"no such track; choose {', '.join(self.names())}, or a .tmx or .tmj file")
            data = course.pack(read_course(path))
            self.unpack(data)
        except BadTrack as error:
            raise BadTrack(f"{path.name}: {error}") from error
        return data

    def unpack(self, data: bytes) -> Track:
        return _track(data)

    def _files(self) -> dict[str, Path]:
        files = {name: resources.path("race", "tracks", f"{name}.tmx") for name in SHIPPED}
        own = (path for path in sorted(self._own_folder().glob("*")) if path.suffix.lower() in SUFFIXES)
        return files | {path.name: path for path in own}


@lru_cache(maxsize=8)
def _track(data: bytes) -> Track:
    """Nothing changes a track, so rooms, bots and both halves of a split screen share one."""
    return Track(course.unpack(data))
