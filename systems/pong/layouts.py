"""Brick layouts, as the engine's `Maps`. docs/pong.md describes the file."""

from pathlib import Path

import resources
from components.pong import COLUMNS, MOST_ROWS
from resources.user_files import KB, MissingFile, UnreadableFile, read_text
from systems.pong.court import Layout

FILE_BYTES = 16 * KB
SIGNS = ".123"
"""By the hits that a brick takes."""


class BadLayout(ValueError):
    pass


class Layouts:
    def names(self) -> list[str]:
        return list(_shipped())

    def pack(self, name: str) -> bytes:
        try:
            return self.unpack(_cells(_read(_shipped().get(name, Path(name))))).cells
        except BadLayout as error:
            raise BadLayout(f"{name}: {error}") from error

    def unpack(self, data: bytes) -> Layout:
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
        return Layout(data)


def _shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(resources.path("pong", "layouts").glob("*.txt"))}


def _read(path: Path) -> str:
    try:
        return read_text(path, FILE_BYTES)
    except MissingFile:
        raise BadLayout(f"no such layout; choose {', '.join(_shipped())}, or a layout file") from None
    except UnreadableFile as error:
        raise BadLayout(str(error)) from None


def _cells(text: str) -> bytes:
    cells = b""
    for number, line in enumerate(text.split("\n"), 1):
        row = "".join(line.partition("#")[0].split())
        if stray := next((sign for sign in row if sign not in SIGNS), None):
            raise BadLayout(f"line {number} has {stray!r}; write 1, 2 or 3 for a brick and . for a gap")
        if row and len(row) != COLUMNS:
            raise BadLayout(f"line {number} has {len(row)} cells, and a row needs {COLUMNS}")
        cells += bytes(map(SIGNS.index, row))
    return cells
