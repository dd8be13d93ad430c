"""A ship's first life, and each one after it."""

import math
from dataclasses import replace

from components.astro import Course, Design, Field, Foe, Helm, Ship, Wreck
from components.players import Choice, Player
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.astro.chart import RESPAWN_TICKS, SHIELD_TICKS, Chart, chart_of
from systems.astro.fleet import is_called, orders
from systems.astro.flight import HEIGHT, WIDTH, gap, place_of, pose_of
from systems.astro.shipyard import SHIPS, stock_designs
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick

_BERTHS = 12
_MARGIN = 150


class Hangar(ServerSystem):
    """Launches a ship, where there is most room, and again after each wreck and for each round."""

    reads = (Wreck, Field, Choice)
    writes = (Ship, Course)
    creates = (Ship, Course, Design)

    def __init__(self, world: ServerWorld) -> None:
        super().__init__(world)
        self._last_tick = math.inf
        self._last_field: Field | None = None

    def process(self, tick: Tick) -> None:
        world, now, starts_at = self.world, tick.number, self.world.round.starts_at
        if not is_called(world, now):
            return
        chart = chart_of(world, now)
        surprised = self._is_surprised(chart, now)
        for seat, entity in world.players.items():
            if not world.controls(entity):
                continue
            if (ship := world.components[entity].get(Ship)) is None:
                world.add(entity, self._design(seat))
                badge = max(world.rng.getrandbits(32), len(Foe) + 1)
                self._launch(entity, Ship(badge, 0, max(now, starts_at), NEVER), now)
            elif ship.born < starts_at or chart.wrecked_at(ship) <= tick.horizon:
                born = max(now, starts_at, min(now, chart.wrecked_at(ship)) + RESPAWN_TICKS)
                self._launch(entity, replace(ship, life=(ship.life + 1) % 2**16, born=int(born)), now)
            elif surprised:
                ship.born = max(ship.born, now)
                self.changed(entity, Ship)

    def _launch(self, entity: int, ship: Ship, now: int) -> None:
        world, rng, times = self.world, self.world.rng, (ship.born, ship.born + SHIELD_TICKS)
        dangers = [place_of(rock, time) for rock in chart_of(world, now).rocks(now) for time in times]
        dangers += [pose_of(course, ship.born).place for _, course in world.every(Course)]
        berths = (
            complex(rng.uniform(_MARGIN, WIDTH - _MARGIN), rng.uniform(_MARGIN, HEIGHT - _MARGIN))
            for _ in range(_BERTHS)
        )
        place = max(berths, key=lambda berth: min((abs(gap(berth, each)) for each in dangers), default=0))
        world.add(entity, ship)
        world.add(entity, Course(place.real, place.imag, 0, 0, math.tau / 4, 0, False, ship.born))

    def _design(self, seat: int) -> Design:
        """The one that its player brought along, or else chose. Bots share out the game's own."""
        world, stock = self.world, stock_designs()
        if isinstance(brought := world.options.get("outfit"), Design):
            return brought
        chosen = SHIPS[seat % len(SHIPS)] if world.of(seat, Player).bot else world.of(seat, Choice).name
        return replace(stock.get(chosen, stock[SHIPS[0]]))

    def _is_surprised(self, chart: Chart, now: int) -> bool:
        """After a stall, or a merge into another group's field, rocks are where the pilot never saw them."""
        field, stalled = chart.field, now - self._last_tick > TICK_HZ
        merged = field is not None and field != self._last_field and field.start < now
        self._last_tick, self._last_field = now, field
        return stalled or merged


class FirstKey(ServerSystem):
    """A new ship's shield starts to run out when its pilot first touches the helm."""

    writes = (Ship,)
    needs = (Hangar,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        for order in orders(self.world, tick):
            if order.ship.woke == NEVER and order.helm != Helm():
                order.ship.woke = order.time
                self.changed(order.entity, Ship)
