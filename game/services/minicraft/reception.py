"""Sees to it that those in a lasting world find each other."""

from components.minicraft import Miner
from components.players import Score
from game.server.room import Room
from game.server.seats import Seat
from game.server.service import Host, Service
from net.messages import NO_SEAT, Said
from systems.minicraft.arrivals import TOGETHER_OPTION
from systems.minicraft.grid import tile_coordinates, tile_of, under

REVIEW_SECONDS = 1.0
MOST_NAMES = 3


class Reception(Service):
    """Announces the people who arrive, in at most a line a second. Single Player plays together."""

    def start(self, server: Host) -> None:
        super().start(server)
        if server.options.identity is None:  # Single Player's server has no key, since nobody can reach it.
            server.options.own[TOGETHER_OPTION] = True
        self._known: set[Seat] = set()
        self._review_at = server.now

    def tick(self, now: float) -> None:
        if now >= self._review_at:
            self._review_at = now + REVIEW_SECONDS
            for room in self.server.rooms.values():
                if new := [seat for seat in room.seats if seat not in self._known and not seat.player.bot]:
                    room.tell(Said(NO_SEAT, "", _announcement(room, new)))
                self._known = set(room.seats)


def _announcement(room: Room, seats: list[Seat]) -> str:
    names = [seat.player.name for seat in seats]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES - 1 :] = [f"{len(names) - MOST_NAMES + 1} others"]
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]} have arrived."
    across, down = tile_coordinates(tile_of(under(room.world.of(seats[0].number, Miner))))
    gold = room.world.of(seats[0].number, Score).points
    return f"{names[0]} has arrived on tile {across}, {down}{f', with {gold} gold' if gold else ''}."
