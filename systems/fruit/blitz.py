"""Combos that follow each other."""

from components.fruit import Cause, Fruit
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.scoring import Scoring

_LONGEST = 9  # The bonus stops growing with this many combos in a row.


class Blitz(Scoring):
    """Pays a bonus that grows with each combo that comes soon after the last. A bomb ends the run."""

    def open(self) -> None:
        self._runs: dict[int, tuple[int, float]] = {}
        """Each seat's number of combos in a row, and the time of the last."""

    def left(self, seat: int) -> None:
        self._runs.pop(seat, None)

    def process(self, tick: Tick) -> None:
        settings = self.world.game.settings
        for verdict in self.verdicts:
            if verdict.kind is Fruit.BOMB:
                self._runs.pop(verdict.seat, None)
            elif verdict.in_stroke == settings.kudos_from:
                combos, last_at = self._runs.get(verdict.seat, (0, 0.0))
                follows = verdict.at - last_at <= settings.blitz_seconds * TICK_HZ
                combos = min(combos + 1, _LONGEST) if follows else 1
                self._runs[verdict.seat] = combos, verdict.at
                if combos > 1:
                    self.award(
                        self.earned(verdict, settings.blitz_points * (combos - 1), Cause.BLITZ, combos)
                    )
