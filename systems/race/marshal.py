"""Keeps each car to one step a tick."""

from components.race import Car, Controls
from net.inputs import Command
from net.limits import REWIND_TICKS
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick

SILENCE_TICKS = 15
MOST_CREDIT_TICKS = REWIND_TICKS + SILENCE_TICKS


class Marshal(ServerSystem):
    """Lets go of the controls for a driver who has fallen silent, so that their car coasts to a stop.

    Each tick of the race earns a car one step, and coasting spends it like any other. So commands that
    were held back, and then arrive after all, cannot buy the same stretch of time twice.
    """

    reads = (Car,)
    reads_input = True

    def open(self) -> None:
        self._credit: dict[int, int] = {}
        self._heard_at: dict[int, int] = {}

    def process(self, tick: Tick) -> None:
        now, starts_at = tick.number, self.world.round.starts_at
        if now < starts_at:
            return
        credit, heard_at, allowed = self._credit, self._heard_at, []
        for seat in self.world.players:
            credit[seat] = min(credit.get(seat, 0) + 1, MOST_CREDIT_TICKS)
        for command in tick.commands:
            heard_at[command.seat] = now
            if command.tick > starts_at and credit.get(command.seat):
                credit[command.seat] -= 1
                allowed.append(command)
        for _, car in self.world.every(Car):
            if now - heard_at.get(car.seat, starts_at) > SILENCE_TICKS:
                credit[car.seat] -= 1
                allowed.append(Command(car.seat, Controls(), None, now - 1, now, now))
        tick.commands[:] = allowed
