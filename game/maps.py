"""A game's maps, ready to send and to play on."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from game.errors import Failure
from net.limits import MAP_BYTES, ROOM_CHARACTERS
from net.text import plain
from systems.engine.game import Maps

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Map:
    name: str = ""
    data: bytes = b""
    digest: bytes = b""
    content: Any = None
    """What systems find as `world.map`."""


_loaded: dict[tuple[Maps, str], Map] = {}


def unpack_map(maps: Maps | None, name: str, data: bytes) -> Map:
    """Raises ValueError for bad data."""
    return Map(name, data, hashlib.sha256(data).digest(), maps.unpack(data)) if maps else Map()


def load_map(maps: Maps, name: str) -> Map:
    """One of the game's own by name, or a file by its path, as it is now.

    A file that has been spoilt since it was last loaded stays as it was then, so that its room plays on.
    """
    last = _loaded.get((maps, name))
    try:
        data = maps.pack(name)
        if last and data == last.data:
            return last
        if len(data) > MAP_BYTES:
            raise ValueError(f"{name}: it packs to more than {MAP_BYTES} bytes")
        shown = name if name in maps.names() else plain(PurePath(name).stem, ROOM_CHARACTERS)
        _loaded[maps, name] = unpack_map(maps, shown, data)
    except ValueError as error:
        if last is None:
            raise Failure(str(error)) from error
        log.warning("a map stays as it was: %s", error)
    return _loaded[maps, name]
