"""The Grocer throws the fruit."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import ClassVar

import esper

from components.fruit import Challenge, FruitKind, WaveCall
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.fruit.flight import Flight
from systems.fruit.settings import Wave
from systems.fruit.throws import NOTICE_TICKS, THROWN, Throw, announce, crossing, volley

_VOLLEYS = (1, 1, 2, 3, 3, 4, 5)
_BUSY_SHARE = 0.78  # Of a wave. The rest is a breather, in which its last fruit comes down.


def in_play(world: ServerWorld, time: float) -> bool:
    """Whether fruit may be thrown at that moment: within the round, and before its finale."""
    return world.round.running(time) and world.round.seconds_left(time) > world.game.settings.finale_seconds


def wave_at(world: World, time: float) -> int:
    """The number of the wave at that moment, or of the last one when the round is over."""
    ticks = min(time, world.round.ends_at - 1) - world.round.starts_at
    return 1 + max(0, int(ticks / (world.game.settings.wave_seconds * TICK_HZ)))


def chance(world: ServerWorld, thrown: str) -> Random:
    """What decides the throws of one kind. In a day's challenge, nothing that players do disturbs it."""
    for _, challenge in esper.get_component(Challenge):
        return Random(f"{challenge.day}/{thrown}")
    return world.rng


class Grocer(ServerSystem):
    """Plans each wave as volleys, and announces each fruit shortly before it flies."""

    creates: ClassVar[tuple[type, ...]] = (*THROWN, WaveCall)
    needs = (Flight,)

    def open(self) -> None:
        self._planned: deque[Throw] = deque()
        self._waves, self._next_wave_at = 0, NEVER

    def start(self) -> None:
        self.rng = chance(self.world, "fruit")
        self._next_wave_at = self.world.round.starts_at

    def process(self, tick: Tick) -> None:
        soon = tick.number + NOTICE_TICKS
        if soon >= self._next_wave_at:
            self._call_wave(self._next_wave_at)
        planned = self._planned
        while planned and planned[0].toss.at <= soon:
            throw = planned.popleft()
            if in_play(self.world, throw.toss.at):
                self.throw(throw)

    def finish(self) -> None:
        self._planned.clear()
        self._next_wave_at = NEVER
        for fruit, _ in self.world.every(FruitKind):
            self.world.despawn(fruit)

    def throw(self, throw: Throw) -> int:
        return announce(self.world, throw, self.world.game.settings.slice_points, owed=True)

    def blades(self) -> int:
        """How many it throws for."""
        return len(self.world.players)

    def plan(self, wave: Wave, begins: int) -> Iterator[Throw]:
        rng, settings = self.rng, self.world.game.settings
        total = math.ceil(wave.fruit * (1 + settings.share_a_player * (self.blades() - 1)))
        busy_ticks = settings.wave_seconds * TICK_HZ * _BUSY_SHARE
        thrown = 0
        while thrown < total:
            at = begins + round(busy_ticks * thrown / total)
            if rng.random() < wave.crossing:
                throws = [crossing(rng, rng.choice(wave.kinds), at, wave.pace)]
            else:
                count = min(rng.choice(_VOLLEYS), wave.longest_row, total - thrown)
                throws = volley(rng, rng.choices(wave.kinds, k=count), at, wave.pace)
            thrown += len(throws)
            for throw in throws:
                yield throw._replace(row=thrown)

    def _call_wave(self, begins: int) -> None:
        world, settings = self.world, self.world.game.settings
        self._waves += 1
        self._next_wave_at += round(settings.wave_seconds * TICK_HZ)
        wave, repeats = settings.waves[: self._waves][-1], max(0, self._waves - len(settings.waves))
        throws = self.plan(replace(wave, fruit=wave.fruit + settings.growth * repeats), begins)
        self._planned = deque(sorted([*self._planned, *throws], key=lambda throw: throw.toss.at))
        if settings.calls_waves and in_play(world, begins):
            world.spawn(WaveCall(min(self._waves, 0xFFFF), begins), seconds=1)
