"""The handshake: from a new connection to a place in a room, or to one line that says why not."""

from concurrent.futures import Future

from game.errors import Failure
from game.server.connection import IN_PROCESS, Connection, ConnectionState
from game.server.registry import Registry
from game.server.requests import served_game
from game.server.room import Room
from game.server.seats import Member
from net import limits
from net.address import Address
from net.errors import ProtocolError
from net.messages import (
    LISTINGS,
    MAGIC,
    VERSION,
    Greeting,
    Hello,
    Join,
    ListRooms,
    Reason,
    Redirect,
    Rooms,
    Welcome,
)
from net.password import Lock
from net.text import distinct_name, likeness, plain

MAIN_ROOM = "main"


class Refusal(Exception):
    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(text)
        self.reason = reason


class Handshake:
    def __init__(self, server: Registry) -> None:
        self._server = server
        self.lock = Lock(server.options.password) if server.options.password else None
        self.routing: dict[Connection, tuple[Join, Future[Address | None]]] = {}

    def handle(self, connection: Connection, message: object) -> None:
        """Raises Refusal, or ProtocolError for a message out of turn."""
        match connection.state, message:
            case ConnectionState.NEW, Hello() as hello:
                self._greet(connection, hello)
            case ConnectionState.GREETED, ListRooms():
                connection.send(Rooms(tuple(self._server.listings()[:LISTINGS])))
                self._server.hang_up(connection)
            case ConnectionState.GREETED, Join() as join:
                if not join.secret:  # A seat's secret is proof enough, and `_admit` checks it.
                    self._check_password(connection, join)
                self._route(connection, join)
            case _:
                raise ProtocolError(f"{type(message).__name__} came out of turn")

    def routed(self, connection: Connection) -> None:
        """Goes on with a join whose room a service has now placed."""
        join, place = self.routing.pop(connection)
        if address := place.result():
            connection.send(Redirect(*address))
            self._server.hang_up(connection)
        else:
            self._admit(connection, join)

    def _greet(self, connection: Connection, hello: Hello) -> None:
        if hello.magic != MAGIC:
            raise ProtocolError("this is no client of ours")
        if hello.version != VERSION:
            versions = f"the server speaks protocol {VERSION} and this client {hello.version}"
            raise Refusal(Reason.VERSION, f"Version mismatch: {versions}. Update the older one.")
        connection.state = ConnectionState.GREETED
        connection.send(Greeting(self.lock.salt, connection.nonce) if self.lock else Greeting())

    def _check_password(self, connection: Connection, join: Join) -> None:
        if self.lock is None or connection.origin == IN_PROCESS:
            return
        if not join.proof:
            raise Refusal(Reason.PASSWORD, "This server needs a password.")
        if not self.lock.may_guess(connection.origin, self._server.now):
            raise Refusal(Reason.PASSWORD, "Too many wrong passwords. Wait five seconds and try again.")
        if not self.lock.opens(connection.nonce, join.proof, connection.origin, self._server.now):
            raise Refusal(Reason.PASSWORD, "Wrong password.")

    def _route(self, connection: Connection, join: Join) -> None:
        server = self._server
        named = "" if server.options.game.lasting else plain(join.room, limits.ROOM_CHARACTERS)
        join.room = named or MAIN_ROOM
        if likeness(join.room) not in server.rooms and not join.secret:
            for service in server.services:
                if place := service.route(likeness(join.room)):
                    connection.state = ConnectionState.ROUTING
                    self.routing[connection] = join, place
                    return
        self._admit(connection, join)

    def _admit(self, connection: Connection, join: Join) -> None:
        server = self._server
        room = server.rooms.get(likeness(join.room))
        opens = room is None
        if join.secret:
            seat = room.seats.held_for(join.secret) if room else None
            if room is None or seat is None:
                raise Refusal(Reason.EXPIRED, "The connection was lost, and your seat is no longer held.")
            connection.secret = join.secret
            if seat.member:
                server.hang_up(seat.member.connection)
        elif server.draining:
            raise Refusal(Reason.BUSY, "The server is shutting down.")
        else:
            room = room or self._open(join)
            seat = None if join.spectate else room.sit(join.name, join.bot)
            if seat is None:
                self._check_gallery(room, join)

        names = [seat.player.name for seat in room.seats] + [other.name for other in room.members.values()]
        member = Member(connection, "" if seat else distinct_name(join.name, names), join.bot)
        server.admit(room, member)
        if seat:
            room.occupy(seat, member)
        connection.send(Welcome(room.name, connection.token, connection.secret))
        room.invite(member)
        if opens:
            server.add_own_bots(room)

    def _open(self, join: Join) -> Room:
        server, game = self._server, self._server.options.game
        if len(server.rooms) >= server.options.max_rooms:
            raise Refusal(Reason.BUSY, f"The server is at its limit of {server.options.max_rooms} rooms.")
        if server.load > limits.CORE_SHARE:
            raise Refusal(Reason.BUSY, "The server is too busy to open another room. Try again later.")
        try:
            game = served_game(server.options, join.game) if join.game else game
        except Failure as error:
            raise Refusal(Reason.VERSION, f"The server cannot open that room: {error}") from error
        return server.open_room(join.room, game, join.lobby, join.seats)

    def _check_gallery(self, room: Room, join: Join) -> None:
        if not join.spectate:
            room.wanted_at = self._server.now
            seats = room.world.round.seats
            raise Refusal(Reason.FULL, f"The room is full: all {seats} seats are taken. You may watch it.")
        if sum(other.seat is None for other in room.members.values()) >= limits.SPECTATORS_A_ROOM:
            raise Refusal(Reason.BUSY, f"The room is at its limit of {limits.SPECTATORS_A_ROOM} spectators.")
