"""A tile from above, in few bytes."""

from collections.abc import Iterable

from components.minicraft import TILE_CELLS, Material, Sketch, Stack

EARTH = 0
_DIGITS = bytes(ord(f"{min(item, Material.TNT):x}") for item in range(256))
_MATERIALS = bytes.maketrans(b"0123456789abcdef", bytes([EARTH, *Material]).ljust(16, bytes([EARTH])))


def sketched(tile: int, rows: Iterable[tuple[Stack, ...]]) -> Sketch:
    tops = b"".join([stack[:1] or b"\0" for stacks in rows for stack in stacks])
    return Sketch(tile, bytes.fromhex(tops.translate(_DIGITS).decode()))


def rows_of(sketch: Sketch) -> list[bytes]:
    """From the top, a `Material` or `EARTH` for each cell."""
    tops = sketch.tops.hex().encode().translate(_MATERIALS).ljust(TILE_CELLS**2, bytes([EARTH]))
    return [tops[start : start + TILE_CELLS] for start in range(0, len(tops), TILE_CELLS)]
