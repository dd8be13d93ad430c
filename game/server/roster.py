"""Keeps the names in a room right, and tells a lobby who is there."""

from components.players import Player
from game.server.names import owned_text
from game.server.room import Room
from game.server.seats import Member
from net.messages import DOWN, NO_SEAT, Attendee, Roster, Said


def tend(room: Room) -> None:
    """Twice a second."""
    if not room.has_world:
        return
    if not room.game.lasting:  # There, a seat's score is saved under its name, and would follow a new one.
        _give_up_owned_names(room)
    if room.lobby:
        members, frame = room.members.values(), None
        people = tuple((each.name, each.connection.speaker, each.seat_in_world is None) for each in members)
        for member in members:
            if member.known_roster != people:
                member.known_roster = people
                frame = frame or DOWN.frame(Roster(tuple(Attendee(*each) for each in people)))
                member.connection.write(frame)


def spectators(room: Room) -> list[Member]:
    """With those who wait for the next round, since the world has no row for them either."""
    return [member for member in room.members.values() if member.seat_in_world is None]


def _give_up_owned_names(room: Room) -> None:
    """A name that someone here uses without owning it may since have been claimed in another room."""
    for seat in room.seats:
        if not seat.given_up and (name := _new_name(room, seat.player.name, seat.claimant, seat.member)):
            seat.player.name = name
            room.show(seat, Player)
    for member in room.members.values():
        if member.seat is None:
            _new_name(room, member.name, member.claimant, member)


def _new_name(room: Room, name: str, claimant: bytes, member: Member | None) -> str:
    claim = room.names.find(name)
    if claim is None or claim.account == claimant:
        return ""
    other = room.names.unowned(name, room.names_in_use())
    if member:
        member.name, room.news_due = other, room.lobby
        member.connection.send(Said(NO_SEAT, "", owned_text(name, other)))
    return other
