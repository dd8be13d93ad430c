"""Where things stand on the field. The tile is seen from the front and above, so stacks rise upwards."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, pairwise

from components.minicraft import TILE_CELLS, Cell, Material, Stack
from resources.minicraft.sheet import CELL_TEXELS
from systems.minicraft.stacks import material_of, top

TEXEL_PX = 2
CELL_WIDTH_PX, CELL_HEIGHT_PX = CELL_TEXELS[0] * TEXEL_PX, CELL_TEXELS[1] * TEXEL_PX
LEFT_PX, TOP_PX = 16, 660
PANEL_LEFT_PX = 2 * LEFT_PX + TILE_CELLS * CELL_WIDTH_PX

THICKNESS_TEXELS = {
    Material.WATER: 2,
    Material.GOLD: 3,
    Material.GRASS: 4,
    Material.WOOD: 5,
    Material.TNT: 6,
    Material.ROCK: 10,
}
TRUE_HEIGHT_TEXELS, UPPER_SHARE = 20, 0.4
"""Above this height, layers are drawn so much thinner. The tallest tower then hides under five cells."""
HIDDEN_FROM_PX = CELL_HEIGHT_PX * 3 // 4

COLOURS = {
    None: (107, 73, 48),
    Material.GRASS: (88, 169, 66),
    Material.WATER: (58, 134, 214),
    Material.ROCK: (150, 155, 170),
    Material.WOOD: (191, 136, 70),
    Material.GOLD: (255, 206, 60),
    Material.TNT: (220, 56, 44),
}


def corner(x: float, y: float) -> tuple[float, float]:
    """The left and bottom, at ground level, of a place within the tile."""
    return LEFT_PX + x * CELL_WIDTH_PX, TOP_PX - (y + 1) * CELL_HEIGHT_PX


def middle(x: float, y: float, height_px: float = 0) -> tuple[float, float]:
    left, bottom = corner(x, y)
    return left + CELL_WIDTH_PX / 2, bottom + CELL_HEIGHT_PX / 2 + height_px


@lru_cache(maxsize=4096)
def layers(stack: Stack) -> tuple[tuple[Material, int], ...]:
    """From the ground up, each with the texels of its side."""
    materials = [material_of(item) for item in reversed(stack)]
    levels = [0, *accumulate(THICKNESS_TEXELS[material] for material in materials)]
    squeeze = 1.0
    if levels[-1] > TRUE_HEIGHT_TEXELS:
        squeeze = (TRUE_HEIGHT_TEXELS + (levels[-1] - TRUE_HEIGHT_TEXELS) * UPPER_SHARE) / levels[-1]
    sides = (round(upper * squeeze) - round(lower * squeeze) for lower, upper in pairwise(levels))
    return tuple(zip(materials, sides, strict=True))


@lru_cache(maxsize=4096)
def height_px(stack: Stack) -> int:
    return TEXEL_PX * sum(texels for _, texels in layers(stack))


def cell_at(x: float, y: float, cells: Mapping[Cell, Stack]) -> Cell | None:
    """The stack whose top or side shows at a place on the field. Gold shows through what is in front."""
    column, found = int((x - LEFT_PX) // CELL_WIDTH_PX), None
    for row in reversed(range(TILE_CELLS)):
        if (stack := cells.get((column, row))) is not None:
            ground = corner(column, row)[1]
            brink = ground + height_px(stack)
            if found is None and ground <= y < brink + CELL_HEIGHT_PX:
                found = column, row
            elif found and Material.GOLD in stack and brink <= y < brink + CELL_HEIGHT_PX:
                return (column, row) if (column, row) in hidden_in(column, cells) else found
    return found


def hidden_in(column: int, cells: Mapping[Cell, Stack]) -> set[Cell]:
    """The cells of a column whose tops lie mostly behind a stack in front of them."""
    hidden, skyline = set(), 0.0
    for row in reversed(range(TILE_CELLS)):
        bottom = corner(column, row)[1] + height_px(cells.get((column, row), b""))
        if skyline - bottom >= HIDDEN_FROM_PX:
            hidden.add((column, row))
        skyline = max(skyline, bottom + CELL_HEIGHT_PX)
    return hidden


def surface(stack: Stack) -> str:
    """The name of what shows from above."""
    material = top(stack)
    return material.name.lower() if material else "earth"
