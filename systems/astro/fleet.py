"""The ships that this side answers for, and their pilots' commands."""

from collections.abc import Iterator
from typing import NamedTuple

from components.astro import Course, Helm, Ship
from net.inputs import Command
from net.limits import REWIND_TICKS, TICK_HZ
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick
from systems.engine.world import World

SHIP_RADIUS = 20
HOLD_TICKS = 15


class Order(NamedTuple):
    """One tick of one ship. It is judged by the world of its `time`, which on a server lies in the past."""

    command: Command
    helm: Helm
    time: int
    entity: int
    ship: Ship


def own_ships(world: World) -> list[tuple[int, Ship]]:
    """All of them on a server, and a peer's own."""
    return [(entity, ship) for entity, ship in world.every(Ship) if world.controls(entity)]


def is_called(world: World, time: int) -> bool:
    """Whether the round's countdown has begun."""
    return time >= world.round.starts_at - world.game.countdown_seconds * TICK_HZ


def orders(world: World, tick: Tick) -> Iterator[Order]:
    for command in tick.commands:
        entity, time = world.players.get(command.seat), int(command.end)
        if entity is not None and Course in (parts := world.components[entity]) and world.round.running(time):
            yield Order(command, command.input, time, entity, parts[Ship])


class SteadyCommands(ServerSystem):
    """Leaves each ship one command for each tick, so that silence spares it nothing and haste gains nothing.

    Where none came in time, the helm is held for a moment and then let go.
    """

    reads = (Ship,)
    reads_input = True

    def __init__(self, world: ServerWorld) -> None:
        super().__init__(world)
        self._reached: dict[int, int] = {}
        self._last: dict[int, Command] = {}

    def left(self, seat: int) -> None:
        self._reached.pop(seat, None)
        self._last.pop(seat, None)

    def process(self, tick: Tick) -> None:
        steady: list[Command] = []
        for command in tick.commands:
            seat, time = command.seat, int(command.end)
            if time > self._reached.setdefault(seat, time - 1):
                steady += [*self._fill(seat, time - 1, tick), command]
                self._reached[seat] = time
            self._last[seat] = command
        for seat, entity in self.world.players.items():
            if self._reached.get(seat, -1) < int(tick.horizon) and self.world.controls(entity):
                steady += self._fill(seat, int(tick.horizon), tick)
        tick.commands = steady

    def _fill(self, seat: int, until: int, tick: Tick) -> list[Command]:
        first = max(self._reached.get(seat, until - 1), tick.number - REWIND_TICKS) + 1
        last, self._reached[seat] = self._last.get(seat), until
        return [
            Command(seat, last.input if last and t <= last.end + HOLD_TICKS else Helm(), None, t - 1, t, t)
            for t in range(first, until + 1)
        ]
