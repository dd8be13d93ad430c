"""Which high-score boards a round's players enter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from systems.engine.game import Game
from systems.engine.ranking import Ranking

Results = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Board:
    """Figures that can be compared: one ranking of one mode, on one map, in rounds of one length."""

    game: str
    mode: str
    ranking: str = Ranking().name
    timed: bool = False
    map: str = ""
    map_digest: str = ""
    """Tells maps of one name apart, and a map from its edited self."""
    seconds: float = 0
    """0 for a round without a limit, and for times, which no limit changes."""

    @property
    def sign(self) -> int:
        return -1 if self.timed else 1

    def spelt(self, value: int) -> str:
        """A figure of this board, as people read it."""
        return f"{value // 60_000}:{value % 60_000 / 1000:06.3f}" if self.timed else str(value)

    def is_retired_in(self, game: Game) -> bool:
        """Whether it is an earlier release's, which none of today's rounds can enter."""
        declared = any((each.name, each.timed) == (self.ranking, self.timed) for each in game.boards)
        lacks_length = bool(game.seconds) and not (self.timed or self.seconds)
        return not declared or lacks_length or bool(game.maps) != bool(self.map_digest)


Figure = tuple[Board, str, int]
"""A board, a name, and its points or milliseconds."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What decides a round's boards, beside its results line. The default suits plain, untimed play."""

    rankings: Sequence[Ranking] = (Ranking(),)
    seconds: float = 0
    map_digest: str = ""
    helped: frozenset[tuple[str, str]] = frozenset()
    """The figures that bots helped with, each as the names of a ranking and a player."""

    def board(self, ranking: Ranking, game: str, mode: str, map: str) -> Board:
        seconds = 0 if ranking.timed else self.seconds
        return Board(game, mode, ranking.name, ranking.timed, map, self.map_digest, seconds)

    def figures(self, results: Results) -> Iterator[Figure]:
        """Each board that a person enters, with their name and their figure."""
        for ranking in self.rankings:
            board = self.board(ranking, results["game"], results["mode"], results.get("map", ""))
            for player in results["players"]:
                figure = player.get(ranking.field)
                unset = figure is None or (ranking.timed and figure <= 0)
                if not (unset or player.get("bot") or (ranking.name, player["name"]) in self.helped):
                    yield board, player["name"], figure
