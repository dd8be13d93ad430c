"""The measures of the court, and of what stands and moves in it."""

from dataclasses import dataclass
from functools import cached_property

from components.pong import COLUMNS, Wall
from net.limits import TICK_HZ

BRICK_WIDTH_PX, BRICK_HEIGHT_PX = 54, 22
SIDE_PX = COLUMNS * BRICK_WIDTH_PX // 2
END_PX = 360
BALL_RADIUS_PX = 10

PADDLE_HALF_WIDTH_PX = 56
PADDLE_FACE_PX, PADDLE_BACK_PX = 322, 338
PADDLE_STRIDE_PX = 40
"""The most that a paddle moves in a tick. It is less than its width, so it cannot step over a ball."""

CONTACT_PX = PADDLE_FACE_PX - BALL_RADIUS_PX
"""How far from the middle a ball is when it touches a paddle's face."""
CATCH_PX = PADDLE_HALF_WIDTH_PX + BALL_RADIUS_PX

SERVE_TICKS = 4 * TICK_HZ
OUT_TICKS = 3 * TICK_HZ // 2
POINTS_A_HIT = 10


def end_of(seat: int) -> int:
    """The sign of y in the seat's half."""
    return 1 if seat else -1


def defender(y: float) -> int:
    """The seat in whose half that is."""
    return int(y > 0)


def within(value: float, limit: float) -> float:
    return -limit if value < -limit else limit if value > limit else value


def stride(x: float, goal: float, ticks: int = 1) -> float:
    """Where a paddle gets to in that time, held to the court and to its top speed."""
    return x + within(within(goal, SIDE_PX - PADDLE_HALF_WIDTH_PX) - x, ticks * PADDLE_STRIDE_PX)


@dataclass(frozen=True)
class Layout:
    """The wall as it is built: for each cell, row after row, the hits that its brick takes (0: none)."""

    cells: bytes
    bombs: frozenset[int] = frozenset()
    """The cells whose bricks explode."""

    @cached_property
    def rows(self) -> int:
        return len(self.cells) // COLUMNS

    @cached_property
    def edge_px(self) -> int:
        """How far the wall reaches from the middle towards either end."""
        return self.rows * BRICK_HEIGHT_PX // 2

    def wall(self) -> Wall:
        return Wall(sum(hits << 2 * cell for cell, hits in enumerate(self.cells)))

    def middle(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell, COLUMNS)
        return (column + 0.5) * BRICK_WIDTH_PX - SIDE_PX, (row + 0.5) * BRICK_HEIGHT_PX - self.edge_px

    def standing(self, wall: Wall) -> list[int]:
        return [cell for cell in range(len(self.cells)) if wall.left(cell)]

    def points(self, cell: int) -> int:
        return POINTS_A_HIT * self.cells[cell]
