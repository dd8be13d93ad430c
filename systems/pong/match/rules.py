"""A match's figures, and what follows from a wall. Systems, bots and views all go by these."""

import functools
import zlib

from components.pong import COLUMNS, Ball, Bout, Power, Powers, Wall
from net.limits import TICK_HZ
from systems.engine.world import World
from systems.pong.court import OUT_TICKS, PADDLE_HALF_WIDTH_PX, POINTS_A_HIT, Layout

WALLS, WALLS_TO_WIN = 3, 2
WALL_TICKS = 60 * TICK_HZ
LAST_BRICKS, LAST_BRICKS_TICKS = 6, 10 * TICK_HZ
BUILDING_TICKS = 3 * TICK_HZ

WIDE_HALF_WIDTH_PX = 90
WIDE_TICKS, FAST_TICKS, STICKY_TICKS = 12 * TICK_HZ, 8 * TICK_HZ, 10 * TICK_HZ
HOLD_TICKS = 2 * TICK_HZ
SPARE_SHARES = [-0.4, 0.4]
CAPSULE_HALF_WIDTH_PX = 20
BOUNTY_BRICKS = 3

# Whatever the other player sets off takes longer to matter than its news takes to arrive.
FALL_PX_A_TICK = 3
DECIDED_TICKS = 2 * TICK_HZ
BOUNTY_FUSE_TICKS = TICK_HZ // 2
BOUNTY_WAIT_TICKS = OUT_TICKS - BOUNTY_FUSE_TICKS
"""The bricks fall when the ball that went off has this long left to wait."""


def layout_of(world: World) -> Layout:
    """That of the wall which is being played, in either mode."""
    bouts = world.every(Bout)
    layout: Layout = world.map[bouts[0][1].number % WALLS] if bouts else world.map
    return layout


def is_between_walls(world: World) -> bool:
    return any(not bout.scores for _, bout in world.every(Bout))


def gifts_of(world: World) -> dict[int, Power]:
    """What the bricks of that wall hold, by cell."""
    bouts = world.every(Bout)
    return gifts(layout_of(world), bouts[0][1].seed) if bouts else {}


@functools.lru_cache(256)
def gifts(layout: Layout, seed: int) -> dict[int, Power]:
    """Each power-up once on either side, at the same places, and in plain bricks where there are enough."""
    half = range((layout.rows + 1) // 2 * COLUMNS)
    cells = [cell for cell in half if layout.cells[cell] and cell not in layout.bombs]
    cells.sort(key=lambda cell: (layout.cells[cell] > 1, zlib.crc32(b"%d" % (cell * (seed + 1) + seed))))
    found = {}
    for cell, power in zip(cells, Power, strict=False):
        row, column = divmod(cell, COLUMNS)
        found[cell] = found[(layout.rows - 1 - row) * COLUMNS + column] = power
    return found


def points_to_win(layout: Layout) -> int:
    """More than half of the wall, which is a lead that the rest of it cannot make up."""
    return POINTS_A_HIT * (sum(layout.cells) // 2 + 1)


def powers_of(world: World, seat: int) -> Powers:
    entity = world.owned(seat, Powers)
    return Powers(seat) if entity is None else world.get(entity, Powers)


def half_width(powers: Powers) -> int:
    return WIDE_HALF_WIDTH_PX if powers.wide_ticks else PADDLE_HALF_WIDTH_PX


def demolish(wall: Wall, layout: Layout, cell: int, seat: int) -> None:
    """Breaks a brick whatever it has left. One that explodes takes the eight around it along."""
    while wall.left(cell):
        wall.strike(cell, seat)
    if cell in layout.bombs:
        row, column = divmod(cell, COLUMNS)
        for near_row in range(max(row - 1, 0), min(row + 2, layout.rows)):
            for near_column in range(max(column - 1, 0), min(column + 2, COLUMNS)):
                if wall.left(near := near_row * COLUMNS + near_column):
                    demolish(wall, layout, near, seat)


def bounty(wall: Wall, layout: Layout, ball: Ball) -> list[int]:
    """The bricks that a ball costs its owner by going off: the nearest to where it did."""

    def remoteness(cell: int) -> float:
        x, y = layout.middle(cell)
        return (x - ball.x) ** 2 + (y - ball.y) ** 2

    return sorted(layout.standing(wall), key=remoteness)[:BOUNTY_BRICKS]
