"""Which names stand on a board of high scores, under any of their look-alikes."""

import math

from game.services.scores import HighScores
from net.text import skeleton


class RankedNames:
    """Only the first call reads all names. A later one reads those that have been set since."""

    _skeletons: set[str]
    _last_round: tuple[int, float]

    def __init__(self, scores: HighScores) -> None:
        self._database = scores.database
        self._forget()

    def skeletons(self) -> set[str]:
        """Of those with more than nothing. It blocks, and raises Failure."""
        if not self._database.exists:
            self._forget()
            return self._skeletons
        with self._database.reading() as database:
            run = database.execute
            if self._last_round not in run("SELECT id, ended FROM rounds WHERE id = ?", self._last_round[:1]):
                self._forget()  # These are other scores than last time.
            last_round = run("SELECT id, ended FROM rounds ORDER BY id DESC LIMIT 1").fetchone()
            # A round that had to wait is stored after rounds that ended later.
            (oldest,) = run("SELECT min(ended) FROM rounds WHERE id > ?", self._last_round[:1]).fetchone()
            since = self._last_round[1] if oldest is None else min(oldest, self._last_round[1])
            # With two bounds, PostgreSQL takes the index even before it has statistics.
            rows = run("SELECT name FROM bests WHERE merit != 0 AND ended BETWEEN ? AND ?", (since, math.inf))
            self._skeletons.update(skeleton(name) for (name,) in rows)
        self._last_round = last_round or self._last_round
        return self._skeletons

    def _forget(self) -> None:
        self._skeletons = set()
        self._last_round = 0, -math.inf
