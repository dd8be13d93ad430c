"""The server without its sockets: bytes and time in, bytes out."""

import logging
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from components.round import Phase
from game.errors import Failure
from game.server import requests
from game.server.bots import seat_bot
from game.server.connection import IN_PROCESS, Connection, ConnectionState
from game.server.handshake import MAIN_ROOM, Handshake, Refusal
from game.server.options import Options
from game.server.room import Room
from game.server.service import Service
from net import limits, messages
from net.address import LOOPBACK
from net.datagrams import TOKEN_BYTES
from net.errors import ProtocolError
from net.messages import NO_SEAT, STOPPED_TEXT, Farewell, Listing, Reason, Said
from net.text import likeness
from systems.engine.game import Game

log = logging.getLogger(__name__)
_TEND_SECONDS = 0.5
_DATAGRAMS_BETWEEN_TENDS = limits.DATAGRAMS_A_SECOND * _TEND_SECONDS


@dataclass(slots=True)
class Counters:
    """Totals since the start, for metrics. The tick loop and the port add theirs."""

    ticks: int = 0
    late_ticks: int = 0
    busy_seconds: float = 0
    datagrams_in: int = 0
    datagrams_out: int = 0
    bytes_in: int = 0
    bytes_out: int = 0
    refusals: int = 0
    faults: int = 0


class Server:
    """Whoever drives it sets `now`, hands it what arrived, calls `step`, and sends what it then holds."""

    def __init__(self, options: Options, services: Sequence[Service] = (), now: float = 0) -> None:
        self.options, self.now = options, now
        self.services = [*services, *options.game.services()]
        self.rooms: dict[str, Room] = {}
        self.connections: set[Connection] = set()
        self.datagrams: list[tuple[bytes, Any]] = []
        """To be sent, each with its address."""
        self.pending: set[Connection] = set()
        """Those that have bytes to be sent, or have been closed."""
        self.handshake, self.counters = Handshake(self), Counters()
        self.connection_limit = limits.CONNECTIONS
        self.draining = False
        self.load = 0.0
        """The share of a core that the tick loop has lately used."""
        self._by_token: dict[bytes, Connection] = {}
        self._strangers: set[Connection] = set()
        self._origins: Counter[str] = Counter()
        self._tend_at = now
        self._had_room = False
        self._started: list[Service] = []

    def start(self) -> None:
        for service in self.services:
            service.start(self)
            self._started.append(service)
        if self.options.game.lasting:
            self.add_own_bots(self.open_room(MAIN_ROOM, self.options.game))

    @property
    def done(self) -> bool:
        return not self.rooms and (self.draining or (self._had_room and self.options.rounds is not None))

    def listings(self) -> list[Listing]:
        own = [room.listing() for room in self.rooms.values()]
        return own + [listing for service in self.services for listing in service.listings()]

    def accept(self, origin: str) -> Connection:
        """A connection past a limit comes back already closed, with the reason in its queue."""
        connection = Connection(origin, self.now, self.datagrams, self.pending)
        self.connections.add(connection)
        self._strangers.add(connection)
        self._origins[origin] += 1
        if len(self.connections) > self.connection_limit or len(self._strangers) > limits.HANDSHAKES:
            self.dismiss(connection, Reason.BUSY, "The server has too many connections. Try again later.")
        elif origin not in (LOOPBACK, IN_PROCESS) and (
            self._origins[origin] > limits.CONNECTIONS_AN_ADDRESS
            or sum(other.origin == origin for other in self._strangers) > limits.HANDSHAKES_AN_ADDRESS
        ):
            self.dismiss(connection, Reason.BUSY, "There are too many connections from your address.")
        return connection

    def admitted(self, connection: Connection) -> None:
        self._strangers.discard(connection)
        while connection.token in self._by_token:
            connection.token = secrets.token_bytes(TOKEN_BYTES)
        self._by_token[connection.token] = connection

    def receive(self, connection: Connection, data: bytes) -> None:
        """Takes bytes from a connection's stream. Bad ones cost it the connection."""
        if connection.state is ConnectionState.CLOSED:
            return
        connection.heard_at = self.now
        with self._serving(connection):
            for message in connection.reader.feed(data):
                if not connection.messages.take(self.now):
                    raise Refusal(Reason.BUSY, "This client sent too many messages.")
                if connection.room:
                    self._handle(connection.room, connection, message)
                else:
                    self.handshake.handle(connection, message)
                if connection not in self.connections:
                    break

    def datagram(self, data: bytes, address: Any) -> None:
        """Takes a datagram. A bad one is dropped."""
        connection = self._by_token.get(data[:TOKEN_BYTES])
        sender = connection.sender if connection else None
        if connection is None or sender is None or len(data) > limits.DATAGRAM_BYTES:
            return
        if address != connection.address:
            connection.challenge(address, len(data), self.now)
            return
        sender.heard += 1
        if sender.heard > _DATAGRAMS_BETWEEN_TENDS:
            return
        try:
            sender.hear(data, udp=True)
        except ProtocolError:
            return

    def step(self, publish: bool = True) -> None:
        """One tick of every room. One that only catches up need not `publish`."""
        self.counters.ticks += 1
        for room in list(self.rooms.values()):
            try:
                room.step(publish)
            except Exception:
                self._fault(room)
        if publish:
            self._place_strangers()
            if self.now >= self._tend_at:
                self._tend()
            for service in self.services:
                service.tick(self.now)

    def open_room(self, name: str, game: Game, lobby: bool = False, seats: int = 0) -> Room:
        room = Room(self, name, game, lobby, seats)
        room.begin()
        self.rooms[likeness(name)], self._had_room = room, True
        log.info("room %r: opens for %s", name, game.key)
        return room

    def add_bot(self, room: Room, skill: float) -> None:
        room.bots.append(seat_bot(self, room, skill))

    def add_own_bots(self, room: Room) -> None:
        """Those of `--bots`, as far as there are seats."""
        for _ in range(min(self.options.bots, room.world.round.seats - len(room.seats))):
            self.add_bot(room, self.options.skill)

    def close_room(self, room: Room, reason: Reason, text: str) -> None:
        if self.rooms.pop(likeness(room.name), None):
            log.info("room %r: closes (%s)", room.name, reason.name.lower())
            try:
                room.end()
            finally:
                for connection in list(room.connections):
                    self.dismiss(connection, reason, text)
                for bot in room.bots:
                    bot.leave()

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
        self.handshake.routing.pop(connection, None)
        if room := connection.room:
            del self._by_token[connection.token]
            try:
                room.drop(connection, for_good=for_good)
            except Exception:
                self._fault(room)

    def drain(self) -> None:
        """Refuses new rounds, and lets those that are running finish."""
        self.draining = True
        for room in list(self.rooms.values()):
            if room.game.lasting or room.world.round.phase < Phase.COUNTDOWN:
                self.close_room(room, Reason.STOPPED, STOPPED_TEXT)
            else:
                room.tell(Said(NO_SEAT, "", "The server stops after this round."))

    def stop(self) -> None:
        for room in list(self.rooms.values()):
            self.close_room(room, Reason.STOPPED, STOPPED_TEXT)
        for connection in list(self.connections):
            self.dismiss(connection, Reason.STOPPED, STOPPED_TEXT)
        while self._started:
            self._started.pop().close()

    def _handle(self, room: Room, connection: Connection, message: object) -> None:
        sender = connection.sender
        try:
            match message:
                case messages.Inputs(datagram):
                    if sender:
                        sender.hear(datagram, udp=False)
                case messages.Prove(nonce):
                    connection.prove(nonce)
                case messages.Loaded(serial):
                    if serial == connection.serial:
                        room.loaded(connection)
                case messages.Fetch(serial):
                    if serial == connection.serial and not connection.fetched:
                        connection.fetched = True
                        connection.send(messages.Parcel(room.map.data))
                case messages.Count():
                    connection.send(messages.Counted(room.tick, sender.sent if sender else 0))
                case messages.Say(text):
                    requests.say(room, connection, text)
                case messages.Request():
                    requests.grant(room, connection, message)
                case messages.Goodbye():
                    self.hang_up(connection, for_good=True)
                case _:
                    raise ProtocolError(f"{type(message).__name__} came out of turn")
        except Failure as denial:
            connection.send(Said(NO_SEAT, "", str(denial)))

    @contextmanager
    def _serving(self, connection: Connection) -> Iterator[None]:
        """Whatever goes wrong on a connection's behalf stays with it, or at worst with its room."""
        try:
            yield
        except Refusal as refusal:
            self.dismiss(connection, refusal.reason, str(refusal))
        except ProtocolError as error:
            log.info("dropped %s: %s", connection.origin, error)
            self.dismiss(connection, Reason.FAULT, f"The server could not understand this client: {error}.")
        except Exception:
            self._fault(connection.room)
            self.dismiss(connection, Reason.FAULT, "The server could not let you in. Its log has the cause.")

    def _fault(self, room: Room | None) -> None:
        self.counters.faults += 1
        log.exception("room %r: a fault closes it", room.name if room else None)
        if room:
            try:
                self.close_room(room, Reason.FAULT, "The room closed after a fault in the game.")
            except Exception:
                log.exception("room %r: it did not close cleanly", room.name)

    def _place_strangers(self) -> None:
        for connection, (_, place) in list(self.handshake.routing.items()):
            if place.done():
                with self._serving(connection):
                    self.handshake.routed(connection)

    def _tend(self) -> None:
        now = self.now
        self._tend_at = now + _TEND_SECONDS
        for connection in list(self.connections):
            if connection.sender and connection.sender.heard:
                connection.heard_at, connection.sender.heard = now, 0
            if connection in self._strangers and now - connection.opened_at > limits.HANDSHAKE_SECONDS:
                self.dismiss(connection, Reason.BUSY, "The handshake took too long.")
            elif now - connection.heard_at > limits.SERVER_PATIENCE_SECONDS:
                self.hang_up(connection)
        for room in list(self.rooms.values()):
            try:
                room.tend(now)
                if room.deserted():
                    self.close_room(room, Reason.FINISHED, "Everyone has left.")
            except Exception:
                self._fault(room)
