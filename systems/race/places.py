"""Who is winning, and when the race is over."""

import math
from dataclasses import replace
from typing import NamedTuple

import esper

from components.players import Presence, Score
from components.race import Car, Motion, Pose, Progress, Standing, Turret
from components.round import Round
from components.wire import WIRES
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.race.crews import gunners
from systems.race.laps import Laps
from systems.race.track import Track

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
RANKING_TICKS = 10
STRAGGLERS_SECONDS = 45
"""How long the others have once the winner is home: about one winning lap."""
LAST_HOME_SECONDS = 2
LONGEST_DRIVE_NODES = 30
"""Further than a car gets between two rankings."""


class _Way(NamedTuple):
    leg: tuple[int, int]
    """Laps done, and the next gate."""
    place: float
    to_gate: float


class Places(ServerSystem):
    """Ranks those who have finished by their times, and the rest by how far they have come."""

    reads = (Car, Pose, Motion, Progress, Turret, Presence)
    writes = (Standing, Score, Round)
    needs = (Laps,)

    def open(self) -> None:
        self._gone_ms: list[int] = []
        """The times of the cars that finished, and whose crews have left."""
        self._ways: dict[int, _Way] = {}

    def left(self, seat: int) -> None:
        """One who has finished keeps their place, and anyone else their best lap alone."""
        world, standing = self.world, self.world.of(seat, Standing)
        others = {world.of(other, Standing).time_ms for other in world.players if other != seat}
        ahead = sum(0 < time_ms < standing.time_ms for time_ms in {*others, *self._gone_ms})
        self._award(seat, replace(standing, place=ahead + 1 if standing.time_ms else 0))
        if standing.time_ms and standing.time_ms not in others:
            self._gone_ms.append(standing.time_ms)

    def process(self, tick: Tick) -> None:
        if tick.number % RANKING_TICKS == 0 and tick.number < self.world.round.ends_at:
            self._rank()
            self._wave_flag(tick.number)

    def finish(self) -> None:
        self._rank()

    def _rank(self) -> None:
        world, riders = self.world, gunners()
        cars = sorted(
            esper.get_components(Car, Pose, Motion, Progress), key=lambda car: self._key(car[0], *car[1])
        )
        for place, (_, (car, *_)) in enumerate(cars, 1):
            standing = world.of(car.seat, Standing)
            place += sum(time_ms < (standing.time_ms or math.inf) for time_ms in self._gone_ms)
            if standing.place != place or not world.of(car.seat, Score).points:
                self._award(car.seat, replace(standing, place=place))
            if car.seat in riders and world.of(riders[car.seat], Standing) != standing:
                self._award(riders[car.seat], standing)

    def _key(
        self, entity: int, car: Car, pose: Pose, motion: Motion, progress: Progress
    ) -> tuple[float, ...]:
        standing = self.world.of(car.seat, Standing)
        if standing.time_ms:
            return -standing.laps, standing.time_ms
        track: Track = self.world.map
        node, part, _, _ = track.locate(pose.x, pose.y, motion.node)
        leg, way = (standing.laps, progress.gate), self._ways.get(entity)
        if way and way.leg == leg and abs(driven := track.lead(node + part, way.place)) < LONGEST_DRIVE_NODES:
            to_gate = way.to_gate - driven  # Backwards it grows without end, and never comes round to 0.
        else:
            # A car that was pushed over a gate, but not credited yet, is not a whole lap short of it.
            to_gate = (track.gates[progress.gate] - node - part + 1) % track.count
        self._ways[entity] = _Way(leg, node + part, to_gate)
        return -standing.laps, -progress.gate, to_gate

    def _award(self, seat: int, standing: Standing) -> None:
        WIRES[Standing].assign(self.world.of(seat, Standing), standing)
        self.world.of(seat, Score).points = (
            POINTS[standing.place - 1] if 0 < standing.place <= len(POINTS) else 0
        )
        self.changed(self.world.players[seat], Standing)
        self.changed(self.world.players[seat], Score)

    def _wave_flag(self, now: int) -> None:
        """Brings the round's end forward once the winner is home, and again once everyone is."""
        world = self.world
        home = {car.seat: world.of(car.seat, Standing).time_ms > 0 for _, car in self.world.every(Car)}
        if self._gone_ms or any(home.values()):
            racing = any(world.of(seat, Presence).present for seat in home if not home[seat])
            ends_at = now + TICK_HZ * (STRAGGLERS_SECONDS if racing else LAST_HOME_SECONDS)
            if ends_at < world.round.ends_at:
                world.round.ends_at = ends_at
                self.changed(world.round_entity, Round)
