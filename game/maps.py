"""A game's maps, ready to send and to play on."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath
from typing import Any

from game.errors import Failure
from net.limits import MAP_BYTES, ROOM_CHARACTERS
from net.text import plain
from systems.engine.game import Maps


@dataclass(frozen=True, slots=True)
class Map:
    name: str = ""
    data: bytes = b""
    digest: bytes = b""
    content: Any = None
    """What systems find as `world.map`."""


def unpack_map(maps: Maps | None, name: str, data: bytes) -> Map:
    """Raises ValueError for bad data."""
    return Map(name, data, hashlib.sha256(data).digest(), maps.unpack(data)) if maps else Map()


@cache
def load_map(maps: Maps, name: str) -> Map:
    """One of the game's own by name, or a file by its path."""
    try:
        data = maps.pack(name)
        if len(data) > MAP_BYTES:
            raise ValueError(f"{name}: it packs to more than {MAP_BYTES} bytes")
        return unpack_map(
            maps, name if name in maps.names() else plain(PurePath(name).stem, ROOM_CHARACTERS), data
        )
    except ValueError as error:
        raise Failure(str(error)) from error
