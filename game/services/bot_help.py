"""Follows a round to learn whose figures bots had a hand in, or came with a seat that was taken over."""

from components.round import Phase
from game.server.room import Room
from systems.engine.game import Game


def bots_can_help(game: Game) -> bool:
    return game.keeps_seats or any(ranking.earns_for for ranking in game.boards)


class BotHelp:
    """The final results would not show a bot that has left, or whose seat and score a person took over."""

    def __init__(self, room: Room) -> None:
        self.helped: set[tuple[str, str]] = set()
        """The names of a ranking and of a player."""
        self._room = room
        self._cast: list[tuple[int, str, bool]] = []
        self._bots_sat_in: set[int] = set()
        self._first_in: dict[int, tuple[str, bool]] = {}

    def follow(self) -> None:
        """Cheap, unless someone has come or gone."""
        if self._room.world.round.phase is Phase.PLAYING and self._cast != self._present_cast():
            self.look()

    def look(self) -> None:
        game, self._cast = self._room.game, self._present_cast()
        bots = {seat for seat, _, bot in self._cast if bot}
        people = [(seat, name) for seat, name, bot in self._cast if not bot]
        self._bots_sat_in |= bots
        self._first_in = {seat: (name, bot) for seat, name, bot in self._cast} | self._first_in
        self._room.world.enter()
        for seat, name in people:
            took_over = game.keeps_seats and (
                seat in self._bots_sat_in or self._first_in[seat] != (name, False)
            )
            for ranking in game.boards:
                if took_over or (
                    ranking.earns_for and any(ranking.earns_for(bot, seat) for bot in self._bots_sat_in)
                ):
                    self.helped.add((ranking.name, name))

    def _present_cast(self) -> list[tuple[int, str, bool]]:
        return [
            (seat.number, seat.player.name, seat.player.bot) for seat in self._room.seats if not seat.waiting
        ]
