"""Who is connected and which rooms are open: what the handshake, the requests and the tick all work on."""

import logging
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from game.client.bots import Bot
from game.server import occupancy
from game.server.access import Access
from game.server.bans import Bans
from game.server.budget import Budget
from game.server.connection import IN_PROCESS, Connection, ConnectionState
from game.server.names import Names
from game.server.options import Options
from game.server.room import Room
from game.server.room_list import public_listings
from game.server.seats import Member, Seat
from game.server.service import Broadcast, Counters, Service
from game.server.voice import VoiceRelay
from net import limits
from net.address import LOOPBACK
from net.datagrams import TOKEN_BYTES
from net.link import Link
from net.listing import Listing
from net.messages import Farewell, Join, Reason
from net.text import likeness
from systems.engine.game import Game

log = logging.getLogger(__name__)
_BOT_NAMES = ("Kiwi", "Yuzu", "Mango", "Lychee", "Papaya", "Quince", "Guava", "Fig")


def _bot_name(room: Room) -> str:
    taken = {seat.player.name for seat in room.seats}
    return next((f"{name} Bot" for name in _BOT_NAMES if f"{name} Bot" not in taken), "Bot")


class Registry:
    def __init__(
        self, options: Options, services: Sequence[Service], now: float, dial: Callable[[], Link]
    ) -> None:
        """The server's own bots are ordinary clients, which reach it by `dial`."""
        self.options, self.now, self._dial = options, now, dial
        self._games_services = options.game.services()
        self.services = [*services, *self._games_services]
        self.rooms: dict[str, Room] = {}
        self.names, self.bans = Names(), Bans()
        self.access = Access(options.password)
        self.budget = Budget(self.rooms)
        self.voice = VoiceRelay(options.voice)
        self.connections: set[Connection] = set()
        self.room_of: dict[Connection, Room] = {}
        self.datagrams: list[tuple[bytes, Any]] = []
        """To be sent, each with its address."""
        self.pending: set[Connection] = set()
        """Those that have bytes to be sent, or have been closed."""
        self.counters = Counters()
        self.connection_limit = limits.CONNECTIONS
        self.draining = False
        self._by_token: dict[bytes, Member] = {}
        self._strangers: set[Connection] = set()
        self._origins: Counter[str] = Counter()
        self._had_room = self._played_out = False

    def listings(self) -> list[Listing]:
        own = list(public_listings(self.rooms.values()))
        return own + [listing for service in self.services for listing in service.listings()]

    def accept(self, origin: str) -> Connection:
        """A connection past a limit comes back already closed, with the reason in its queue."""
        connection = Connection(origin, self.now, self.datagrams, self.pending)
        self.connections.add(connection)
        self._strangers.add(connection)
        self._origins[origin] += 1
        sockets = len(self.connections) - self._origins[IN_PROCESS]
        if origin == IN_PROCESS:
            return connection
        if sockets > self.connection_limit or len(self._strangers) > limits.HANDSHAKES:
            self.dismiss(connection, Reason.BUSY, "The server has too many connections. Try again later.")
        elif origin != LOOPBACK and (
            self._origins[origin] > limits.CONNECTIONS_AN_ADDRESS
            or sum(other.origin == origin for other in self._strangers) > limits.HANDSHAKES_AN_ADDRESS
        ):
            self.dismiss(connection, Reason.BUSY, "There are too many connections from your address.")
        return connection

    def admit(self, room: Room, member: Member) -> None:
        connection = member.connection
        connection.state, self.room_of[connection], room.members[connection] = (
            ConnectionState.INSIDE,
            room,
            member,
        )
        self._strangers.discard(connection)
        while connection.token in self._by_token:
            connection.token = secrets.token_bytes(TOKEN_BYTES)
        self._by_token[connection.token] = member

    def open_room(self, name: str, game: Game, lobby: bool = False, seats: int = 0) -> Room:
        room = Room(name, game, self.options, Broadcast(self.services), self.names, lobby, seats)
        try:
            room.begin()
        except Exception:
            room.end()
            raise
        self.rooms[likeness(name)], self._had_room = room, True
        log.info("room %r: opens for %s", name, game.key)
        return room

    def add_bot(self, room: Room, skill: float) -> None:
        """The bot has its seat by the time this returns. In a lobby it is no more than that seat."""
        name = _bot_name(room)
        if not room.lobby:
            self._run_bot(room, Join(name, room.name), skill, str(len(room.seats)))
        elif seat := occupancy.sit(room, name, bot=True):
            seat.skill = skill

    def wake_bots(self, room: Room) -> None:
        """Connects a client to each seat that a lobby's bot has."""
        for seat in room.seats:
            if seat.skill is not None and not seat.waiting:
                self._wake(room, seat, seat.skill)

    def add_stand_in(self, room: Room, skill: float) -> None:
        """It takes over a seat that has been given up."""
        if seat := occupancy.sit(room, _bot_name(room), bot=True):
            seat.stand_in = True
            self._wake(room, seat, skill)
            room.stand_ins.append(room.bots[-1])

    def add_own_bots(self, room: Room) -> None:
        """Those of `--bots`, as far as there are seats."""
        for _ in range(min(self.options.bots, room.world.round.seats - len(room.seats))):
            self.add_bot(room, self.options.skill)

    def close_room(self, room: Room, reason: Reason, text: str) -> None:
        if self.rooms.get(likeness(room.name)) is room:
            del self.rooms[likeness(room.name)]
            log.info("room %r: closes (%s)", room.name, reason.name.lower())
            self._played_out = self._played_out or room.rounds_played == self.options.rounds
            try:
                room.end()
            except Exception:
                self._fault(room)
            finally:
                for connection in list(room.members):
                    self.dismiss(connection, reason, text)
                for bot in room.bots:
                    bot.leave()
                self.voice.close(room)

    def dismiss(self, connection: Connection, reason: Reason, text: str) -> None:
        if connection in self._strangers:
            self.counters.refusals += 1
            log.debug("refused %s: %s", connection.origin, text)
        connection.send(Farewell(reason, text))
        self.hang_up(connection, for_good=True)

    def hang_up(self, connection: Connection, *, for_good: bool = False) -> None:
        """Ends a connection, or takes note that it has ended."""
        if connection not in self.connections:
            return
        connection.state = ConnectionState.CLOSED
        self.pending.add(connection)
        self.connections.remove(connection)
        self._origins[connection.origin] -= 1
        if not self._origins[connection.origin]:
            del self._origins[connection.origin]
        self._strangers.discard(connection)
        if room := self.room_of.pop(connection, None):
            del self._by_token[connection.token]
            try:
                occupancy.drop(room, connection, self.now, for_good=for_good)
                self.voice.forget(room, connection)
            except Exception:
                self._fault(room)

    def _wake(self, room: Room, seat: Seat, skill: float) -> None:
        seat.secret = secrets.token_bytes(16)
        join = Join(seat.player.name, room.name, secret=seat.secret)
        self._run_bot(room, join, skill, f"{seat.number}/{room.rounds_played}")

    def _run_bot(self, room: Room, join: Join, skill: float, which: str) -> None:
        seed = self.options.seed
        rng = Random(None if seed is None else f"{seed}/{which}")
        bot = Bot(
            join, lambda *_: room.game, dial=lambda _: self._dial(), in_process=True, skill=skill, rng=rng
        )
        while not (bot.room or bot.ending):
            bot.update(room.tick / limits.TICK_HZ)
        room.bots.append(bot)

    def _fault(self, room: Room | None) -> None:
        """Deals with the exception that is being handled."""
        self.counters.faults += 1
        if room:
            log.exception("room %r: a fault closes it", room.name)
            self.close_room(room, Reason.FAULT, "The room closed after a fault in the game.")
        else:
            log.exception("a fault outside any room")
