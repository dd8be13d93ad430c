"""What the people in a room can say and ask for."""

from collections.abc import Callable

from components.players import Choice, Presence, Team
from components.round import Phase
from game.errors import Failure
from game.server import rounds
from game.server.options import Options
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Member, Seat
from net.limits import CHAT_CHARACTERS
from net.messages import NO_SEAT, Reason, Request, Said, Verb
from net.text import plain
from systems.engine.game import Game


def say(room: Room, member: Member, text: str, now: float) -> None:
    if not member.connection.chat.take(now):
        raise Failure("You are chatting too fast. Wait a moment.")
    if line := plain(text, CHAT_CHARACTERS):
        room.tell(Said(member.seat.number if member.seat else NO_SEAT, member.name, line))


def grant(server: Registry, room: Room, member: Member, request: Request) -> None:
    """Does what is asked, or raises Failure with the reason why not."""
    seat = member.seat
    if not member.connection.requests.take(server.now):
        raise Failure("That was too many requests. Wait a moment.")
    if request.verb is Verb.SIT:
        _sit(room, member, server.now)
    elif seat is None:
        raise Failure("Spectators cannot do that.")
    elif request.verb >= Verb.START and not seat.presence.host:
        raise Failure("Only the host can do that.")
    elif request.verb not in _IN_ANY_PHASE and room.world.round.phase > Phase.WAITING:
        raise Failure("The round has already begun.")
    else:
        _VERBS[request.verb](server, room, seat, request)


def served_game(options: Options, key: str) -> Game:
    """A game that a client may choose for a room, from "game/mode"."""
    name, _, mode = plain(key, 64).partition("/")
    game = options.find_game(name, mode)
    if game.peers or game.lasting:
        raise Failure(f"{game.title} cannot be played in a room of this server.")
    return game


def _sit(room: Room, member: Member, now: float) -> None:
    if member.seat is None:
        seat = room.sit(member.name, member.bot)
        if seat is None:
            room.wanted_at = now
            raise Failure("No seat is free.")
        room.occupy(seat, member)
        room.invite(member)


def _ready(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    seat.presence.ready = bool(request.number)
    room.show(seat, Presence)


def _choose(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if request.text not in room.game.choices:
        raise Failure("This game has no such choice.")
    seat.choice.name = request.text
    room.show(seat, Choice)


def _change_team(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if seat.team is None or request.number >= len(room.game.teams):
        raise Failure("This game has no such team.")
    seat.team.number = request.number
    room.show(seat, Team)


def _start(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if len(room.seats.present()) < room.game.fewest_players:
        raise Failure(f"It takes {room.game.fewest_players} to play. Wait for a friend, or add a bot.")
    rounds.advance(room)


def _add_bot(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if len(room.seats) >= room.world.round.seats:
        raise Failure("No seat is free.")
    server.add_bot(room, min(1.0, request.number / 100))


def _remove(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    other = room.seats.get(request.number)
    if other is None or other is seat:
        raise Failure("There is nobody else in that seat.")
    if other.member:
        server.dismiss(other.member.connection, Reason.REMOVED, "The host removed you from the room.")
    else:
        room.vacate(other)


def _set_game(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    game = served_game(server.options, request.text)
    if len(room.seats) > room.capacity(game):
        raise Failure(f"{game.title} has only {room.capacity(game)} seats. Remove someone first.")
    room.chosen_map = (room.chosen_map or room.map.name) if game.name == room.game.name else ""
    room.game = game
    room.begin()


def _set_map(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    # Only names from the game's own list: what a client sends never becomes a path.
    if not room.game.maps or request.text not in room.game.maps.names():
        raise Failure("This game has no such map.")
    room.chosen_map = request.text
    room.begin()


def _abandon(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if room.draining:
        raise Failure("The server stops after this round.")
    if Phase.LOBBY < room.world.round.phase < Phase.OVER:
        room.tell(Said(NO_SEAT, "", f"{seat.player.name} ended the round."))
        room.begin()


_IN_ANY_PHASE = (Verb.READY, Verb.REMOVE, Verb.ABANDON)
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
}
