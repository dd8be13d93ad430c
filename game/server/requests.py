"""Who in a room may say and ask for what, how often, and at what cost to the server."""

from contextlib import nullcontext, suppress

from components.round import Phase
from game.errors import Denial
from game.server import appearance, budget, evening, idleness, verbs
from game.server.connection import IN_PROCESS
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Member, Seat
from game.server.voice import may_silence
from net.evening import PlanCup
from net.limits import CHAT_AUDIENCE, CHAT_BURST, CHAT_CHARACTERS, ROOM_CHARACTERS
from net.messages import NO_SEAT, Request, Said, Verb
from net.text import plain
from systems.engine.cup import Leg

_SMALL_CHANGE = 0.1
"""What a change to one seat costs to deliver, beside a line of chat."""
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
        verbs.sit(server, room, member)
    elif request.verb is Verb.RENAME:
        _pay(server, room, member, request.verb)
        appearance.ask_for_name(server, room, member, request.text)
    else:
        seat = _entitled(room, member, request.verb)
        _pay(server, room, member, request.verb)
        verbs.ACTIONS[request.verb](server, room, seat, request)


def plan_cup(server: Registry, room: Room, member: Member, plan: PlanCup) -> None:
    """Of the games to vote on, those that this server lacks are left out."""
    _note_request(server, room, member)
    _entitled(room, member, Verb.SET_GAME)
    _pay(server, room, member, Verb.SET_GAME)
    server.budget.owe(member.connection.origin, len(plan.legs) * budget.SEAT_MS, server.now)
    legs = []
    for fixture in plan.legs:
        with suppress(Denial) if plan.votes else nullcontext():
            game = verbs.served_game(server.options, f"{fixture.game}/{fixture.mode}")
            legs.append(Leg(game, fixture.map and verbs.own_map(game, fixture.map)))
    evening.plan(room, plain(plan.title, ROOM_CHARACTERS), legs, plan.votes)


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
