"""Wild swinging costs points."""

import math

from components.fruit import Cause, Points
from components.players import Score
from systems.fruit.scoring import Scoring
from systems.system import Tick

_WINDOW_TICKS = 2


class SwingCost(Scoring):
    """Charges for each full stretch that a sword covers within a thirtieth of a second."""

    reads_input = True

    def open(self) -> None:
        self._swings: dict[int, tuple[int, float]] = {}

    def process(self, tick: Tick) -> None:
        settings = self.world.game.settings
        for command in tick.commands:
            seat, pointer, before = command.seat, command.input, command.before
            if before is None or pointer.lands:
                continue
            window, covered = (
                command.tick // _WINDOW_TICKS,
                math.hypot(pointer.x - before.x, pointer.y - before.y),
            )
            if (swing := self._swings.get(seat)) and swing[0] == window:
                covered += swing[1]
            if covered >= settings.swing_px:
                stretches, covered = divmod(covered, settings.swing_px)
                if self.world.round.running(command.start) and self.world.of(seat, Score).points:
                    cost = int(stretches) * settings.swing_points
                    self.award(Points(seat, -cost, Cause.SWING, pointer.x, pointer.y))
            self._swings[seat] = window, covered
