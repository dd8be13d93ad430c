"""The s-expression port's messages. docs/minicraft.md lists them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from components.minicraft import (
    TILE_CELLS,
    TILES,
    Act,
    Burial,
    Cell,
    Deed,
    Direction,
    Happening,
    Material,
    Stack,
    Strip,
    Verb,
)
from game.services.minicraft.cells import (
    Square,
    Standing,
    read_coordinate,
    read_word,
    word,
    write_cells,
    write_player,
)
from game.services.minicraft.sexp import SexpError, read, shown
from systems.minicraft.grid import tile_coordinates, within_tile
from systems.minicraft.stacks import SUPPLY

OKAY = "(OKAY)"


def read_registration(line: str) -> str:
    """The name that it gives."""
    match value := read(line):
        case ["REGISTER", [["name", str(name)]]]:
            return str(name)
    raise SexpError(f"the first line must be (REGISTER ((name SYMBOL-OR-STRING))), not {shown(value)}")


@lru_cache(maxsize=512)  # Guests say the same few lines, and no system changes an action.
def read_action(line: str) -> Act | Burial:
    match value := read(line):
        case ["move", direction]:
            return Act(Verb.MOVE, read_word(direction, Direction, "a direction"))
        case ["smash"]:
            return Act(Verb.SMASH)
        case ["place", material]:
            return Act(Verb.PLACE, material=read_word(material, SUPPLY, "what is placed"))
        case ["burygold", x, y]:
            return Burial(read_coordinate(x), read_coordinate(y))
    raise SexpError(f"expected (move DIR), (smash), (place MATERIAL) or (burygold X Y), not {shown(value)}")


def write_map(seat: int, tile: int, strips: Sequence[Strip], miners: Iterable[tuple[Cell, Standing]]) -> str:
    """Those who share a cell keep their order."""
    across, down = tile_coordinates(tile)
    in_row: defaultdict[int, list[tuple[int, Standing]]] = defaultdict(list)
    for cell, standing in miners:
        x, y = within_tile(cell)
        in_row[y].append((x, standing))
    rows = (_write_row(y, strip.stacks, tuple(in_row[y])) for y, strip in enumerate(strips))
    return f"(map {seat} ({across} {down}) ({' '.join(rows)}))"


@lru_cache(maxsize=TILES * TILE_CELLS)  # Most rows are as they were in the tile's last map.
def _write_row(y: int, stacks: tuple[Stack, ...], miners: tuple[tuple[int, Standing], ...]) -> str:
    squares = (Square(x, y, stack, [who for at, who in miners if at == x]) for x, stack in enumerate(stacks))
    return write_cells(squares)[1:-1]


def write_happening(happening: Happening) -> str | None:
    """What the others on the tile are told, if the protocol has words for it."""
    deed, _, cell, seat, detail = happening
    x, y = within_tile(cell)
    match deed:
        case Deed.ENTERED if seat is not None:
            return f"(join {write_player((seat, Direction(detail)))} {x} {y})"
        case Deed.LEFT:
            return f"(left {seat})"
        case Deed.MOVED:
            return f"(move {seat} {word(Direction(detail))})"
        case Deed.SMASHED:
            return f"(smash {seat})"
        case Deed.PLACED:
            return f"(place {seat} {word(Material(detail))})"
        case Deed.BURIED:
            return f"(burygold {x} {y})"
    return None
