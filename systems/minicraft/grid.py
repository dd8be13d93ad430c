"""Cells, and the tiles that they lie in. Tiles are numbered row by row, and each is a zone."""

from components.minicraft import TILE_CELLS, WORLD_CELLS, WORLD_TILES, Cell, Direction, Miner

STEPS = {Direction.LEFT: (-1, 0), Direction.RIGHT: (1, 0), Direction.UP: (0, -1), Direction.DOWN: (0, 1)}


def beside(cell: Cell, direction: Direction) -> Cell:
    dx, dy = STEPS[direction]
    return cell[0] + dx, cell[1] + dy


def under(miner: Miner) -> Cell:
    return miner.x, miner.y


def faced(miner: Miner) -> Cell | None:
    """The cell that a miner can smash or place on. No arm reaches across a tile's edge."""
    cell = beside(under(miner), miner.facing)
    return cell if lies_in(cell, tile_of(under(miner))) else None


def in_world(cell: Cell) -> bool:
    return 0 <= cell[0] < WORLD_CELLS and 0 <= cell[1] < WORLD_CELLS


def tile_of(cell: Cell) -> int:
    return cell[1] // TILE_CELLS * WORLD_TILES + cell[0] // TILE_CELLS


def lies_in(cell: Cell, tile: int) -> bool:
    return in_world(cell) and tile_of(cell) == tile


def tile_coordinates(tile: int) -> tuple[int, int]:
    return tile % WORLD_TILES, tile // WORLD_TILES


def within_tile(cell: Cell) -> Cell:
    return cell[0] % TILE_CELLS, cell[1] % TILE_CELLS


def cell_of(tile: int, x: int, y: int) -> Cell:
    """The cell at a place within a tile."""
    across, down = tile_coordinates(tile)
    return across * TILE_CELLS + x, down * TILE_CELLS + y
