"""The crates that hold power-ups."""

import math
from collections import deque

from components.race import Bang, Car, Crate, Item, Kit, Motion, Noise, Pose, Standing
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.race.contact import bang
from systems.race.hindsight import had_seen
from systems.race.track import Track

LANES = (-0.72, -0.24, 0.24, 0.72)
"""As parts of the way from the middle of the road to the kerb."""
REACH_M = 2.3
RESTOCK_TICKS = 2 * TICK_HZ
ROULETTE_TICKS = 50
ODDS = {Item.BOOST: (1, 5), Item.SHIELD: (3, 1), Item.MISSILE: (1, 4), Item.MINE: (5, 1)}
"""Each item's weight for the leader, and for the last car."""


class Crates(ServerSystem):
    """A car that breaks one gets an item, unless it holds one. Those at the back get the faster ones."""

    reads = (Car, Pose, Motion, Standing)
    writes = (Kit,)
    creates = (Crate, Bang)

    def open(self) -> None:
        self._rows: dict[int, dict[int, Crate]] = {}
        """The crates within reach of each node that has any."""
        self._broken: deque[tuple[int, Crate]] = deque()

    def start(self) -> None:
        track: Track = self.world.map
        for node in track.crate_rows:
            for lane in LANES:
                self._stock(Crate(node, lane * track.road_m))

    def process(self, tick: Tick) -> None:
        while self._broken and self._broken[0][0] <= tick.number:
            self._stock(self._broken.popleft()[1])
        for entity, (car, pose, motion) in self.world.query(Car, Pose, Motion):
            if motion.node not in self._rows:
                continue
            for box, crate in self._rows[motion.node].items():
                if self._touches(pose, crate):
                    self._break(box, crate, tick.number)
                    self._reward(entity, car.seat)
                    bang(self.world, Noise.CRATE, pose, car.seat)
                    break
            else:
                self._honour_unseen(entity, car.seat, pose)

    def _honour_unseen(self, entity: int, seat: int, pose: Pose) -> None:
        """A crate that still stood on the driver's screen gives its item a second time."""
        for restocked_at, crate in self._broken:
            if not had_seen(self.world, seat, restocked_at - RESTOCK_TICKS) and self._touches(pose, crate):
                self._reward(entity, seat)

    def _touches(self, pose: Pose, crate: Crate) -> bool:
        return (
            math.dist(self.world.map.spot(crate.node, crate.across)[:3], (pose.x, pose.y, pose.z)) < REACH_M
        )

    def _nodes_near(self, crate: Crate) -> tuple[int, int]:
        return crate.node, (crate.node - 1) % self.world.map.count

    def _stock(self, crate: Crate) -> None:
        box = self.world.spawn(crate)
        for node in self._nodes_near(crate):
            self._rows.setdefault(node, {})[box] = crate

    def _break(self, box: int, crate: Crate, now: int) -> None:
        self.world.despawn(box)
        self._broken.append((now + RESTOCK_TICKS, crate))
        for node in self._nodes_near(crate):
            del self._rows[node][box]

    def _reward(self, entity: int, seat: int) -> None:
        kit = self.world.components[entity][Kit]
        if kit.item is Item.NONE:
            field = len(self.world.every(Car))
            behind = (
                min(1.0, max(0, self.world.of(seat, Standing).place - 1) / (field - 1)) if field > 1 else 0.5
            )
            weights = [first + (last - first) * behind for first, last in ODDS.values()]
            kit.item, kit.roulette_ticks = self.world.rng.choices(list(ODDS), weights)[0], ROULETTE_TICKS
            self.changed(entity, Kit)
