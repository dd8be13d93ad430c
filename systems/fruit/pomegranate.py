"""The finale."""

from collections import Counter

from components.fruit import Cause, Fruit, Hit, Points, Sliced, Verdict
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX
from systems.engine.tick import Tick
from systems.fruit.flight import place
from systems.fruit.grocer import chance
from systems.fruit.referee import part
from systems.fruit.scoring import Scoring
from systems.fruit.throws import NOTICE_TICKS, THROWN, announce, arc

_BURST_SECONDS = 0.5  # Before the end, so that the burst is seen.
_PACE = 0.38  # It takes nearly four seconds to rise, and is still high up after six.


class Pomegranate(Scoring):
    """Floats one pomegranate up for the last seconds. Each hit pays, and the most hits burst it."""

    creates = (*THROWN, Points, Hit, Sliced)

    def open(self) -> None:
        self._fruit: int | None = None
        self._burst = False
        self._hits: Counter[int] = Counter()

    def left(self, seat: int) -> None:
        del self._hits[seat]

    def process(self, tick: Tick) -> None:
        world, settings, soon = self.world, self.world.game.settings, tick.number + NOTICE_TICKS
        if self._fruit is None:
            if world.round.running(soon) and world.round.seconds_left(soon) <= settings.finale_seconds:
                self._throw(soon)
        elif not self._burst and self._fruit in world.components:
            for verdict in self.verdicts:
                if verdict.fruit == self._fruit:
                    self._hits[verdict.seat] += 1
                    self.tell_hit(verdict, self._hits.total())
                    self.award(self.earned(verdict, settings.hack_points, Cause.HACK))
            if self._hits and world.round.seconds_left(tick.horizon) <= _BURST_SECONDS:
                self._blow(self._fruit, tick.number)

    def _throw(self, at: int) -> None:
        rng = chance(self.world, "pomegranate")
        x, y = rng.uniform(0.2, 0.8) * FIELD_WIDTH_PX, rng.uniform(0.5, 0.65) * FIELD_HEIGHT_PX
        throw = arc(Fruit.POMEGRANATE, at, _PACE, x + rng.uniform(-160, 160), x, y)
        self._fruit = announce(self.world, throw, 0, owed=False)

    def _blow(self, fruit: int, now: int) -> None:
        """Players who are level on hits each get the bonus."""
        self._burst, most = True, max(self._hits.values())
        x, y = place(self.world.components[fruit], now)
        for seat in (seat for seat, hits in self._hits.items() if hits == most):
            verdict = Verdict(seat, fruit, Fruit.POMEGRANATE, now, 0, x, y)
            self.award(self.earned(verdict, self.world.game.settings.burst_points, Cause.BURST))
        part(self.world, verdict)
