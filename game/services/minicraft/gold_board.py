"""Enters the gold of a lasting world among the high scores."""

from components.minicraft import Guest
from components.players import Score
from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder
from game.server.room import Room
from game.server.seats import Seat
from game.server.service import Host
from game.services.boards import Results, Terms
from game.services.saving import SavingService
from game.services.scores import HighScores

RANK_SECONDS = 5.0


class GoldBoard(SavingService):
    """Ranks those whose gold has changed. Bots are not ranked, nor guests, who bury their own."""

    what = "the board for gold"

    @property
    def trouble(self) -> str:
        return self._writer.trouble

    def start(self, server: Host) -> None:
        super().start(server)
        options = server.options
        self._scores = HighScores(options.data or data_folder(), options.database)
        self._writer = BackgroundWriter[Results](self.what, self._rank, options.database is not None)
        self._ranked: dict[Seat, int] = {}
        self._unranked: dict[str, int] = {}
        self._due = server.now + RANK_SECONDS

    def tick(self, now: float) -> None:
        super().tick(now)
        if now >= self._due:
            self._due = now + RANK_SECONDS
            for room in self.server.rooms.values():
                self._review(room)
            if not self._writer.waiting:
                self._hand_over()

    def left(self, room: Room, seat: Seat) -> None:
        self._note(room, seat)
        self._due = self.server.now  # The high scores may be what they look at next.

    def ended(self, room: Room) -> None:
        self._review(room)

    def close(self) -> None:
        self._hand_over()
        unsaved = self._writer.close()
        self._scores.close()
        if unsaved:
            raise Failure(f"the board for gold is out of date: {self.trouble}")

    def _review(self, room: Room) -> None:
        self._ranked = {
            seat: self._note(room, seat) for seat in room.seats if seat.number in room.world.players
        }

    def _note(self, room: Room, seat: Seat) -> int:
        parts = room.world.components[room.world.players[seat.number]]
        gold: int = parts[Score].points
        if gold != self._ranked.get(seat, 0) and not (seat.player.bot or Guest in parts):
            self._unranked[seat.player.name] = gold
        return gold

    def _hand_over(self) -> None:
        if self._unranked:
            game, players = (
                self.server.options.game,
                [{"name": n, "score": g} for n, g in self._unranked.items()],
            )
            self._writer.put({"game": game.name, "mode": game.mode, "players": players})
            self._unranked = {}

    def _rank(self, results: Results) -> None:
        self._scores.rank(results, Terms(self.server.options.game.boards))
