"""The quads of one stack, lit from the upper left."""

import math
from collections.abc import Iterator, Mapping

from components.minicraft import Cell, Material, Stack
from resources.minicraft.sheet import VARIANTS
from systems.minicraft.stacks import fuse_of, shortest_fuse, top
from systems.minicraft.view.blitter import centred, patch, picture
from systems.minicraft.view.board import CELL_HEIGHT_PX as DEEP
from systems.minicraft.view.board import CELL_WIDTH_PX as WIDE
from systems.minicraft.view.board import TEXEL_PX, corner, height_px, layers, surface

SHADOW = (14, 16, 52, 72)
RIM = (20, 18, 34, 130)
FOAM = (214, 242, 255, 170)
JOINT = (255, 244, 220, 96)
LONGEST_SHADOW_PX = 16
TOWER_PX = 36
"""From this height a stack shows its joints, darkens towards its foot, and casts a long shadow."""
COUNTED_FROM = 4
ICON_SIDE_TEXELS = 7

_SIDES = {material: f"side-{material.name.lower()}" for material in Material}
_WATER = bytes([Material.WATER])


def variant(x: int, y: int, tile: int) -> int:
    """Scattered, but always the same. The last two have flowers, and are rare."""
    number = ((x * 374_761_393 + y * 668_265_263 + tile * 69_069) ** 2 >> 17) % 32
    return number if number < VARIANTS else number % (VARIANTS - 2)


def _daylight(x: int, y: int, tile: int) -> tuple[int, int, int, int]:
    """Broad patches of warmer and cooler light, which keep a meadow from looking flat."""
    shade = 0.5 + 0.25 * (math.sin(0.45 * x + 0.3 * y + tile) + math.sin(0.55 * y - 0.2 * x + 2 * tile))
    return round(255 - 52 * shade), round(255 - 28 * shade), round(255 - 10 * shade), 255


def block(cell: Cell, cells: Mapping[Cell, Stack], tile: int) -> Iterator[bytes]:
    """It depends on the stack and its four neighbours, but on no fuse."""
    (x, y), stack = cell, cells[cell]
    (left, ground), height = corner(x, y), height_px(stack)
    level, hidden = 0, height_px(cells.get((x, y + 1), b""))
    for material, texels in layers(stack) if height > hidden else ():
        if texels and level + texels * TEXEL_PX > hidden:
            light = round(255 - 45 * (1 - level / height)) if height >= TOWER_PX else 255
            yield picture(_SIDES[material], left, ground + level, (light, light, light, 255), texels)
            if height >= TOWER_PX:
                yield patch(left, ground + level + (texels - 1) * TEXEL_PX, WIDE, TEXEL_PX, JOINT)
        level += texels * TEXEL_PX
    if height >= TOWER_PX and height > hidden:
        for edge in (left, left + WIDE - TEXEL_PX):
            yield patch(edge, ground + hidden, TEXEL_PX, height - hidden, RIM)
    bottom = ground + height
    yield picture(f"top-{surface(stack)}-{variant(x, y, tile)}", left, bottom, _daylight(x, y, tile))

    west, east, north = (
        cells.get((x - 1, y), stack),
        cells.get((x + 1, y), stack),
        cells.get((x, y - 1), stack),
    )
    if not stack == west == east == north:
        yield from _edges(left, bottom, stack, west, east, north)


def _edges(
    left: float, bottom: float, stack: Stack, west: Stack, east: Stack, north: Stack
) -> Iterator[bytes]:
    height, brink = height_px(stack), bottom + DEEP
    borders = (
        (west, (left, bottom, TEXEL_PX, DEEP)),
        (east, (left + WIDE - TEXEL_PX, bottom, TEXEL_PX, DEEP)),
        (north, (left, brink - TEXEL_PX, WIDE, TEXEL_PX)),
    )
    for neighbour, line in borders:
        if stack[:1] == _WATER and neighbour[:1] != _WATER:
            yield patch(*line, FOAM)
        elif height_px(neighbour) < height:
            yield patch(*line, RIM)
    if (rise := height_px(west) - height) > 0:
        length = min(rise, LONGEST_SHADOW_PX) if rise < TOWER_PX else min(rise // 4 * TEXEL_PX, WIDE)
        yield patch(left, bottom, length, DEEP, SHADOW)
    if (rise := height_px(north) - height) > 0:
        length = min(rise, LONGEST_SHADOW_PX) // 4 * TEXEL_PX
        yield patch(left, brink - length, WIDE, length, SHADOW)


def marks(cell: Cell, stack: Stack, counts_gold: bool = False) -> Iterator[bytes]:
    """What tells of the stack's inside: nuggets, the shortest fuse, or else a count of items or of gold."""
    if len(stack) <= 1 and top(stack) is not Material.TNT:
        return
    left, ground = corner(*cell)
    bottom = ground + height_px(stack)
    x, y, fuse = left + WIDE / 2, bottom + DEEP / 2, shortest_fuse(stack)
    if Material.GOLD in stack and top(stack) is not Material.GOLD:
        yield centred("specks", x, y)
    if fuse:
        yield centred(f"fuse-{fuse}" if fuse == fuse_of(stack[0]) else f"buried-fuse-{fuse}", x, y)
    elif (count := stack.count(Material.GOLD) if counts_gold else len(stack)) >= (
        2 if counts_gold else COUNTED_FROM
    ):
        yield picture(f"count-{count}", left + TEXEL_PX, bottom + DEEP - 9 * TEXEL_PX)


def icon(item: int | None, left: float, bottom: float, scale: float) -> bytes:
    """One block for the panel; None is bare earth."""
    name = surface(bytes([item] if item else []))
    brink = bottom + ICON_SIDE_TEXELS * scale
    quads = picture(f"side-{name}", left, bottom, rows=ICON_SIDE_TEXELS, scale=scale)
    quads += picture(f"top-{name}-0", left, brink, scale=scale)
    if item and (fuse := fuse_of(item)):
        quads += picture(
            f"fuse-{fuse}", left + (10 if fuse < 10 else 8) * scale, brink + 5 * scale, scale=scale
        )
    return quads
