"""A room: one world at a time, for the people who play in it or watch."""

import logging
import math
from contextlib import ExitStack
from random import Random
from typing import Any, Protocol

from components.players import COLOURS, SEATS_OWN, Choice, Presence
from components.round import Phase, Round
from game.client.client import Client
from game.errors import Denial, Failure
from game.maps import Map, load_map
from game.server.connection import IN_PROCESS, Connection
from game.server.cup import RunningCup
from game.server.names import Names
from game.server.options import Options
from game.server.removals import Removals
from game.server.seats import Member, Seat, Seating
from game.server.snapshot_sender import SnapshotSender
from net import limits
from net.evening import Outcome
from net.listing import LISTED_NAMES, Listing
from net.messages import DOWN, NO_SEAT, Begin, Reason, Said
from net.text import skeleton
from systems.engine.game import Game
from systems.engine.plan import plan_for
from systems.engine.results import result_of
from systems.engine.server_world import ServerWorld

log = logging.getLogger(__name__)
MAIN_ROOM = "main"
_LARGEST_BRACKET = 16


class RoomListener(Protocol):
    """Is told what happens in a room."""

    def began(self, room: "Room") -> None: ...

    def said(self, room: "Room", line: Said) -> None: ...

    def left(self, room: "Room", seat: Seat) -> None: ...

    def finished(self, room: "Room", result: dict[str, Any]) -> None: ...

    def cut_short(self, room: "Room", result: dict[str, Any]) -> None: ...

    def ended(self, room: "Room") -> None: ...


class Room:
    """`game.server.rounds` steps it, and `game.server.occupancy` seats people in it."""

    world: ServerWorld

    def __init__(
        self,
        name: str,
        game: Game,
        options: Options,
        listener: RoomListener,
        names: Names,
        lobby: bool,
        seats: int,
    ) -> None:
        self.name, self.game, self.options, self.listener = name, game, options, listener
        self.names, self.removals = names, Removals()
        self.lobby = lobby and not game.lasting
        self._wanted_seats = seats or options.seats
        self.key = self.invite_salt = b""
        """See `Access`. A room with a key is private."""
        self.chosen_map = options.map if game.name == options.game.name else ""
        self.map = Map()
        self.seats = Seating()
        self.size = min(self._wanted_seats, _LARGEST_BRACKET) if self.lobby else 0
        """How many it seats. With a lobby it never shrinks, so that may be more than its game does."""
        self.cup: RunningCup | None = None
        self.heat: list[Seat] | None = None
        """Who plays in this world, if that is not everybody."""
        self.outcome = Outcome()
        self.news_due = False
        """Something that `game.server.gathering` tells of may have changed."""
        self.members: dict[Connection, Member] = {}
        self.bots: list[Client] = []
        """Those that the server is running. In a lobby there are none."""
        self.stand_ins: list[Client] = []
        """Those of them that play for someone who has dropped out of this round."""
        self.origin = IN_PROCESS
        """The address whose share of the server it takes: that of who opened it, or last started it."""
        self.deliveries = limits.TokenBucket(limits.DELIVERIES_A_SECOND, limits.DELIVERY_BURST)
        self.has_world = False
        self.senders: list[SnapshotSender] = []

        self.tick = self.phase_began = self.rounds_played = 0
        self.due_at: int | None = None
        """The tick at which it goes on without those who are not ready."""
        self.wanted_at = -math.inf
        """The server's time at which a newcomer was last turned away for want of a seat."""
        self.had_a_seat_at = -math.inf
        self.warned: dict[Seat, float] = {}
        """The idle players who have been told that someone wants their seat, and when."""
        self.used = bool(options.password)
        """Whether it is worth holding: something has happened here, or no stranger can have opened it."""
        self.draining = False
        """The round that is running is its last."""
        self.closing: tuple[Reason, str] | None = None
        """Why the room asks to be closed."""

    @property
    def people(self) -> int:
        """Its connections, but for the server's own bots."""
        return len(self.members) - sum(not bot.ending for bot in self.bots)

    @property
    def full(self) -> bool:
        """For a person, to whom a lobby's bot would give its seat."""
        taken = len(self.seats) - len(self.seats.own_bots()) - len(self.stand_ins)
        return taken >= self.size and not self.left_to_take_over()

    def capacity(self, game: Game) -> int:
        return max(game.fewest_players, min(self._wanted_seats or game.seats, game.seats))

    def names_in_use(self) -> frozenset[str]:
        """Their skeletons. One who gave up their seat may come back under its name."""
        seated = [seat.player.name for seat in self.seats if not seat.given_up]
        return frozenset(
            map(skeleton, seated + [each.name for each in self.members.values() if not each.seat])
        )

    def listing(self) -> Listing:
        state, locked = self.world.round.phase.name.lower(), bool(self.options.password)
        game, taken = self.game, len(self.seats) - len(self.seats.own_bots())
        people = [seat for seat in self.seats if not (seat.player.bot or seat.given_up)]
        people.sort(key=lambda seat: not seat.presence.host)
        names = tuple([seat.player.name for seat in people[:LISTED_NAMES]])
        return Listing(self.name, game.name, game.mode, state, taken, self.size, locked, self.map.name, names)

    def begin(self, map: Map | None = None) -> None:
        """Replaces the world with a fresh one, for the same people."""
        self.rest_bots()
        self.end()
        game, options, seats = self.game, self.options, self.capacity(self.game)
        self.size, rng = max(self.size, seats), self.rng()
        self.map = map or _load_map(game, self.chosen_map, rng)
        if game.lasting:
            round = Round(Phase.PLAYING, 0, seats, starts_at=0)
        elif self.lobby:
            round = Round(Phase.LOBBY, game.fewest_players, seats)
        else:
            round = Round(Phase.WAITING, min(seats, max(game.fewest_players, options.players)), seats)
        known = {"data": options.data, "seed": options.seed, **options.own}
        self.world = ServerWorld(plan_for(game), self.tick, round, self.map.content, rng, known)
        self.has_world = True
        for seat in self.seats:
            if seat.given_up:
                self.seats.remove(seat)
        everyone = list(self.seats)
        self.seats.line_up([seat for seat in everyone if not self.heat or seat in self.heat][:seats], seats)
        self.due_at = None
        for seat in everyone:
            seat.presence.ready, seat.vote = seat.player.bot, None
            self.furnish(seat)
        for member in self.members.values():
            self.invite(member)
        self.listener.began(self)

    def change(self, game: Game, map_name: str) -> None:
        """Begins another game or map. One that cannot be loaded is denied, and the room stays as it is."""
        try:
            map = _load_map(game, map_name, self.rng())
        except Failure as error:
            log.warning("room %r: %s", self.name, error)
            raise Denial("The server cannot load that map. Its log has the cause.") from error
        self.game, self.chosen_map = game, map_name
        self.begin(map)

    def end(self) -> None:
        if self.has_world:
            self.has_world = False
            with ExitStack() as afterwards:
                afterwards.callback(self.world.close)
                afterwards.callback(self.listener.ended, self)
                self._report_cut_short()

    def invite(self, member: Member) -> None:
        """Tells a client which world to load. It is sent nothing of it until it has."""
        self.stop_sender(member)
        member.serial += 1
        member.fetched, self.news_due = False, self.lobby
        game, seat = self.game, NO_SEAT if member.seat_in_world is None else member.seat_in_world
        shape, map = self.world.plan.shape, self.map
        waiting = bool(member.seat and member.seat.waiting)
        member.connection.send(
            Begin(member.serial, game.name, game.mode, shape, seat, waiting, map.name, map.digest)
        )

    def loaded(self, member: Member) -> None:
        if not member.sender:
            seat = member.seat_in_world
            sender = member.sender = SnapshotSender(member.connection, self.world, seat)
            self.senders.append(sender)
            if seat is not None:
                self.world.inboxes[seat] = sender.inbox

    def dress(self, seat: Seat, colour: int) -> None:
        seat.colour = colour
        seat.choice.colour = self._shown_colour(seat)
        self.show(seat, Choice)

    def unready(self) -> None:
        self.due_at = None
        for seat in self.seats:
            seat.presence.ready = seat.player.bot or (seat.waiting and not self.lobby)
            self.show(seat, Presence)

    def show(self, seat: Seat, kind: type) -> None:
        self.news_due = self.lobby
        if not seat.waiting:
            self.world.changed(self.world.players[seat.number], kind)

    def tell(self, line: Said) -> None:
        frame = DOWN.frame(line)
        for connection in self.members:
            connection.write(frame)
        self.listener.said(self, line)

    def _report_cut_short(self) -> None:
        """A round that is thrown away has no winner, but what people earned in it still counts."""
        if self.world.round.phase is Phase.PLAYING and not self.game.lasting:
            self.world.enter()
            self.world.finish()
            result = result_of(self.world, self.name, self.map.name)
            result["players"] = [line for line in result["players"] if line["score"] or line.get("left")]
            self.listener.cut_short(self, result | {"finished": False})

    def rng(self) -> Random:
        seed = self.options.seed
        return Random(None if seed is None else f"{seed}/{self.rounds_played}")

    def rest_bots(self) -> None:
        """Ends the clients of a lobby's bots. They keep their seats, unless people have come for them."""
        while self.stand_ins:
            self.stand_ins.pop().leave()
        if not self.lobby:
            return
        for seat in self.seats:
            if seat.skill is not None and seat.member:
                seat.member.seat, seat.member, seat.secret = None, None, b""
                seat.presence.present = True
        while self.bots:
            self.bots.pop().leave()
        while self.seats.own_bots() and sum(not seat.given_up for seat in self.seats) > self.size:
            self.seats.remove(self.seats.own_bots()[-1])

    def left_to_take_over(self) -> list[Seat]:
        """Those that have been given up. One that is still held is its player's."""
        return [seat for seat in self.seats if seat.given_up and self.keeps_seats()]

    def keeps_seats(self) -> bool:
        return self.game.keeps_seats and self.world.round.phase in (Phase.COUNTDOWN, Phase.PLAYING)

    def furnish(self, seat: Seat) -> None:
        """Gives it its choice and its team, and puts it into the world unless it is waiting."""
        choices = self.game.choices
        wishes = [seat.picks.get(self.game.name, ""), self.options.choices.get(seat.player.name, "")]
        name = next((wish for wish in [*wishes, *choices] if wish in choices), "")
        seat.choice = Choice(name, self._shown_colour(seat))
        if seat.waiting:
            seat.team = None
        else:
            self.seats.place_in_team(seat, len(self.game.teams))
            self.world.seat(seat.number, *seat.components())

    def _shown_colour(self, seat: Seat) -> int:
        return seat.colour if self.lobby and seat.colour != seat.number % COLOURS else SEATS_OWN

    def stop_sender(self, member: Member) -> None:
        if sender := member.sender:
            member.sender = None
            self.senders.remove(sender)
            if self.world.inboxes.get(sender.inbox.seat) is sender.inbox:
                del self.world.inboxes[sender.inbox.seat]


def _load_map(game: Game, name: str, rng: Random) -> Map:
    """No name means any of the game's own."""
    return load_map(game.maps, name or rng.choice(game.maps.names())) if game.maps else Map()
