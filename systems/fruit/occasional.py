"""What the systems that throw something now and then share."""

from typing import ClassVar

from components.fruit import Points
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.grocer import chance, in_play
from systems.fruit.scoring import Scoring
from systems.fruit.throws import NOTICE_TICKS, THROWN


class Occasional(Scoring):
    creates: ClassVar[tuple[type, ...]] = (*THROWN, Points)

    def open(self) -> None:
        self._next_at = NEVER

    def start(self) -> None:
        self.rng = chance(self.world, type(self).__name__)
        self._wait_from(self.world.round.starts_at)

    def process(self, tick: Tick) -> None:
        if (at := tick.number + NOTICE_TICKS) >= self._next_at:
            self._wait_from(at)
            if in_play(self.world, at):
                self.throw(at)

    def wait_seconds(self) -> tuple[float, float]:
        """The shortest and the longest wait for the next throw."""
        raise NotImplementedError

    def throw(self, at: int) -> None:
        raise NotImplementedError

    def _wait_from(self, time: int) -> None:
        self._next_at = time + round(self.rng.uniform(*self.wait_seconds()) * TICK_HZ)
