"""What a server tells of its rooms. Private ones are never in it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from game.server.options import Options
from game.server.room import MAIN_ROOM, Room
from net.listing import Listing


def public_listings(rooms: Iterable[Room]) -> Iterator[Listing]:
    return (room.listing() for room in rooms if not room.key)


def nameless_listing(rooms: dict[str, Room], options: Options) -> Listing:
    """All that a locked server shows outsiders: `main`, or the room that its first player would open."""
    if main := rooms.get(MAIN_ROOM):
        return replace(main.listing(), room=MAIN_ROOM, map="", names=())
    game = options.game
    seats = options.seats or game.seats
    return Listing(MAIN_ROOM, game.name, game.mode, "empty", 0, seats, bool(options.password))
