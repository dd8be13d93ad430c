"""How a room's seats are taken, held and given up, and whose is the host's."""

import logging

from components.players import Player, Presence, Tally
from components.round import Phase
from game.server.connection import IN_PROCESS, Connection
from game.server.room import Room
from game.server.seats import Member, Seat
from net import limits
from net.text import clean_name, skeleton

log = logging.getLogger(__name__)
_PING_STEP_MS = 10


def sit(room: Room, name: str, bot: bool = False) -> Seat | None:
    """Seats one who has no account, if there is room. A service's own play through `world.commands`."""
    return sit_as(room, room.names.unowned(clean_name(name), room.names_in_use()), bot)


def sit_as(room: Room, name: str, bot: bool) -> Seat | None:
    """The same for one who has been granted this name."""
    if room.stand_ins and not bot:
        room.stand_ins.pop().leave()
    room.world.enter()
    own = [seat for seat in room.seats if seat.given_up and skeleton(seat.player.name) == skeleton(name)]
    if vacated := own or room.left_to_take_over():
        seat = vacated[0]
        if not own:
            room.world.keep_what_was_earned(seat.number)
        room.seats.hand_over(seat, name, bot)
        room.show(seat, Player)
        room.show(seat, Tally)
    elif len(room.seats) < room.size or not (bot or room.full):
        round = room.world.round
        if len(room.seats) >= room.size and round.phase is Phase.LOBBY:
            vacate(room, room.seats.own_bots()[-1])
        seat = room.seats.add(name, bot)
        late = not room.game.latecomers and round.phase >= Phase.PLAYING
        seat.waiting = late or seat.number >= round.seats or room.heat is not None
        seat.presence.ready, room.news_due = bot or (seat.waiting and not room.lobby), room.lobby
        room.furnish(seat)
    else:
        return None
    log.info("room %r: %r takes seat %d", room.name, seat.player.name, seat.number)
    return seat


def occupy(room: Room, seat: Seat, member: Member, now: float) -> None:
    if not seat.secret:  # One who only gets their link back is as idle as before.
        seat.active_at = now
    seat.account, seat.origin = member.connection.account, member.connection.origin
    seat.asked_as = seat.asked_as or member.asked_as
    if member.connection.origin != IN_PROCESS and room.people > 1:
        room.used = True
    seat.member, seat.secret, seat.held_until = member, member.connection.secret, None
    member.seat, member.name = seat, seat.player.name
    seat.presence.present = True
    room.show(seat, Presence)
    appoint_host(room)


def drop(room: Room, connection: Connection, now: float, *, for_good: bool) -> None:
    """A lost player's seat is held for a while. One who left for good loses it at once."""
    member = room.members.pop(connection)
    room.stop_sender(member)
    seat = member.seat
    if not seat or not room.has_world:
        return
    log.info("room %r: %r %s", room.name, seat.player.name, "left" if for_good else "lost the link")
    room.listener.left(room, seat)
    seat.member, seat.presence.present = None, False
    room.warned.pop(seat, None)
    room.used = room.used or room.rounds_played > 0 or room.world.round.phase >= Phase.PLAYING
    seat.held_until, seat.heard_at = now + limits.SEAT_HOLD_SECONDS, connection.heard_at
    room.show(seat, Presence)
    if for_good:
        vacate(room, seat)
    appoint_host(room)


def vacate(room: Room, seat: Seat) -> None:
    seat.secret, seat.skill, room.news_due = b"", None, room.lobby
    if seat.waiting or not room.keeps_seats():
        room.world.enter()
        if not seat.waiting:
            room.world.unseat(seat.number)
        room.seats.remove(seat)


def tend(room: Room, now: float) -> None:
    """Twice a second: pings, silences, and seats that have been held for long enough."""
    for bot in [bot for bot in room.bots if bot.ending]:
        bot.leave()
        room.bots.remove(bot)
    for seat in room.seats:
        if seat.member and seat.member.sender:
            presence, inbox = seat.presence, seat.member.sender.inbox
            present = now - seat.member.connection.heard_at < limits.AWAY_SECONDS
            ping_ms = min(9999, round(inbox.round_trip_ticks * 1000 / limits.TICK_HZ))
            if present != presence.present or abs(ping_ms - presence.ping_ms) >= _PING_STEP_MS:
                presence.present, presence.ping_ms = present, ping_ms
                room.show(seat, Presence)
        elif seat.held_until is not None and seat.held_until <= now:
            vacate(room, seat)
    if not room.world.players and any(seat.waiting for seat in room.seats) and not room.draining:
        room.heat = None
        room.begin()  # Nobody is left in the round that they wait out.


def deserted(room: Room) -> bool:
    """Nobody is here but the server's own bots, and nobody is expected back."""
    expected = room.used and any(seat.secret and not seat.member for seat in room.seats)
    return not (room.people or room.game.lasting or expected)


def senior(room: Room) -> Seat | None:
    """The most senior person who is connected. So a host who loses the link only lends the role."""
    people = [seat for seat in room.seats if seat.member and not seat.player.bot]
    return min(people, key=lambda seat: seat.seniority, default=None)


def appoint_host(room: Room) -> None:
    if room.lobby and (host := senior(room)):
        for seat in room.seats:
            if seat.presence.host != (seat is host):
                seat.presence.host = seat is host
                room.show(seat, Presence)
