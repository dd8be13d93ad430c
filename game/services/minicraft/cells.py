"""A tile's cells as s-expressions, both ways: `((X Y) (MATERIAL …) ((ID DIR) …))` for each."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from components.minicraft import FUSE_SECONDS, STACK_ITEMS, TILE_CELLS, Direction, Material, Stack
from game.services.minicraft.sexp import Sexp, SexpError, shown
from systems.minicraft.stacks import fuse_of, material_of, may_lie_on

Word = TypeVar("Word", bound=IntEnum)
Standing = tuple[int, Direction]
"""A player's id and facing."""
_PLAIN = [material for material in Material if material is not Material.TNT]


class Square(NamedTuple):
    """A cell of a tile, and those who stand on it."""

    x: int
    y: int
    stack: Stack
    players: Sequence[Standing] = ()


def word(member: IntEnum) -> str:
    return member.name.lower()


def write_cells(squares: Iterable[Square]) -> str:
    cells = [
        f"(({x} {y}) ({_write_stack(stack)}) ({' '.join(map(write_player, players)) if players else ''}))"
        for x, y, stack, players in squares
    ]
    return f"({' '.join(cells)})"


def write_player(player: Standing) -> str:
    return f"({player[0]} {word(player[1])})"


@lru_cache(maxsize=4096)
def _write_stack(stack: Stack) -> str:
    return " ".join(f"(tnt {fuse_of(item)})" if fuse_of(item) else word(Material(item)) for item in stack)


def read_cells(value: Sexp) -> list[Square]:
    """Raises SexpError, naming the cell and the fault, for whatever `write_cells` could not have sent."""
    squares: dict[tuple[int, int], Square] = {}
    ids: set[int] = set()
    for cell in _list(value, "the cells"):
        match cell:
            case [[x, y], stack, players]:
                x, y = read_coordinate(x), read_coordinate(y)
            case _:
                raise SexpError(f"a cell must be ((X Y) (MATERIAL ...) ((ID DIR) ...)), not {shown(cell)}")
        try:
            if (x, y) in squares:
                raise SexpError("it is listed twice")
            standing = tuple(_read_player(player, ids) for player in _list(players, "the players"))
            squares[x, y] = Square(x, y, _read_stack(stack), standing)
        except SexpError as error:
            raise SexpError(f"cell ({x} {y}): {error}") from None
    return list(squares.values())


def read_coordinate(value: Sexp) -> int:
    if not isinstance(value, int) or not 0 <= value < TILE_CELLS:
        raise SexpError(f"a coordinate must be a whole number from 0 to {TILE_CELLS - 1}, not {shown(value)}")
    return value


def read_word(value: Sexp, members: Iterable[Word], role: str) -> Word:
    for member in members:
        if value == word(member):
            return member
    raise SexpError(f"{role} must be one of {', '.join(map(word, members))}, not {shown(value)}")


def _read_stack(value: Sexp) -> Stack:
    stack = bytes(map(_read_item, _list(value, "the materials")))
    if len(stack) > STACK_ITEMS:
        raise SexpError(f"a stack holds at most {STACK_ITEMS} items, not {len(stack)}")
    for upper, lower in pairwise(map(material_of, stack)):
        if not may_lie_on(upper, lower):
            raise SexpError(f"only rock may lie on {word(lower)}, not {word(upper)}")
    return stack


def _read_item(value: Sexp) -> int:
    match value:
        case ["tnt", int(fuse)] if 0 < fuse <= FUSE_SECONDS:
            return Material.TNT + fuse
        case ["tnt", *_] | "tnt":
            raise SexpError(
                f"TNT must be (tnt FUSE), with a fuse from 1 to {FUSE_SECONDS}, not {shown(value)}"
            )
    return read_word(value, _PLAIN, "a material other than TNT")


def _read_player(value: Sexp, ids: set[int]) -> Standing:
    match value:
        case [int(number), direction] if number >= 0:
            if number in ids:
                raise SexpError(f"player {number} is listed twice")
            ids.add(number)
            return number, read_word(direction, Direction, "a direction")
    raise SexpError(f"a player must be (ID DIR), with a natural number for the id, not {shown(value)}")


def _list(value: Sexp, role: str) -> list[Sexp]:
    if not isinstance(value, list):
        raise SexpError(f"{role} must be a list, not {shown(value)}")
    return value
