"""A new name or colour, which people ask for in a lobby."""

from components.players import COLOURS, Player
from components.round import Phase
from game.errors import Denial
from game.server import budget
from game.server.names import NameGrant, NameRequest
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Member, Seat
from net.limits import CHAT_CHARACTERS
from net.messages import NO_SEAT, Request, Said
from net.text import clean_name, skeleton


def ask_for_name(server: Registry, room: Room, member: Member, wanted: str) -> None:
    """It is decided as a newcomer's is, which may take a moment."""
    _check_lobby(room)
    if member.renaming:
        raise Denial("Your last new name is still being looked up. Wait a moment.")
    origin, wanted = member.connection.origin, clean_name(wanted)
    server.budget.spend(origin, budget.JOIN_MS, server.now)
    request = NameRequest(wanted, _taken(room, member), member.claimant, origin)
    member.renaming = wanted, room.names.request(request)
    tend(room)


def tend(room: Room) -> None:
    """Twice a second. A name that comes too late for this round waits for the next lobby."""
    for member in room.members.values() if room.has_world and room.world.round.phase is Phase.LOBBY else ():
        if member.renaming and member.renaming[1].done():
            (wanted, answer), member.renaming = member.renaming, None
            _rename(room, member, wanted, answer.result())


def pick_colour(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    """A bot swaps. A person keeps theirs, unless there are more seats than colours."""
    _check_lobby(room)
    wearers = [other for other in room.seats if other.colour == request.number and other is not seat]
    if request.number >= COLOURS:
        raise Denial("There is no such colour.")
    if (people := [other for other in wearers if not other.player.bot]) and len(room.seats) <= COLOURS:
        raise Denial(f"{people[0].player.name} has that colour.")
    for bot in (other for other in wearers if other.player.bot):
        room.dress(bot, seat.colour)
    room.dress(seat, request.number)


def _check_lobby(room: Room) -> None:
    if room.world.round.phase is not Phase.LOBBY:
        raise Denial("That can be changed only in a lobby.")


def _taken(room: Room, member: Member) -> frozenset[str]:
    return room.names_in_use() - {skeleton(member.name)}


def _rename(room: Room, member: Member, wanted: str, grant: NameGrant) -> None:
    notice = grant.notice
    if skeleton(grant.name) in _taken(room, member):
        notice = f"Someone else has just come as {grant.name}."
    else:
        member.name, member.asked_as, room.news_due = grant.name, wanted, True
        if seat := member.seat:
            seat.player.name, seat.asked_as = grant.name, wanted
            room.show(seat, Player)
    if notice:
        member.connection.send(Said(NO_SEAT, "", notice[:CHAT_CHARACTERS]))
