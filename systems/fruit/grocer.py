"""The Grocer throws the fruit."""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from components.fruit import Fruit, FruitKind, Leaves, PointsValue, Toss
from components.round import Phase
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position, Velocity
from net.limits import REWIND_TICKS, TICK_HZ
from systems.authority import ServerSystem
from systems.fruit.flight import Flight
from systems.fruit.settings import Wave
from systems.system import Tick

NOTICE_TICKS = REWIND_TICKS
"""Fruit is announced this long before it flies, so that it appears on every screen at once."""
_GRAVITY_PX = 520
_OUT_PX = 70.0  # Beyond the edge by more than any fruit's radius.
_VOLLEYS = (1, 1, 2, 3, 3, 4, 5)
_BUSY_SHARE = 0.82  # Of a wave. The rest is a breather, in which its last fruit comes down.


class Throw(NamedTuple):
    kind: Fruit
    toss: Toss
    velocity: Velocity
    seconds: float
    """Until it is out of the field."""


class Grocer(ServerSystem):
    """Plans each wave as volleys, and announces each fruit shortly before it flies."""

    creates = (FruitKind, PointsValue, Toss, Velocity, Position, Leaves)
    needs = (Flight,)

    def open(self) -> None:
        self._planned: deque[Throw] = deque()
        self._waves = 0

    def process(self, tick: Tick) -> None:
        world, soon = self.world, tick.number + NOTICE_TICKS
        settings, round = world.game.settings, world.round
        begins = round.starts_at + int(self._waves * settings.wave_seconds * TICK_HZ)
        if soon >= begins and round.phase is not Phase.OVER:
            wave = settings.waves[min(self._waves, len(settings.waves) - 1)]
            self._planned.extend(self.plan(wave, begins))
            self._waves += 1
        while self._planned and self._planned[0].toss.at <= soon:
            kind, toss, velocity, seconds = self._planned.popleft()
            value, leaves = PointsValue(settings.slice_points), Leaves(toss.at + seconds * TICK_HZ)
            world.spawn(FruitKind(kind), value, toss, velocity, Position(toss.x, toss.y), leaves)

    def finish(self) -> None:
        self._planned.clear()
        for entity, components in list(self.world.components.items()):
            if FruitKind in components:
                self.world.despawn(entity)

    def plan(self, wave: Wave, begins: int) -> Iterator[Throw]:
        """The wave's throws, in the order of their times."""
        rng = self.world.rng
        total = math.ceil(wave.fruit * (len(self.world.players) + 1) / 2)
        busy_ticks = self.world.game.settings.wave_seconds * TICK_HZ * _BUSY_SHARE
        thrown = 0
        while thrown < total:
            at = begins + round(busy_ticks * thrown / total)
            if rng.random() < wave.crossing:
                volley = [self._crossing(wave, at)]
            else:
                volley = list(self._volley(wave, at, min(rng.choice(_VOLLEYS), total - thrown)))
            thrown += len(volley)
            yield from volley

    def _volley(self, wave: Wave, at: int, count: int) -> Iterator[Throw]:
        """Fruit that tops out together, in a row that one stroke can take."""
        rng = self.world.rng
        gravity, gap = _GRAVITY_PX * wave.pace**2, rng.uniform(115, 150)
        margin = 160 + gap * (count - 1) / 2
        middle, height = rng.uniform(margin, FIELD_WIDTH_PX - margin), rng.uniform(430, 560)
        slope, lean = rng.uniform(-22, 22), rng.uniform(-130, 130)
        for index in range(count):
            offset = index - (count - 1) / 2
            rise = math.sqrt(2 * gravity * (height + slope * offset + _OUT_PX))
            top_x, seconds_up = middle + gap * offset, rise / gravity
            start_x = top_x - lean - gap * offset / 4
            toss, velocity = (
                Toss(start_x, -_OUT_PX, at, gravity),
                Velocity((top_x - start_x) / seconds_up, rise),
            )
            yield Throw(rng.choice(wave.kinds), toss, velocity, 2 * seconds_up)

    def _crossing(self, wave: Wave, at: int) -> Throw:
        rng = self.world.rng
        if rng.random() < 0.6:
            ends = [(x, rng.uniform(160, 560)) for x in (-_OUT_PX, FIELD_WIDTH_PX + _OUT_PX)]
        else:
            ends = [(rng.uniform(200, 1080), y) for y in (-_OUT_PX, FIELD_HEIGHT_PX + _OUT_PX)]
        rng.shuffle(ends)
        (x, y), (to_x, to_y) = ends
        seconds = 2.8 / wave.pace
        velocity = Velocity((to_x - x) / seconds, (to_y - y) / seconds)
        return Throw(rng.choice(wave.kinds), Toss(x, y, at, 0), velocity, seconds)
