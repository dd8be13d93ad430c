"""What the people in a room can say and ask for."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from components.players import Choice, Looks, Presence, Team
from components.round import Phase
from game.errors import Denial, Failure
from game.server import absences, appearance, budget, evening, idleness, roster
from game.server.connection import IN_PROCESS
from game.server.options import Options
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Member, Seat
from game.server.voice import may_silence
from net.evening import PlanCup
from net.limits import CHAT_AUDIENCE, CHAT_BURST, CHAT_CHARACTERS, ROOM_CHARACTERS
from net.messages import NO_SEAT, WAITING_TEXT, Reason, Request, Said, Verb
from net.text import plain, skeleton
from systems.engine import looks
from systems.engine.cup import Leg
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
    _note_request(server, room, member, by_hand=request.verb is not Verb.WEAR)
    if request.verb is Verb.SIT:
        _sit(server, room, member)
    elif request.verb is Verb.RENAME:
        _pay(server, room, member, request.verb)
        appearance.ask_for_name(server, room, member, request.text)
    else:
        seat = _entitled(room, member, request.verb)
        _pay(server, room, member, request.verb)
        _VERBS[request.verb](server, room, seat, request)


def plan_cup(server: Registry, room: Room, member: Member, plan: PlanCup) -> None:
    """Of the games to vote on, those that this server lacks are left out."""
    _note_request(server, room, member)
    _entitled(room, member, Verb.SET_GAME)
    _pay(server, room, member, Verb.SET_GAME)
    server.budget.owe(member.connection.origin, len(plan.legs) * budget.SEAT_MS, server.now)
    legs = []
    for fixture in plan.legs:
        with suppress(Denial) if plan.votes else nullcontext():
            game = served_game(server.options, f"{fixture.game}/{fixture.mode}")
            legs.append(Leg(game, fixture.map and _own_map(game, fixture.map)))
    evening.plan(room, plain(plan.title, ROOM_CHARACTERS), legs, plan.votes)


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


def _note_request(server: Registry, room: Room, member: Member, by_hand: bool = True) -> None:
    if by_hand:
        idleness.stir(room, member.seat, server.now)
    if not member.connection.requests.take(server.now):
        raise Denial("That was too many requests. Wait a moment.")


def _for_the_host(verb: Verb) -> bool:
    return Verb.START <= verb < Verb.RENAME


def _entitled(room: Room, member: Member, verb: Verb) -> Seat:
    if member.seat is None:
        raise Denial("Spectators cannot do that.")
    alone = verb is Verb.RESTART and _plays_alone(room, member.seat)
    silencer = verb is Verb.SILENCE and may_silence(room, member)
    if _for_the_host(verb) and not (member.seat.presence.host or alone or silencer):
        raise Denial("Only the host can do that.")
    if verb not in _IN_ANY_PHASE and room.world.round.phase > Phase.WAITING:
        raise Denial("The round has already begun.")
    return member.seat


def _plays_alone(room: Room, seat: Seat) -> bool:
    """With bots, or with a second player at the keyboard of a game that nobody else can reach."""
    people = [each for each in room.seats if not (each.player.bot or each.given_up)]
    return people == [seat] or (seat in people and all(each.origin == IN_PROCESS for each in people))


def _own_map(game: Game, name: str) -> str:
    """Only names from the game's own list: what a client sends never becomes a path."""
    if not game.maps or name not in game.maps.names():
        raise Denial("This game has no such map.")
    return name


def _pay(server: Registry, room: Room, member: Member, verb: Verb) -> None:
    """Counts what a request costs. A start pays for itself, and ending a round only lightens the load."""
    origin, now = member.connection.origin, server.now
    world_ms = budget.world_ms(room)
    if verb in (Verb.SET_GAME, Verb.SET_MAP) or (verb is Verb.END_CUP and room.cup):
        server.budget.spend_on_request(origin, room, world_ms, now)
    elif verb in (Verb.ADD_BOT, Verb.SET_LEVEL):
        server.budget.spend_on_request(origin, room, budget.SEAT_MS, now)
    elif verb is Verb.ABANDON and room.world.round.phase > Phase.LOBBY:
        server.budget.owe(origin, world_ms, now)
    elif not _for_the_host(verb):
        if not room.deliveries.take(now, _audience(room) * _SMALL_CHANGE):
            raise Denial("Too much is going on in this room. Wait a moment.")
        if room.lobby:
            server.budget.spend(origin, len(room.seats) * budget.NEWS_MS, now)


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
    evening.forget_cup(room)
    kept = room.chosen_map or room.map.name
    room.change(game, kept if game.name == room.game.name and game.maps == room.game.maps else "")


def _set_map(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    name = request.text and _own_map(room.game, request.text)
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


_IN_ANY_PHASE = (
    Verb.SILENCE,
    Verb.READY,
    Verb.WEAR,
    Verb.STAND_IN,
    Verb.CLAIM,
    Verb.REMOVE,
    Verb.REMOVE_SPECTATOR,
    Verb.ABANDON,
    Verb.RESTART,
    Verb.END_CUP,
    Verb.INVITE,
    Verb.REVOKE_INVITE,
)
_VERBS: dict[Verb, Callable[[Registry, Room, Seat, Request], None]] = {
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
