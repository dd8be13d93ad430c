"""Wild swinging costs points."""

import math
from dataclasses import dataclass

from components.fruit import Cause, Points
from components.players import Score
from net.inputs import Command
from net.limits import TICK_HZ
from systems.fruit.scoring import Scoring
from systems.system import Tick

_WINDOW_TICKS = 2


@dataclass(slots=True)
class Arm:
    window: int = -1
    covered_px: float = 0
    """Within that window, and not yet charged."""
    strain: float = 0
    """The stretches that it has swung lately, as of `strained_at`."""
    strained_at: float = 0


class SwingCost(Scoring):
    """Charges for each full stretch that a sword covers in a thirtieth of a second; more if it keeps on."""

    reads_input = True

    def open(self) -> None:
        self._arms: dict[int, Arm] = {}
        self._stretch_px: float = self.world.game.settings.swing_px

    def joined(self, seat: int) -> None:
        self._arms[seat] = Arm()

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            pointer, before = command.input, command.before
            if before is None or pointer.lands:
                continue
            # By the client's own ticks, so that inputs which arrive in a bunch are no swing.
            arm, window = self._arms[command.seat], command.tick // _WINDOW_TICKS
            step_px = math.hypot(pointer.x - before.x, pointer.y - before.y)
            arm.covered_px = arm.covered_px + step_px if arm.window == window else step_px
            arm.window = window
            if arm.covered_px >= self._stretch_px:
                self._charge(arm, command)

    def _charge(self, arm: Arm, command: Command) -> None:
        world, settings = self.world, self.world.game.settings
        stretches, arm.covered_px = divmod(arm.covered_px, self._stretch_px)
        rested = max(0, command.start - arm.strained_at) / TICK_HZ * settings.honest_swings
        strain = max(0, arm.strain - rested) + stretches
        wild = max(0, math.floor(strain - settings.honest_swings))
        arm.strain, arm.strained_at = strain - wild, command.start
        if world.round.running(command.start) and world.of(command.seat, Score).points:
            cost = (int(stretches) - wild) * settings.swing_points + wild * settings.wild_points
            self.award(Points(command.seat, -cost, Cause.SWING, command.input.x, command.input.y))
