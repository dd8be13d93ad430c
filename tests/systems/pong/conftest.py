from dataclasses import replace
from functools import partial

import pytest

from components.pong import Ball, Leg, Paddle, Play, Progress, Steer, Wall
from game.catalog.pong import MATCH, PONG
from systems.pong.court import CONTACT_PX, end_of

QUICK = replace(PONG, countdown_seconds=0.5)
CORNERS = "1.............1"


class Table:
    """A round between Ann and Bob. Their balls wait on their paddles until a test says otherwise."""

    def __init__(self, match, link):
        self.match = match
        self.ann, self.bob = match.join("Ann", link=link), match.join("Bob", link=link)
        match.start().run(0.5)

    @property
    def state(self):
        return self.match.world.one(Play).state

    @property
    def wall(self):
        return self.match.world.one(Wall)

    def ball(self, seat):
        return self._owned(seat, Ball)

    def paddle(self, seat):
        return self._owned(seat, Paddle)

    def throw(self, seat, x, y, dx, dy):
        """Puts the seat's ball in flight."""
        ball = self.ball(seat)
        ball.leg, ball.x, ball.y, ball.dx, ball.dy = Leg.FLYING, x, y, dx, dy
        return ball

    def lob(self, seat, at, x, ticks=40):
        """Throws the seat's ball straight at an end. Returns the tick at which it gets there."""
        end = end_of(at)
        self.throw(seat, x, end * (CONTACT_PX - 6 * ticks), 0, 6 * end)
        return self.match.world.one(Progress).tick + ticks

    def steer(self, player, x, serve=False, ticks=1):
        for _ in range(ticks):
            player.press(Steer(x, serve))

    def _owned(self, seat, kind):
        world = self.match.world
        return world.components[world.owned(seat, kind)][kind]


@pytest.fixture
def table(host, tmp_path):
    """`table(*rows, link=, **options)`. By default the wall is two bricks, out of the way."""

    def table(*rows, link=None, game=QUICK, **options):
        layout = tmp_path / "layout.txt"
        layout.write_text("\n".join(rows or [CORNERS]))
        return Table(host(game, map=str(layout), **options), link)

    return table


@pytest.fixture
def bout_table(table):
    """The same for a match of three walls."""
    return partial(table, game=replace(MATCH, countdown_seconds=0.5))
