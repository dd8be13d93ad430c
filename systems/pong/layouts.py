"""Brick layouts, as the engine's `Maps`. docs/pong.md describes the file."""

from itertools import cycle, islice
from pathlib import Path

import resources
from components.pong import COLUMNS, MOST_ROWS
from resources.user_files import KB, MissingFile, UnreadableFile, read_text
from systems.pong.court import Layout
from systems.pong.match.rules import WALLS

FILE_BYTES = 16 * KB
SIGNS = ".123*"
"""By the hits that a brick takes, and then the one that explodes."""
BOMB = SIGNS.index("*")
NEXT_WALL = "next"
BETWEEN_WALLS = b"\xff"
_DEFUSED = bytes.maketrans(bytes([BOMB]), bytes([1]))


class BadLayout(ValueError):
    pass


class Layouts:
    """A file's first wall, in which nothing explodes."""

    def names(self) -> list[str]:
        return list(_shipped())

    def pack(self, name: str) -> bytes:
        return _load(name)[0].translate(_DEFUSED)

    def unpack(self, data: bytes) -> Layout:
        return _layout(data)


class MatchLayouts:
    """A match's walls. A file that has too few starts again with its first."""

    def names(self) -> list[str]:
        return list(_shipped())

    def pack(self, name: str) -> bytes:
        return BETWEEN_WALLS.join(_load(name))

    def unpack(self, data: bytes) -> tuple[Layout, ...]:
        return tuple(islice(cycle(_layouts(data.split(BETWEEN_WALLS, WALLS))), WALLS))


def _load(name: str) -> list[bytes]:
    try:
        walls = _cells(_read(_shipped().get(name, Path(name))))
        _layouts(walls)
    except BadLayout as error:
        raise BadLayout(f"{name}: {error}") from error
    return walls


def _layouts(walls: list[bytes]) -> list[Layout]:
    if len(walls) > WALLS:
        raise BadLayout(f"it has more than the {WALLS} walls of a match")
    layouts = []
    for number, cells in enumerate(walls, 1):
        try:
            layouts.append(_layout(cells))
        except BadLayout as error:
            raise BadLayout(f"wall {number}: " * (len(walls) > 1) + str(error)) from None
    return layouts


def _layout(data: bytes) -> Layout:
    rows = [data[start : start + COLUMNS] for start in range(0, len(data), COLUMNS)]
    if not any(data):
        raise BadLayout("it has no bricks")
    if len(rows) > MOST_ROWS:
        raise BadLayout(f"it has {len(rows)} rows, and there is room for {MOST_ROWS}")
    if len(data) % COLUMNS or max(data) >= len(SIGNS):
        raise BadLayout("it is not a wall of bricks")
    for index, row in enumerate(rows):
        if row != rows[-1 - index]:
            pair = f"rows {index + 1} and {len(rows) - index}"
            raise BadLayout(f"{pair} differ, but the wall must be the same for both sides")
    return Layout(data.translate(_DEFUSED), frozenset(cell for cell, sign in enumerate(data) if sign == BOMB))


def _shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(resources.path("pong", "layouts").glob("*.txt"))}


def _read(path: Path) -> str:
    try:
        return read_text(path, FILE_BYTES)
    except MissingFile:
        raise BadLayout(f"no such layout; choose {', '.join(_shipped())}, or a layout file") from None
    except UnreadableFile as error:
        raise BadLayout(str(error)) from None


def _cells(text: str) -> list[bytes]:
    walls = [b""]
    for number, line in enumerate(text.split("\n"), 1):
        row = "".join(line.partition("#")[0].split())
        if row.lower() == NEXT_WALL:
            walls.append(b"")
            continue
        if stray := next((sign for sign in row if sign not in SIGNS), None):
            raise BadLayout(
                f"line {number} has {stray!r}; write 1, 2 or 3 for a brick, * for one that explodes, "
                f"a dot for a gap, and {NEXT_WALL} on a line between two walls"
            )
        if row and len(row) != COLUMNS:
            raise BadLayout(f"line {number} has {len(row)} cells, and a row needs {COLUMNS}")
        walls[-1] += bytes(map(SIGNS.index, row))
    return walls
