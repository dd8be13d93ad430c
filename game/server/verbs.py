"""What each request does to a room, once `game.server.requests` has let it through."""

from collections.abc import Callable

from components.players import Choice, Looks, Presence, Team
from components.round import Phase
from game.errors import Denial, Failure
from game.server import absences, appearance, budget, evening, idleness, occupancy, roster
from game.server.connection import IN_PROCESS
from game.server.options import Options
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Member, Seat
from net.messages import NO_SEAT, WAITING_TEXT, Reason, Request, Said, Verb
from net.text import plain, skeleton
from systems.engine import looks
from systems.engine.game import Game

_REMOVED_TEXT = "The host removed you from the room."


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


def own_map(game: Game, name: str) -> str:
    """Only names from the game's own list: what a client sends never becomes a path."""
    if not game.maps or name not in game.maps.names():
        raise Denial("This game has no such map.")
    return name


def sit(server: Registry, room: Room, member: Member) -> None:
    if member.seat and member.seat.waiting:
        raise Denial(WAITING_TEXT)
    if member.seat is None:
        ms = budget.JOIN_MS * (not room.full) + len(room.seats) * budget.NEIGHBOUR_MS
        server.budget.spend(member.connection.origin, ms, server.now)
        seat = idleness.find_seat(server, room, member.name, member.bot)
        if seat is None:
            raise Denial("No seat is free." + idleness.prospect(room, server.now))
        occupancy.occupy(room, seat, member, server.now)
        room.invite(member)


def _ready(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    seat.presence.ready = bool(request.number)
    room.show(seat, Presence)


def _choose(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if request.text not in room.game.choices:
        raise Denial("This game has no such choice.")
    seat.choice.name = seat.picks[room.game.name] = request.text
    room.show(seat, Choice)


def _wear(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if room.game.looks and not seat.waiting:
        room.world.enter()
        chosen = looks.spelled(looks.understood(room.game, request.text))
        room.world.add(room.world.players[seat.number], Looks(chosen))


def _change_team(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if seat.team is None or request.number >= len(room.game.teams):
        raise Denial("This game has no such team.")
    seat.team.number = request.number
    room.show(seat, Team)


def _add_bot(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if len(room.seats) >= room.size:
        raise Denial("No seat is free.")
    server.add_bot(room, min(1.0, request.number / 100))


def _set_level(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    bot = next((bot for bot in room.seats.own_bots() if bot.player.name == request.text), None)
    if bot is None:
        raise Denial("This room has no bot of that name.")
    bot.skill, room.news_due = min(1.0, request.number / 100), True


def _remove(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    other = room.seats.get(request.number)
    if other is None or other is seat:
        raise Denial("There is nobody else in that seat.")
    expected_back = bool(other.secret)
    if other.member:
        server.dismiss(other.member.connection, Reason.REMOVED, _REMOVED_TEXT)
    else:
        occupancy.vacate(room, other)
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
    evening.forget_cup(room)
    kept = room.chosen_map or room.map.name
    room.change(game, kept if game.name == room.game.name and game.maps == room.game.maps else "")


def _set_map(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    name = request.text and own_map(room.game, request.text)
    evening.forget_cup(room)
    room.change(room.game, name)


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


ACTIONS: dict[Verb, Callable[[Registry, Room, Seat, Request], None]] = {
    Verb.READY: _ready,
    Verb.CHOOSE: _choose,
    Verb.TEAM: _change_team,
    Verb.WEAR: _wear,
    Verb.STAND_IN: absences.call_stand_ins,
    Verb.CLAIM: absences.claim_win,
    Verb.COLOUR: appearance.pick_colour,
    Verb.VOTE: evening.vote,
    Verb.START: evening.start,
    Verb.END_CUP: evening.end_cup,
    Verb.SET_LEVEL: _set_level,
    Verb.ADD_BOT: _add_bot,
    Verb.REMOVE: _remove,
    Verb.SET_GAME: _set_game,
    Verb.SET_MAP: _set_map,
    Verb.ABANDON: _abandon,
    Verb.RESTART: evening.restart,
    Verb.SILENCE: _silence,
    Verb.INVITE: _invite,
    Verb.REVOKE_INVITE: _revoke_invite,
    Verb.REMOVE_SPECTATOR: _remove_spectator,
}
