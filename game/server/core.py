"""The server without its sockets: bytes and time in, bytes out."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

from components.round import Phase
from game.errors import Denial, Failure
from game.server import appearance, budget, evening, idleness, occupancy, requests, roster, rounds
from game.server.connection import IN_PROCESS, Connection, ConnectionState
from game.server.handshake import Handshake
from game.server.handshake_queue import HandshakeQueue
from game.server.memory import MemoryLink
from game.server.options import Options
from game.server.refusal import Refusal
from game.server.registry import Registry
from game.server.room import MAIN_ROOM, Room
from game.server.seats import Member
from game.server.service import Service
from net import limits, messages, voice
from net.datagrams import TOKEN_BYTES
from net.errors import ProtocolError
from net.evening import PlanCup
from net.messages import NO_SEAT, STOPPED_TEXT, Reason, Said

log = logging.getLogger(__name__)
_TEND_SECONDS = 0.5
_FAULT_LOG_SECONDS = 60
_VOICE_MARK: Final = voice.MARK
_DATAGRAMS_BETWEEN_TENDS = limits.DATAGRAMS_A_SECOND * _TEND_SECONDS


class Server(Registry):
    """Whoever drives it sets `now`, hands it what arrived, calls `step`, and sends what it then holds."""

    def __init__(self, options: Options, services: Sequence[Service] = (), now: float = 0) -> None:
        super().__init__(options, services, now, lambda: MemoryLink(self))
        self.handshake, self.handshake_queue = Handshake(self), HandshakeQueue()
        self._tend_at = now
        self._started: list[Service] = []
        self._spare_messages = limits.TokenBucket(limits.SPARE_MESSAGES_A_SECOND, limits.SPARE_MESSAGE_BURST)
        self._backlogs: dict[Connection, int] = {}
        """Those whose messages wait for the next tick, with the bytes that have come since they first did."""
        self._logged_at: dict[Service, float] = {}
        self._watched: list[Room] = []
        """Those with a player who has been warned. The shortest tap of a key must count there."""

    def start(self) -> None:
        for service in self.services:
            service.start(self)
            self._started.append(service)
        if self.options.game.lasting:
            self.add_own_bots(self.open_room(MAIN_ROOM, self.options.game))

    @property
    def done(self) -> bool:
        emptied = self._had_room and self.options.until_empty
        return not self.rooms and (self.draining or self._played_out or emptied)

    def receive(self, connection: Connection, data: bytes) -> None:
        """Takes bytes from a connection's stream. Bad ones cost it the connection."""
        if connection not in self._strangers or connection.origin == IN_PROCESS:
            self._read(connection, data)
        elif self.handshake_queue.add(connection, data) > limits.HANDSHAKE_BYTES:
            self.dismiss(connection, Reason.FAULT, "The handshake is too long.")
        else:
            self._serve_strangers()

    def datagram(self, data: bytes, address: Any) -> None:
        """Takes a datagram. A bad one is dropped."""
        member = self._by_token.get(data[:TOKEN_BYTES])
        if member is None or len(data) > limits.DATAGRAM_BYTES:
            return
        connection, sender = member.connection, member.sender
        if (opened := connection.opener.open(data)) is None:
            return
        if address != connection.address:
            connection.challenge(address, len(data), self.now)
            return
        if len(opened) > 2 and opened[2] == _VOICE_MARK:
            self.voice.take(self.room_of[connection], member, opened, self.now)
            return
        if sender is None:
            return
        sender.heard += 1
        if sender.heard > _DATAGRAMS_BETWEEN_TENDS:
            return
        try:
            sender.hear(opened, udp=True)
        except ProtocolError:
            return

    def step(self, publish: bool = True) -> None:
        """One tick of every room. One that only catches up need not `publish`."""
        self.counters.ticks += 1
        for room in list(self.rooms.values()):
            try:
                rounds.step(room, publish)
                if room.closing:
                    self.close_room(room, *room.closing)
            except Exception:
                self._fault(room)
        if publish:
            if self.voice.waiting:
                try:
                    self.voice.forward(self.now)
                except Exception:
                    self._fault(None)
            for connection in list(self._backlogs):
                self._read(connection, b"")
            if self.handshake_queue:
                self._serve_strangers()
            self._place_strangers()
            if self.now >= self._tend_at:
                self._tend()
            for room in self._watched:
                with self._containing(room):
                    idleness.watch(room, list(room.warned), self.now)
            for service in self.services:
                try:
                    service.tick(self.now)
                except Exception:
                    self._service_fault(service)

    def drain(self) -> None:
        """Refuses new rounds, and lets those that are running finish."""
        self.draining = True
        for room in list(self.rooms.values()):
            if room.game.lasting or room.world.round.phase < Phase.COUNTDOWN:
                self.close_room(room, Reason.STOPPED, STOPPED_TEXT)
            else:
                room.draining = True
                with self._containing(room):
                    room.tell(Said(NO_SEAT, "", "The server stops after this round."))

    def stop(self) -> None:
        """Raises the first `Failure` of a service, once everyone has been told and all are closed."""
        for room in list(self.rooms.values()):
            self.close_room(room, Reason.STOPPED, STOPPED_TEXT)
        for connection in list(self.connections):
            self.dismiss(connection, Reason.STOPPED, STOPPED_TEXT)
        failures = []
        while self._started:
            try:
                self._started.pop().close()
            except Failure as failure:
                failures.append(failure)
            except Exception:
                self._fault(None)
                failures.append(Failure("The server did not stop cleanly. Its log has the cause."))
        for further in failures[1:]:
            log.error("%s", further)
        if failures:
            raise failures[0]

    def _serve_strangers(self) -> None:
        for connection, data in self.handshake_queue.due(self.now):
            self._read(connection, data)

    def _read(self, connection: Connection, data: bytes) -> None:
        backlog = self._backlogs.pop(connection, 0) + len(data)
        if connection.state is ConnectionState.CLOSED:
            return
        connection.heard_at = self.now
        with self._serving(connection):
            for count, message in enumerate(connection.read(data, self.now), 1):
                if not connection.messages.take(self.now):
                    raise Refusal(Reason.BUSY, "This client sent too many messages.")
                if room := self.room_of.get(connection):
                    self._handle(room, room.members[connection], message)
                else:
                    self.handshake.handle(connection, message)
                if connection not in self.connections:
                    break
                if count >= limits.MESSAGES_A_TURN and not self._spare_messages.take(self.now):
                    if backlog > limits.BACKLOG_BYTES:
                        raise Refusal(Reason.BUSY, "This client sent too many messages.")
                    self._backlogs[connection] = backlog
                    break

    def _handle(self, room: Room, member: Member, message: object) -> None:
        connection, sender = member.connection, member.sender
        try:
            match message:
                case messages.Inputs(datagram):
                    if sender:
                        sender.hear(datagram, udp=False)
                case messages.Prove(nonce):
                    connection.prove(nonce)
                case messages.Loaded(serial):
                    if serial == member.serial:
                        room.loaded(member)
                case messages.Fetch(serial):
                    if serial == member.serial and not member.fetched:
                        member.fetched = True
                        self.budget.owe(connection.origin, len(room.map.data) * budget.BYTE_MS, self.now)
                        connection.send(messages.Parcel(room.map.data))
                case messages.Count():
                    connection.send(messages.Counted(room.tick, sender.sent if sender else 0))
                case messages.Say(text):
                    requests.say(room, member, text, self.now)
                case voice.Speak(datagram):
                    self.voice.take(room, member, datagram, self.now)
                case voice.Listen():
                    self.voice.listen(room, member, message)
                case messages.Request():
                    requests.grant(self, room, member, message)
                case PlanCup():
                    requests.plan_cup(self, room, member, message)
                case messages.Goodbye():
                    self.hang_up(connection, for_good=True)
                case _:
                    raise ProtocolError(f"{type(message).__name__} came out of turn")
        except Denial as denial:
            connection.send(Said(NO_SEAT, "", str(denial)))

    @contextmanager
    def _serving(self, connection: Connection) -> Iterator[None]:
        """Whatever goes wrong on a connection's behalf stays with it, or at worst with its room."""
        try:
            yield
        except Refusal as refusal:
            self.dismiss(connection, refusal.reason, str(refusal))
        except Denial as denial:
            self.dismiss(connection, Reason.BUSY, str(denial))
        except ProtocolError as error:
            log.info("dropped %s: %s", connection.origin, error)
            if connection.damaged:  # That may be anyone's doing on the path, so the seat is held.
                self.hang_up(connection)
            self.dismiss(connection, Reason.FAULT, f"The server could not understand this client: {error}.")
        except Exception:
            self._fault(self.room_of.get(connection))
            self.dismiss(connection, Reason.FAULT, "The server could not let you in. Its log has the cause.")

    @contextmanager
    def _containing(self, room: Room) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._fault(room)

    def _service_fault(self, service: Service) -> None:
        """One of the server's own has no room to close. It may fail on every tick, so it is seldom logged."""
        own = service in self._games_services
        rooms = [room for room in self.rooms.values() if own and room.game.name == self.options.game.name]
        for room in rooms:
            self._fault(room)
        if not rooms and self.now >= self._logged_at.get(service, -math.inf) + _FAULT_LOG_SECONDS:
            self._logged_at[service] = self.now
            self._fault(None)

    def _place_strangers(self) -> None:
        for connection, (answer, go_on) in list(self.handshake.waiting.items()):
            if connection.state is ConnectionState.CLOSED:
                del self.handshake.waiting[connection]
            elif answer.done():
                del self.handshake.waiting[connection]
                with self._serving(connection):
                    go_on(answer.result())

    def _tend(self) -> None:
        now = self.now
        self._tend_at = now + _TEND_SECONDS
        for member in self._by_token.values():
            if member.sender and member.sender.heard:
                member.connection.heard_at, member.sender.heard = now, 0
        for connection in list(self.connections):
            if connection in self._strangers and now - connection.opened_at > limits.HANDSHAKE_SECONDS:
                self.dismiss(connection, Reason.BUSY, "The handshake took too long.")
            elif now - connection.heard_at > limits.SERVER_PATIENCE_SECONDS:
                self.hang_up(connection)
        for room in list(self.rooms.values()):
            try:
                occupancy.tend(room, now)
                idleness.tend(self, room)
                if room.lobby:
                    appearance.tend(room)
                    evening.tend(self, room)
                roster.tend(room)
                if occupancy.deserted(room):
                    self.close_room(room, Reason.FINISHED, "Everyone has left.")
            except Exception:
                self._fault(room)
        self._watched = [room for room in self.rooms.values() if room.warned]
        self.budget.forget_the_quiet(now)
        self.handshake_queue.forget_the_closed()
