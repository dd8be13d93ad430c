"""What the people in a room can say and ask for."""

from collections.abc import Callable

from components.players import Choice, Presence, Team
from components.round import Phase
from game.errors import Denial, Failure
from game.server import budget, idleness, roster, rounds
from game.server.connection import IN_PROCESS
from game.server.options import Options
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Member, Seat
from net.limits import CHAT_AUDIENCE, CHAT_BURST, CHAT_CHARACTERS
from net.messages import NO_SEAT, WAITING_TEXT, Reason, Request, Said, Verb
from net.text import plain, skeleton
from systems.engine.game import Game

_REMOVED_TEXT = "The host removed you from the room."
_SMALL_CHANGE = 0.1
"""What a change to one seat costs to deliver, beside a line of chat."""


def say(room: Room, member: Member, text: str, now: float) -> None:
    idleness.stir(room, member.seat, now)
    audience = _audience(room)
    if not member.connection.chat.take(now, min(CHAT_BURST, max(1, audience / CHAT_AUDIENCE))):
        raise Denial("You are chatting too fast. Wait a moment.")
    if not room.deliveries.take(now, audience):
        raise Denial("Too many are chatting at once. Wait a moment.")
    if line := plain(text, CHAT_CHARACTERS):
        room.tell(
            Said(member.seat.number if member.seat else NO_SEAT, member.name, line, member.connection.speaker)
        )


def grant(server: Registry, room: Room, member: Member, request: Request) -> None:
    """Does what is asked, or raises Denial with the reason why not."""
    seat = member.seat
    idleness.stir(room, seat, server.now)
    if not member.connection.requests.take(server.now):
        raise Denial("That was too many requests. Wait a moment.")
    if request.verb is Verb.SIT:
        _sit(server, room, member)
    elif seat is None:
        raise Denial("Spectators cannot do that.")
    elif request.verb >= Verb.START and not seat.presence.host:
        raise Denial("Only the host can do that.")
    elif request.verb not in _IN_ANY_PHASE and room.world.round.phase > Phase.WAITING:
        raise Denial("The round has already begun.")
    else:
        _pay(server, room, member, request.verb)
        _VERBS[request.verb](server, room, seat, request)


def served_game(options: Options, key: str) -> Game:
    """A game that a client may choose for a room, from "game/mode"."""
    name, _, mode = plain(key, 64).partition("/")
    try:
        game = options.find_game(name, mode)
    except Failure as error:
        raise Denial(str(error)) from error
    if game.peers or game.lasting:
        raise Denial(f"{game.title} cannot be played in a room of this server.")
    return game


def _audience(room: Room) -> int:
    """A service's seats count too, since it passes on what is said."""
    return max(len(room.members), len(room.seats))


def _bots(room: Room) -> int:
    return sum(seat.skill is not None for seat in room.seats)


def _pay(server: Registry, room: Room, member: Member, verb: Verb) -> None:
    """Counts what a request costs. A start pays for itself, and ending a round only lightens the load."""
    origin, now = member.connection.origin, server.now
    world_ms = budget.WORLD_MS + (len(room.members) + len(room.seats)) * budget.SEAT_MS
    if verb in (Verb.SET_GAME, Verb.SET_MAP):
        server.budget.spend_on_request(origin, room, world_ms, now)
    elif verb is Verb.ADD_BOT:
        server.budget.spend_on_request(origin, room, budget.SEAT_MS, now)
    elif verb is Verb.ABANDON and room.world.round.phase > Phase.LOBBY:
        server.budget.owe(origin, world_ms, now)
    elif verb < Verb.START and not room.deliveries.take(now, _audience(room) * _SMALL_CHANGE):
        raise Denial("Too much is going on in this room. Wait a moment.")


def _sit(server: Registry, room: Room, member: Member) -> None:
    if member.seat and member.seat.waiting:
        raise Denial(WAITING_TEXT)
    if member.seat is None:
        ms = budget.JOIN_MS * (not room.full) + len(room.seats) * budget.NEIGHBOUR_MS
        server.budget.spend(member.connection.origin, ms, server.now)
        seat = idleness.find_seat(server, room, member.name, member.bot)
        if seat is None:
            raise Denial("No seat is free." + idleness.prospect(room, server.now))
        room.occupy(seat, member, server.now)
        room.invite(member)


def _ready(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    seat.presence.ready = bool(request.number)
    room.show(seat, Presence)


def _choose(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if request.text not in room.game.choices:
        raise Denial("This game has no such choice.")
    seat.choice.name = request.text
    room.show(seat, Choice)


def _change_team(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if seat.team is None or request.number >= len(room.game.teams):
        raise Denial("This game has no such team.")
    seat.team.number = request.number
    room.show(seat, Team)


def _start(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if len(room.seats.present()) < room.game.fewest_players:
        raise Denial(f"It takes {room.game.fewest_players} to play. Wait for a friend, or add a bot.")
    assert seat.member
    origin = seat.member.connection.origin
    server.budget.admit(origin, room.name, budget.cores(room.people, _bots(room), playing=True))
    server.budget.spend_on_request(origin, room, _bots(room) * budget.BOT_MS, server.now)
    room.origin = origin
    server.wake_bots(room)
    rounds.advance(room)


def _add_bot(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if len(room.seats) >= room.world.round.seats:
        raise Denial("No seat is free.")
    server.add_bot(room, min(1.0, request.number / 100))


def _remove(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    other = room.seats.get(request.number)
    if other is None or other is seat:
        raise Denial("There is nobody else in that seat.")
    expected_back = bool(other.secret)
    if other.member:
        server.dismiss(other.member.connection, Reason.REMOVED, _REMOVED_TEXT)
    else:
        room.vacate(other)
    if expected_back:
        _keep_out(server, room, seat, other.account, other.origin)


def _remove_spectator(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    named = (each for each in roster.spectators(room) if skeleton(each.name) == skeleton(request.text))
    other = next(named, None)
    if other is None or other.seat is seat:
        raise Denial("Nobody else of that name is watching.")
    server.dismiss(other.connection, Reason.REMOVED, _REMOVED_TEXT)
    _keep_out(server, room, seat, other.connection.account, other.connection.origin)


def _keep_out(server: Registry, room: Room, host: Seat, account: bytes, origin: str) -> None:
    """Seats that share the account stay, as a family's may. A host never shuts their own account out."""
    if origin in ("", IN_PROCESS) or (account and account == host.account):
        return
    room.removals.add(account, origin, server.now)
    for connection, member in list(room.members.items()):
        if not member.seat and room.removals.seconds_left(connection.account, connection.origin, server.now):
            server.dismiss(connection, Reason.REMOVED, _REMOVED_TEXT)


def _set_game(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    game = served_game(server.options, request.text)
    if len(room.seats) > room.capacity(game):
        raise Denial(f"{game.title} has only {room.capacity(game)} seats. Remove someone first.")
    room.change(game, (room.chosen_map or room.map.name) if game.name == room.game.name else "")


def _set_map(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    # Only names from the game's own list: what a client sends never becomes a path.
    if not room.game.maps or request.text not in room.game.maps.names():
        raise Denial("This game has no such map.")
    room.change(room.game, request.text)


def _invite(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    assert seat.member
    seat.member.connection.send(server.access.invitation(room, seat.member.connection))


def _revoke_invite(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    assert seat.member
    room.invite_salt = b""
    seat.member.connection.send(Said(NO_SEAT, "", "The invites to this room let nobody in any more."))


def _abandon(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if room.draining:
        raise Denial("The server stops after this round.")
    if Phase.LOBBY < room.world.round.phase < Phase.OVER:
        room.tell(Said(NO_SEAT, "", f"{seat.player.name} ended the round."))
        room.begin()


def _silence(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    assert seat.member
    server.voice.silence(room, seat.member, request.text, bool(request.number))


_IN_ANY_PHASE = (
    Verb.SILENCE,
    Verb.READY,
    Verb.REMOVE,
    Verb.REMOVE_SPECTATOR,
    Verb.ABANDON,
    Verb.INVITE,
    Verb.REVOKE_INVITE,
)
_VERBS: dict[Verb, Callable[[Registry, Room, Seat, Request], None]] = {
    Verb.READY: _ready,
    Verb.CHOOSE: _choose,
    Verb.TEAM: _change_team,
    Verb.START: _start,
    Verb.ADD_BOT: _add_bot,
    Verb.REMOVE: _remove,
    Verb.SET_GAME: _set_game,
    Verb.SET_MAP: _set_map,
    Verb.ABANDON: _abandon,
    Verb.SILENCE: _silence,
    Verb.INVITE: _invite,
    Verb.REVOKE_INVITE: _revoke_invite,
    Verb.REMOVE_SPECTATOR: _remove_spectator,
}
