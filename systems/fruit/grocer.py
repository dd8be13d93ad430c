"""The Grocer throws the fruit."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import esper

from components.fruit import FruitKind, WaveCall
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick
from systems.fruit.flight import Flight
from systems.fruit.settings import Wave
from systems.fruit.throws import NOTICE_TICKS, THROWN, Throw, announce, crossing, volley

_VOLLEYS = (1, 1, 2, 3, 3, 4, 5)
_BUSY_SHARE = 0.78  # Of a wave. The rest is a breather, in which its last fruit comes down.


def in_play(world: ServerWorld, time: float) -> bool:
    """Whether fruit may be thrown at that moment: within the round, and before its finale."""
    return world.round.running(time) and world.round.seconds_left(time) > world.game.settings.finale_seconds


class Grocer(ServerSystem):
    """Plans each wave as volleys, and announces each fruit shortly before it flies."""

    creates = (*THROWN, WaveCall)
    needs = (Flight,)

    def open(self) -> None:
        self._planned: deque[Throw] = deque()
        self._waves, self._next_wave_at = 0, NEVER

    def start(self) -> None:
        self._next_wave_at = self.world.round.starts_at

    def process(self, tick: Tick) -> None:
        soon, planned = tick.number + NOTICE_TICKS, self._planned
        if soon >= self._next_wave_at:
            self._call_wave(self._next_wave_at)
        while planned and planned[0].toss.at <= soon:
            throw = planned.popleft()
            if in_play(self.world, throw.toss.at):
                announce(self.world, throw, self.world.game.settings.slice_points, owed=True)

    def finish(self) -> None:
        self._planned.clear()
        self._next_wave_at = NEVER
        for fruit, _ in esper.get_component(FruitKind):
            self.world.despawn(fruit)

    def plan(self, wave: Wave, begins: int) -> Iterator[Throw]:
        """The wave's throws, in the order of their times."""
        rng = self.world.rng
        total = math.ceil(wave.fruit * (len(self.world.players) + 1) / 2)
        busy_ticks = self.world.game.settings.wave_seconds * TICK_HZ * _BUSY_SHARE
        thrown = 0
        while thrown < total:
            at = begins + round(busy_ticks * thrown / total)
            if rng.random() < wave.crossing:
                throws = [crossing(rng, rng.choice(wave.kinds), at, wave.pace)]
            else:
                kinds = rng.choices(wave.kinds, k=min(rng.choice(_VOLLEYS), total - thrown))
                throws = volley(rng, kinds, at, wave.pace)
            thrown += len(throws)
            yield from throws

    def _call_wave(self, begins: int) -> None:
        world, settings = self.world, self.world.game.settings
        self._waves += 1
        self._next_wave_at += round(settings.wave_seconds * TICK_HZ)
        wave, repeats = settings.waves[: self._waves][-1], max(0, self._waves - len(settings.waves))
        self._planned.extend(self.plan(replace(wave, fruit=wave.fruit + settings.growth * repeats), begins))
        if settings.calls_waves and in_play(world, begins):
            world.spawn(WaveCall(min(self._waves, 0xFFFF), begins), seconds=1)
