"""The high score of a player in a game with no server."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.services.boards import Results, Terms
from game.services.scores import HighScores
from systems.engine.game import Game


class RunningScore:
    """Without rounds it enters the boards during play, so a crash loses only the last moments of it."""

    def __init__(self, folder: Path, game: Game) -> None:
        self._scores, self._terms = HighScores(folder), Terms(game.boards, game.seconds or 0)
        self._recorded = False
        self._noted: Results | None = None
        self._writer = BackgroundWriter[Callable[[], None]]("high scores", lambda write: write())
        self._writer.put(self._scores.prepare)

    @property
    def trouble(self) -> str:
        return self._writer.trouble

    def note(self, results: Results) -> None:
        if _scored(results) and results != self._noted and not self._writer.waiting:
            self._noted = results
            self._writer.put(partial(self._scores.rank, results, self._terms))

    def record(self, results: Results) -> None:
        if _scored(results):
            self._recorded = True
            self._writer.put(partial(self._scores.record, results, terms=self._terms))

    def close(self, stay: Results | None) -> None:
        """Stores the stay as a round, if it is given. Raises Failure if a score is lost."""
        if stay:
            self.record(stay)
        if self._writer.close() and self._recorded:
            raise Failure(f"Your score was not saved: {self.trouble}")


def _scored(results: Results) -> bool:
    return any(player["score"] for player in results["players"])
