"""Who is winning, and when the race is over."""

import math
from dataclasses import replace
from typing import NamedTuple

import esper

from components.players import Player, Presence, Score
from components.race import Car, Gap, Motion, Pose, Progress, Standing, Turret
from components.round import Round
from components.wire import WIRES
from net.inputs import Command
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.engine.world import World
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


def only_bots_race(world: World) -> bool:
    """Whether some are still racing, and no person among them."""
    racing = [seat for seat in world.players if not world.of(seat, Standing).time_ms]
    return bool(racing) and all(world.of(seat, Player).bot for seat in racing)


class _Way(NamedTuple):
    leg: tuple[int, int]
    """Laps done, and the next gate."""
    place: float
    to_gate: float


class Places(ServerSystem):
    """Ranks those who have finished by their times, and the rest by how far they have come."""

    reads = (Car, Pose, Motion, Progress, Turret, Presence, Player)
    writes = (Standing, Score, Round)
    creates = (Gap,)
    reads_input = True
    needs = (Laps,)

    def open(self) -> None:
        self._gone_ms: list[int] = []
        """The times of the cars that finished, and whose crews have left."""
        self._ways: dict[int, _Way] = {}
        self._front: list[tuple[tuple[float, ...], int]] = []
        """The leader's key each time that it was better than ever, and the tick."""
        self._flag_is_out = False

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
        if self._flag_is_out and any(map(self._asks_for_results, tick.commands)):
            self._end_by(tick.number + 1)

    def finish(self) -> None:
        self._rank()
        world = self.world
        now = min(world.tick.number, world.round.ends_at)
        for entity, parts in list(esper.get_components(Car, Pose, Motion, Progress)):
            key, seat = self._key(entity, *parts), parts[0].seat
            if not world.of(seat, Standing).time_ms:
                then = next((tick for front, tick in self._front if front <= key), now)
                world.add(world.players[seat], Gap(max(0, now - then) * 1000 // TICK_HZ))

    def _asks_for_results(self, command: Command) -> bool:
        """A person who is home need not wait for the bots, and says so with the fire key."""
        pressed = command.input.fire and not (command.before and command.before.fire)
        return pressed and not self.world.of(command.seat, Player).bot and only_bots_race(self.world)

    def _rank(self) -> None:
        world, riders = self.world, gunners()
        cars = sorted(
            esper.get_components(Car, Pose, Motion, Progress), key=lambda car: self._key(car[0], *car[1])
        )
        if cars:
            front = self._key(cars[0][0], *cars[0][1])
            if not self._front or front < self._front[-1][0]:
                self._front.append((front, world.tick.number))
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
        node, part, _, _ = track.find(pose.x, pose.y, motion.node)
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
            self._flag_is_out = True
            self._end_by(now + TICK_HZ * (STRAGGLERS_SECONDS if racing else LAST_HOME_SECONDS))

    def _end_by(self, ends_at: int) -> None:
        if ends_at < self.world.round.ends_at:
            self.world.round.ends_at = ends_at
            self.changed(self.world.round_entity, Round)
