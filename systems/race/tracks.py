"""The tracks on offer, as the engine's `Maps`."""

import logging
import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import resources
from net.limits import ROOM_CHARACTERS
from net.text import plain
from resources.user_files import UnreadableFile
from systems.race import course
from systems.race.course import BadTrack
from systems.race.tiled import read_course
from systems.race.tiled_files import TiledFiles
from systems.race.track import Track

log = logging.getLogger(__name__)
SHIPPED = ("meadow", "canyon", "glacier", "forest", "volcano", "downtown")
SUFFIXES = (".tmx", ".tmj", ".json", ".xml")


class _Reading:
    """What came of reading one map: its bytes, or else the cause."""

    def __init__(self, path: Path) -> None:
        self.files, self.data, self.cause, self.logged = TiledFiles(), b"", "", False
        try:
            self.data = course.pack(read_course(self.files, path))
            _track(self.data)
        except (BadTrack, UnreadableFile) as error:
            self.cause = f"{path.name}: {error}"
        except RecursionError:
            self.cause = f"{path.name}: it is nested too deeply"


class Tracks:
    """Those that come with the game, and then any in the player's own folder that can be raced.

    A map is read again once it, or a template or tileset that it needs, has been saved.
    """

    def __init__(self, own_folder: Callable[[], Path]) -> None:
        self._own_folder = own_folder
        self._readings: dict[Path, _Reading] = {}

    def names(self) -> list[str]:
        files = sorted(path for path in self._own_folder().glob("*") if path.suffix.lower() in SUFFIXES)
        return [*SHIPPED, *(path.name for path in files if self._is_fit(path))]

    def pack(self, name: str) -> bytes:
        if name in SHIPPED:
            path = resources.path("race", "tracks", f"{name}.tmx")
        elif Path(name).suffix.lower() in SUFFIXES:
            own = self._own_folder() / name
            path = own if os.path.exists(own) and not os.path.isfile(name) else Path(name)
        else:
            raise BadTrack(f"{name}: no such track; choose {', '.join(self.names())}, or a .tmx or .tmj file")
        reading = self._read(path)
        if reading.cause:
            raise BadTrack(reading.cause)
        return reading.data

    def unpack(self, data: bytes) -> Track:
        return _track(data)

    def _read(self, path: Path) -> _Reading:
        if path not in self._readings or self._readings[path].files.edited:
            self._readings[path] = _Reading(path)
        return self._readings[path]

    def _is_fit(self, path: Path) -> bool:
        """A room may draw any track on offer, so a bad one is left out, and logged once for each save."""
        reading = self._read(path)
        cause = reading.cause
        if plain(path.name, ROOM_CHARACTERS) != path.name:
            cause = f"{path.name!r}: the name must be plain text of at most {ROOM_CHARACTERS} characters"
        if cause and not reading.logged:
            reading.logged = True
            log.warning("a track is left out: %s", cause)
        return not cause


@lru_cache(maxsize=8)
def _track(data: bytes) -> Track:
    """Nothing changes a track, so rooms, bots and both halves of a split screen share one."""
    return Track(course.unpack(data))
