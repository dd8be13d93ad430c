"""How a ball moves and bounces. Nothing here knows of entities or of the network."""

import math

from components.pong import COLUMNS, GRAIN_PX, Ball, Wall
from systems.pong.court import (
    BALL_RADIUS_PX,
    BRICK_HEIGHT_PX,
    BRICK_WIDTH_PX,
    CATCH_PX,
    CONTACT_PX,
    SIDE_PX,
    Layout,
    within,
)

SERVE_PX_A_TICK, GAIN_PX_A_TICK = 6.0, 0.25
FASTEST_PX_A_TICK = 10.0
HASTENED_PX_A_TICK = 12.0  # Far less than a ball's width, so no step carries it past anything.
# Only a paddle changes a ball's slope, so between these angles it stays: never flat, and never upright.
LEAST_RADIANS, MOST_RADIANS = math.radians(5), math.radians(60)
SWING_SHARE, SWING_TICKS = 0.7, 140
TURN_PX = SIDE_PX - BALL_RADIUS_PX


def speed(rally: int) -> float:
    return min(SERVE_PX_A_TICK + GAIN_PX_A_TICK * rally, FASTEST_PX_A_TICK)


def heading(share: float) -> float:
    """The angle from upright of a ball that met a paddle that share of the way from its middle to its tip."""
    return math.copysign(max(LEAST_RADIANS, MOST_RADIANS * abs(share)), share)


def swing(wait_ticks: float) -> float:
    """The aim of a serve, as a share. It swings from side to side while the ball waits."""
    return SWING_SHARE * math.sin(math.tau * (wait_ticks / SWING_TICKS + 0.1))


def folded(x: float) -> float:
    """Where a ball is that would be at `x` but for the sides."""
    return TURN_PX - abs((x + TURN_PX) % (4 * TURN_PX) - 2 * TURN_PX)


def send_off(ball: Ball, end: int, share: float) -> None:
    angle, grains = heading(share), speed(ball.rally) / GRAIN_PX
    ball.dx = round(grains * math.sin(angle)) * GRAIN_PX
    ball.dy = round(grains * math.cos(angle)) * GRAIN_PX * -end
    ball.y = end * CONTACT_PX


def hasten(ball: Ball) -> None:
    grains = HASTENED_PX_A_TICK / math.hypot(ball.dx, ball.dy) / GRAIN_PX
    ball.dx, ball.dy = round(ball.dx * grains) * GRAIN_PX, round(ball.dy * grains) * GRAIN_PX


def is_hastened(ball: Ball) -> bool:
    return math.hypot(ball.dx, ball.dy) > (FASTEST_PX_A_TICK + HASTENED_PX_A_TICK) / 2


def serve(ball: Ball, end: int) -> None:
    ball.rally = 0
    send_off(ball, end, swing(ball.wait_ticks))
    ball.begin_next_leg()


def meet_paddle(ball: Ball, end: int, paddle_x: float, catch_px: int = CATCH_PX) -> None:
    """For a ball that is level with the paddle. One that the paddle slides into is scooped back too."""
    if abs(ball.x - paddle_x) <= catch_px:
        ball.rally = min(ball.rally + 1, 0xFFFF)
        send_off(ball, end, (ball.x - paddle_x) / catch_px)


def meet_ball(one: Ball, other: Ball) -> None:
    """Two that are about to touch turn away from each other, and each keeps its speed and slope."""
    across, along = one.x - other.x, one.y - other.y
    if math.hypot(across + one.dx - other.dx, along + one.dy - other.dy) >= 2 * BALL_RADIUS_PX:
        return
    if abs(across) > abs(along):
        one.dx, other.dx = math.copysign(one.dx, across), math.copysign(other.dx, -across)
    else:
        one.dy, other.dy = math.copysign(one.dy, along), math.copysign(other.dy, -along)


def fly(ball: Ball, wall: Wall, layout: Layout) -> None:
    """One tick, first across and then along. Whatever is in the way stops it there, and turns it."""
    dx, dy = ball.dx, ball.dy
    x, y = ball.x + dx, ball.y + dy
    if not -TURN_PX < x < TURN_PX:
        x, ball.dx = within(x, TURN_PX), math.copysign(dx, -x)
    if abs(y) < layout.edge_px + BALL_RADIUS_PX + HASTENED_PX_A_TICK:
        if (cell := brick_at(x, ball.y, wall, layout)) is not None:
            wall.strike(cell, ball.seat)
            x, ball.dx = layout.middle(cell)[0] - math.copysign(BRICK_WIDTH_PX / 2 + BALL_RADIUS_PX, dx), -dx
        if (cell := brick_at(x, y, wall, layout)) is not None:
            wall.strike(cell, ball.seat)
            y, ball.dy = layout.middle(cell)[1] - math.copysign(BRICK_HEIGHT_PX / 2 + BALL_RADIUS_PX, dy), -dy
    ball.x, ball.y = x, y


def brick_at(x: float, y: float, wall: Wall, layout: Layout) -> int | None:
    """The nearest of the bricks that a ball at this place would overlap. To them it is a square."""
    cells = [
        cell
        for row in _covered(y + layout.edge_px, BRICK_HEIGHT_PX, layout.rows)
        for column in _covered(x + SIDE_PX, BRICK_WIDTH_PX, COLUMNS)
        if wall.left(cell := row * COLUMNS + column)
    ]
    return min(cells, key=lambda cell: math.dist((x, y), layout.middle(cell))) if cells else None


def _covered(place: float, size: int, count: int) -> range:
    first, beyond = int((place - BALL_RADIUS_PX) // size), math.ceil((place + BALL_RADIUS_PX) / size)
    return range(first if first > 0 else 0, beyond if beyond < count else count)
