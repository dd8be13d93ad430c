"""Everyone who is on a server, by whichever way they came."""

from collections.abc import Iterator
from functools import partial

from game.server import occupancy
from game.server.connection import IN_PROCESS
from game.server.room import Room
from game.server.seats import Seat
from game.server.service import Host, Visitor
from net.messages import Reason


def visitors(server: Host) -> list[Visitor]:
    """With those whose seats are held, and without the server's own bots."""
    own = [visitor for room in server.rooms.values() for visitor in _in_room(server, room)]
    return own + [visitor for service in server.services for visitor in service.visitors()]


def remove_the_banned(server: Host) -> list[Visitor]:
    removed = []
    for visitor in visitors(server) if server.bans else ():
        if ban := server.bans.find(visitor.account, visitor.origin):
            visitor.remove(ban.text)
            removed.append(visitor)
    return removed


def _in_room(server: Host, room: Room) -> Iterator[Visitor]:
    for connection, member in room.members.items():
        if connection.origin != IN_PROCESS:
            role = "bot" if member.bot else "player" if member.seat else "spectator"
            remove = partial(server.dismiss, connection, Reason.REMOVED)
            yield Visitor(member.name, room, role, connection.account, connection.origin, remove)
    for seat in room.seats:
        if seat.secret and not seat.member and seat.origin != IN_PROCESS:
            remove = partial(_vacate, room, seat)
            yield Visitor(seat.player.name, room, "away", seat.account, seat.origin, remove)


def _vacate(room: Room, seat: Seat, text: str) -> None:
    if room.has_world:
        occupancy.vacate(room, seat)
