"""What a player has earned on a server, also in a round whose end they do not see."""

from collections import deque

from components.players import Player
from components.round import Phase
from net.scores import Earned, Mark, Stakes
from systems.engine.results import figure_of
from systems.engine.scene import Scene


class Earnings:
    """The server's word stands. One who is gone before it comes has the figures that they last saw."""

    def __init__(self, settled: deque[Earned]) -> None:
        self._settled = settled
        self._stakes: Stakes | None = None
        self._last_seen: Earned | None = None

    def hear(self, message: Stakes | Earned) -> None:
        if self._stakes and isinstance(message, Stakes) and message.starts_at != self._stakes.starts_at:
            self.settle()  # That round ended while the link was lost.
        self._last_seen = None
        if isinstance(message, Stakes):
            self._stakes = message
        else:
            self._stakes = None
            self._settled.append(message)

    def note(self, scene: Scene) -> None:
        """For the last look at a scene."""
        stakes, seat, round = self._stakes, scene.seat, scene.round
        if not (stakes and scene.ready and seat is not None and seat in scene.players):
            return
        if round.starts_at != stakes.starts_at or round.phase < Phase.PLAYING:
            return
        entity, fields = scene.players[seat], {each.name: each.field for each in scene.game.boards}
        figures = [
            Mark(board, figure_of(scene, entity, fields.get(board.ranking, ""))) for board in stakes.boards
        ]
        marks = tuple(mark for mark in figures if mark.value)
        name, score = scene.of(seat, Player).name, figure_of(scene, entity, "score")
        self._last_seen = Earned(name, score, marks, stakes.kept_in) if marks else None

    def settle(self) -> None:
        """No word of the round will come any more."""
        if self._last_seen:
            self._settled.append(self._last_seen)
        self._stakes = self._last_seen = None
