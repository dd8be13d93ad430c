"""What a player has done on this computer, and on what occasion a stage is played on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

ROUNDS_KEPT = 10


@dataclass(slots=True)
class History:
    """The rounds that were played alone in one mode, on terms that let them be compared."""

    game: str
    mode: str
    terms: str = ""
    """In words: the map, the length and the opponents, as far as they are not the usual."""
    timed: bool = False
    """Its figures are milliseconds, and the lowest is the best."""
    best: int | None = None
    period: str = ""
    """What the best holds for, if not for ever."""
    rounds: list[tuple[int, int]] = field(default_factory=list)
    """The Unix time and the figure of the last ones, oldest first."""

    def best_in(self, period: str) -> int | None:
        return self.best if period == self.period else None

    def beats(self, figure: int, best: int) -> bool:
        return figure < best if self.timed else figure > best

    def add(self, when: int, figure: int, period: str = "") -> None:
        best = self.best_in(period)
        if best is None or self.beats(figure, best):
            self.best, self.period = figure, period
        self.rounds = [*self.rounds, (when, figure)][-ROUNDS_KEPT:]

    def written(self, figure: int) -> str:
        return f"{figure // 60_000}:{figure % 60_000 / 1000:05.2f}" if self.timed else str(figure)


@dataclass(slots=True)
class Progress:
    histories: list[History] = field(default_factory=list)
    """The one last played comes last."""
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """By game, whatever it keeps count of."""
    looks: dict[str, dict[str, str]] = field(default_factory=dict)
    """By game and kind, what the player wears."""

    def history(self, game: str, mode: str, terms: str = "", timed: bool = False) -> History:
        """An empty one if there is none."""
        wanted = game, mode, terms, timed
        found = (each for each in self.histories if (each.game, each.mode, each.terms, each.timed) == wanted)
        return next(found, History(*wanted))

    def add_round(self, like: History, when: int, figure: int, period: str = "") -> None:
        history = self.history(like.game, like.mode, like.terms, like.timed)
        history.add(when, figure, period)
        self.histories = [*(each for each in self.histories if each is not history), history]


class ProgressStore(Protocol):
    now: Progress

    def change(self, edit: Callable[[Progress], None]) -> None:
        """Edits `now` and saves it. `edit` may be called again, on a file that has changed meanwhile."""


@dataclass(frozen=True, slots=True)
class Occasion:
    progress: ProgressStore | None = None
    """None unless the window's own player has a seat on this stage."""
    alone: bool = False
    """Nobody at another computer can be in this game, so it has no ping and no chat."""
    terms: tuple[str, ...] = ()
    """Words for the map and for an unusual length."""
    difficulty: str = ""
