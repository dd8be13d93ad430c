"""The round's timer."""

import math

from components.round import Round, Timer
from net.layout import NEVER
from systems.engine.system import Duty, System
from systems.engine.tick import Tick


class Countdown(System):
    """Counts the seconds to the round's start, and then to its end."""

    duty = Duty.COUNTDOWN
    subject = Round
    reads = (Round,)
    writes = (Timer,)

    def process(self, tick: Tick) -> None:
        world, round, to_start, left = self.world, self.world.round, 0, 0
        if tick.number < round.starts_at < NEVER:
            to_start = math.ceil((round.starts_at - tick.number) * tick.seconds)
        if round.ends_at < NEVER:
            left = math.ceil(round.seconds_left(tick.number))
        for entity, timer in world.every(Timer):
            if to_start != timer.to_start or left != timer.left:
                timer.to_start, timer.left = to_start, left
                self.changed(entity, Timer)
