"""Who is winning, and when the race is over."""

from dataclasses import replace

import esper

from components.players import Presence, Score
from components.race import Car, Motion, Pose, Progress, Standing, Turret
from components.round import Round
from components.wire import WIRES
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.race.crews import gunners
from systems.race.track import Track

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
RANKING_TICKS = 10
STRAGGLERS_SECONDS = 45
"""How long the others have once the winner is home: about one winning lap."""
LAST_HOME_SECONDS = 2


class Places(ServerSystem):
    """Ranks those who have finished by their times, and the rest by how far they have come."""

    reads = (Car, Pose, Motion, Progress, Turret, Presence)
    writes = (Standing, Score, Round)

    def process(self, tick: Tick) -> None:
        if tick.number % RANKING_TICKS == 0 and tick.number < self.world.round.ends_at:
            self._rank()
            self._wave_flag(tick.number)

    def finish(self) -> None:
        self._rank()

    def _rank(self) -> None:
        world, riders = self.world, gunners()
        cars = sorted(esper.get_components(Car, Pose, Motion, Progress), key=lambda car: self._key(*car[1]))
        for place, (_, (car, *_)) in enumerate(cars, 1):
            standing = world.of(car.seat, Standing)
            if standing.place != place:
                self._award(car.seat, replace(standing, place=place))
            if car.seat in riders and world.of(riders[car.seat], Standing) != standing:
                self._award(riders[car.seat], standing)

    def _key(self, car: Car, pose: Pose, motion: Motion, progress: Progress) -> tuple[float, ...]:
        standing = self.world.of(car.seat, Standing)
        if standing.time_ms:
            return -standing.laps, standing.time_ms
        track: Track = self.world.map
        node, part, _, _ = track.locate(pose.x, pose.y, motion.node)
        # A car that was pushed over a gate, and has not been credited yet, is not a whole lap short of it.
        to_gate = (track.gates[progress.gate] - node - part + 1) % track.count
        return -standing.laps, -progress.gate, to_gate

    def _award(self, seat: int, standing: Standing) -> None:
        WIRES[Standing].assign(self.world.of(seat, Standing), standing)
        self.world.of(seat, Score).points = POINTS[standing.place - 1]
        self.changed(self.world.players[seat], Standing)
        self.changed(self.world.players[seat], Score)

    def _wave_flag(self, now: int) -> None:
        """Brings the round's end forward once the winner is home, and again once everyone is."""
        world = self.world
        home = {car.seat: world.of(car.seat, Standing).time_ms > 0 for _, car in esper.get_component(Car)}
        if any(home.values()):
            racing = any(world.of(seat, Presence).present for seat in home if not home[seat])
            ends_at = now + TICK_HZ * (STRAGGLERS_SECONDS if racing else LAST_HOME_SECONDS)
            if ends_at < world.round.ends_at:
                world.round.ends_at = ends_at
                self.changed(world.round_entity, Round)
