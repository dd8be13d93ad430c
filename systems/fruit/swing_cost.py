"""Wild swinging costs points."""

import math
from dataclasses import dataclass

from components.fruit import Cause, Pointer, Points
from components.players import Score
from net.inputs import Command
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.scoring import Scoring

_WINDOW_TICKS = 2


@dataclass(slots=True)
class Arm:
    window: int = -1
    rushed_px: float = 0
    """Covered within that window, and not yet charged."""
    swung_px: float = 0
    """Covered at any speed, and not yet counted as strain."""
    strain: float = 0
    """The stretches that it has not rested from, as of `strained_at`."""
    strained_at: float = 0


class SwingCost(Scoring):
    """Charges a little for each full stretch within a thirtieth of a second, and a lot for never resting.

    The first alone would let through a scribble that stays just under its speed.
    """

    reads_input = True
    follows = ()

    def open(self) -> None:
        self._arms: dict[int, Arm] = {}
        self._stretch_px: float = self.world.game.settings.swing_px

    def joined(self, seat: int) -> None:
        self._arms[seat] = Arm()

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            pointer, before = command.inputs(Pointer)
            if pointer.lands:
                continue
            # By the client's own ticks, so that inputs which arrive in a bunch are no swing.
            arm, window = self._arms[command.seat], command.tick // _WINDOW_TICKS
            step_px = math.hypot(pointer.x - before.x, pointer.y - before.y)
            arm.rushed_px = arm.rushed_px + step_px if arm.window == window else step_px
            arm.window = window
            arm.swung_px += step_px
            if arm.swung_px >= self._stretch_px or arm.rushed_px >= self._stretch_px:
                self._charge(arm, command)

    def _charge(self, arm: Arm, command: Command) -> None:
        world, settings = self.world, self.world.game.settings
        rushed, arm.rushed_px = divmod(arm.rushed_px, self._stretch_px)
        swung, arm.swung_px = divmod(arm.swung_px, self._stretch_px)
        rested = max(0, command.start - arm.strained_at) / TICK_HZ * settings.honest_a_second
        strain = max(0, arm.strain - rested) + swung
        wild = max(0, math.floor(strain - settings.honest_at_once))
        arm.strain, arm.strained_at = strain - wild, command.start
        cost = int(rushed) * settings.swing_points + wild * settings.wild_points
        if cost and world.round.running(command.start) and world.of(command.seat, Score).points:
            self.award(Points(command.seat, -cost, Cause.SWING, command.input.x, command.input.y))
