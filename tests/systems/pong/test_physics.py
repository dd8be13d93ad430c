import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.pong import COLUMNS, Ball, Leg
from components.wire import quantized
from systems.pong import physics
from systems.pong.court import (
    BALL_RADIUS_PX,
    BRICK_HEIGHT_PX,
    BRICK_WIDTH_PX,
    CATCH_PX,
    CONTACT_PX,
    SIDE_PX,
    Layout,
    defender,
    end_of,
)

shares = st.floats(-1, 1)
walls = st.lists(st.sampled_from([0, 0, 1, 3]), min_size=5 * COLUMNS, max_size=5 * COLUMNS).map(bytes)


def returned(offset, rally=0, seat=0):
    ball = Ball(0, Leg.FLYING, offset, end_of(seat) * CONTACT_PX, 0, 6 * end_of(seat), rally)
    physics.meet_paddle(ball, end_of(seat), 0)
    return ball


@pytest.mark.parametrize("seat", [0, 1])
def test_where_the_ball_meets_the_paddle_sets_its_angle(seat):
    balls = [returned(share * CATCH_PX, seat=seat) for share in (-1, -0.5, 0.25, 1)]
    angles = [math.degrees(math.atan2(ball.dx, -ball.dy * end_of(seat))) for ball in balls]
    assert angles == pytest.approx([-60, -30, 15, 60], abs=0.3)


def test_a_ball_beyond_the_tip_is_not_returned():
    assert returned(CATCH_PX + 1).dy < 0


def test_a_ball_speeds_up_in_a_rally_to_a_limit():
    speeds = [
        math.hypot(ball.dx, ball.dy) for ball in (returned(20, rally) for rally in (0, 1, 8, 50, 0xFFFF))
    ]
    assert speeds[0] < speeds[1] < 1.1 * speeds[0] < speeds[2] < speeds[3]
    assert speeds[3:] == pytest.approx([physics.FASTEST_PX_A_TICK] * 2, abs=0.05)


@settings(max_examples=25)
@given(walls, st.lists(shares, min_size=1, max_size=8), st.integers(0, 20), st.integers(-390, 390))
def test_a_ball_passes_through_nothing_and_never_goes_flat_or_upright(cells, strokes, rally, x):
    layout = Layout(cells)
    wall, ball = layout.wall(), Ball(0, Leg.FLYING, x, -CONTACT_PX, rally=rally)
    middles = {cell: layout.middle(cell) for cell, hits in enumerate(cells) if hits}
    for share in strokes:
        physics.send_off(ball, end_of(defender(ball.y)), share)
        for _ in range(3000):
            before = ball.x, ball.y
            physics.fly(ball, wall, layout)
            assert math.dist(before, (ball.x, ball.y)) <= physics.FASTEST_PX_A_TICK + 0.05
            assert abs(ball.x) <= SIDE_PX - BALL_RADIUS_PX
            assert 4.5 < math.degrees(math.atan2(abs(ball.dx), abs(ball.dy))) < 60.5
            assert not any(
                abs(ball.y - y) < BRICK_HEIGHT_PX / 2 + BALL_RADIUS_PX
                and abs(ball.x - x) < BRICK_WIDTH_PX / 2 + BALL_RADIUS_PX
                and wall.left(cell)
                for cell, (x, y) in middles.items()
            )
            if abs(ball.y) >= CONTACT_PX:
                break
        assert abs(ball.y) >= CONTACT_PX, "it never got to an end"
        assert quantized(ball) == ball


def test_a_ball_between_two_bricks_strikes_the_nearer_one():
    layout = Layout(bytes([2] * COLUMNS))
    wall, ball = layout.wall(), Ball(1, Leg.FLYING, BRICK_WIDTH_PX / 2 + 3, 25, 0, -6)
    physics.fly(ball, wall, layout)
    assert wall.struck_since(layout.wall()) == [8]
    assert (wall.left(8), wall.striker(8), ball.dy) == (1, 1, 6)


@given(shares, shares, st.integers(0, 20), st.floats(-8, 8))
def test_two_balls_bounce_off_each_other(one_share, other_share, rally, aside):
    layout, balls = Layout(bytes(COLUMNS)), [Ball(seat, Leg.FLYING, rally=rally) for seat in (0, 1)]
    for ball, share in zip(balls, (one_share, other_share), strict=True):
        physics.send_off(ball, end_of(ball.seat), share)
        ball.x, ball.y = aside * ball.seat - 10 * ball.dx, -10 * ball.dy
    slopes = [(abs(ball.dx), abs(ball.dy)) for ball in balls]
    for _ in range(20):
        physics.meet_ball(*balls)
        for ball in balls:
            physics.fly(ball, layout.wall(), layout)
        assert math.dist(*((ball.x, ball.y) for ball in balls)) > 1.4 * BALL_RADIUS_PX
    assert [(abs(ball.dx), abs(ball.dy)) for ball in balls] == slopes
