"""The handshake: from a new connection to a place in a room, or to one line that says why not."""

import math
import textwrap
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from components.round import Phase
from game.errors import Denial
from game.server import budget, idleness, occupancy
from game.server.connection import IN_PROCESS, Connection, ConnectionState
from game.server.names import NameGrant, NameRequest
from game.server.refusal import Refusal
from game.server.registry import Registry
from game.server.room import MAIN_ROOM, Room
from game.server.room_list import nameless_listing
from game.server.seats import Member, Seat
from game.server.verbs import served_game
from net import limits
from net.account import has_signed
from net.errors import ProtocolError
from net.listing import LISTINGS
from net.messages import (
    DOWN,
    MAGIC,
    NO_SEAT,
    VERSION,
    Greeting,
    Hello,
    Join,
    ListRooms,
    Reason,
    Redirect,
    Rooms,
    Said,
)
from net.scores import AskScores
from net.text import clean_name, likeness, plain, skeleton

_FRESH_SECONDS_A_LISTING = 0.004
"""Encoding a list of rooms is slow, so a long one is used again: for a second, if it has 250."""


class Handshake:
    def __init__(self, server: Registry) -> None:
        self._server = server
        self.waiting: dict[Connection, tuple[Future[Any], Callable[[Any], None]]] = {}
        """Joins that wait for a service's answer, each with the step that takes it."""
        self._list, self._listed, self._list_stale_at = b"", 0, -math.inf

    def handle(self, connection: Connection, message: object) -> None:
        """Raises Refusal, Denial, or ProtocolError for a message out of turn."""
        if connection.state is ConnectionState.GREETED:
            self._check_bans(connection)
        match connection.state, message:
            case ConnectionState.NEW, Hello() as hello:
                self._greet(connection, hello)
            case ConnectionState.GREETED, ListRooms() as asking:
                self._list_rooms(connection, asking)
            case ConnectionState.GREETED, AskScores() as ask:
                self._server.access.check_server(connection, ask, self._server.now)
                self._check_account(connection, ask)
                self._read_scores(connection, ask)
            case ConnectionState.GREETED, Join() as join:
                self._check_account(connection, join)
                self._route(connection, join)
            case _:
                raise ProtocolError(f"{type(message).__name__} came out of turn")

    def _greet(self, connection: Connection, hello: Hello) -> None:
        if hello.magic != MAGIC:
            raise ProtocolError("this is no client of ours")
        if hello.version != VERSION:
            versions = f"the server speaks protocol {VERSION} and this client {hello.version}"
            raise Refusal(Reason.VERSION, f"Version mismatch: {versions}. Update the older one.")
        connection.state = ConnectionState.GREETED
        if connection.origin != IN_PROCESS:
            identity = self._server.options.identity
            assert identity, "a server without a key takes no connections from outside its process"
            connection.start_tls(identity, self._server.now)
        connection.send(Greeting(self._server.access.salt, connection.nonce))

    def _list_rooms(self, connection: Connection, ask: ListRooms) -> None:
        server = self._server
        if not server.access.shows_names(connection, ask, server.now):
            connection.send(Rooms((nameless_listing(server.rooms, server.options),), withheld=True))
            server.hang_up(connection)
            return
        server.budget.spend(connection.origin, budget.JOIN_MS + self._listed * budget.LISTING_MS, server.now)
        if server.now >= self._list_stale_at:
            listings = tuple(server.listings()[:LISTINGS])
            self._list, self._listed = DOWN.frame(Rooms(listings)), len(listings)
            self._list_stale_at = server.now + len(listings) * _FRESH_SECONDS_A_LISTING
        connection.write(self._list)
        server.hang_up(connection)

    def _read_scores(self, connection: Connection, ask: AskScores) -> None:
        server = self._server

        def send(frame: bytes) -> None:
            connection.write(frame)
            server.hang_up(connection)

        server.budget.spend(connection.origin, budget.SCORES_MS, server.now)
        answer = next(filter(None, (service.scores(ask.board) for service in server.services)), None)
        if answer is None:
            raise Refusal(Reason.BUSY, "This server keeps no high scores.")
        connection.state, self.waiting[connection] = ConnectionState.ROUTING, (answer, send)

    def _check_bans(self, connection: Connection) -> None:
        if ban := self._server.bans.find(connection.account, connection.origin):
            raise Refusal(Reason.REMOVED, ban.text)

    def _check_account(self, connection: Connection, join: Join) -> None:
        if join.account:
            if not has_signed(join.account, join.signature, connection.nonce, connection.server_key):
                raise ProtocolError("its account's signature is false")
            connection.account = join.account
            self._check_bans(connection)

    def _route(self, connection: Connection, join: Join) -> None:
        server = self._server
        named = "" if server.options.game.lasting else plain(join.room, limits.ROOM_CHARACTERS)
        join.room = named or MAIN_ROOM
        if not join.secret:  # A seat's secret is proof enough, and `_place` checks it.
            server.access.check(connection, join, server.rooms.get(likeness(join.room)), server.now)
        if server.options.fixed_main and likeness(join.room) == MAIN_ROOM:
            join.game, join.lobby, join.seats = "", False, 0
        if likeness(join.room) not in server.rooms and not join.secret:
            for service in server.services:
                if place := service.route(likeness(join.room)):
                    connection.state = ConnectionState.ROUTING
                    self.waiting[connection] = place, partial(self._routed, connection, join)
                    return
        self._place(connection, join)

    def _routed(self, connection: Connection, join: Join, redirect: Redirect | None) -> None:
        if redirect:
            connection.send(redirect)
            self._server.hang_up(connection)
        else:
            self._place(connection, join)

    def _place(self, connection: Connection, join: Join) -> None:
        """One who has a seat gets it back, by its secret or by their account. Any other needs a name."""
        server = self._server
        room = server.rooms.get(likeness(join.room))
        if room or likeness(join.room) != MAIN_ROOM:
            ms = len(room.seats) * budget.NEIGHBOUR_MS if room else budget.WORLD_MS
            server.budget.spend(connection.origin, budget.JOIN_MS + ms, server.now)
        join.name = clean_name(join.name)
        claimant = b"" if join.bot else connection.account
        if join.secret:
            seat = room.seats.held_for(join.secret) if room else None
            if room is None or seat is None:
                raise Refusal(Reason.EXPIRED, "The connection was lost, and your seat is no longer held.")
            connection.secret, connection.account = join.secret, seat.account
            self._give_back(connection, room, seat)
        elif room and not join.spectate and (seat := room.seats.left_by(claimant, join.name, server.now)):
            idleness.stir(room, seat, server.now)
            self._give_back(connection, room, seat)
            if likeness(seat.player.name) != likeness(join.name):
                connection.send(Said(NO_SEAT, "", f"You have your seat back, as {seat.player.name}."))
        else:
            self._check_welcome(connection, room)
            taken = room.names_in_use() if room else frozenset()
            self._name(connection, join, NameRequest(join.name, taken, claimant, connection.origin))

    def _give_back(self, connection: Connection, room: Room, seat: Seat) -> None:
        if seat.member:
            self._server.hang_up(seat.member.connection)
        self._enter(room, Member(connection, seat.player.name, seat.player.bot), seat)

    def _check_welcome(self, connection: Connection, room: Room | None) -> None:
        server = self._server
        self._check_bans(connection)  # The ban may have been read while the name was decided.
        if server.draining:
            raise Refusal(Reason.BUSY, "The server is shutting down.")
        if room and (left := room.removals.seconds_left(connection.account, connection.origin, server.now)):
            minutes = math.ceil(left / 60)
            when = f"{minutes} minutes" if minutes > 1 else "a minute"
            raise Refusal(
                Reason.REMOVED, f"The host removed you from this room. You may come back in {when}."
            )

    def _name(self, connection: Connection, join: Join, request: NameRequest) -> None:
        names = self._server.names
        if connection.origin == IN_PROCESS:  # The server's own bots take their seats within the tick.
            self._admit(connection, join, request, NameGrant(names.unowned(request.wanted, request.taken)))
        elif (answer := names.request(request)).done():
            self._admit(connection, join, request, answer.result())
        else:
            connection.state = ConnectionState.NAMING
            self.waiting[connection] = answer, partial(self._admit, connection, join, request)

    def _admit(self, connection: Connection, join: Join, request: NameRequest, grant: NameGrant) -> None:
        server = self._server
        room = server.rooms.get(likeness(join.room))
        self._check_welcome(connection, room)
        server.access.check(connection, join, room, server.now)  # Rooms open and close during a wait.
        if room and skeleton(grant.name) in (taken := room.names_in_use()):  # Someone came meanwhile.
            self._name(connection, join, replace(request, taken=taken))
            return
        opens = room is None
        room = room or self._open(join, connection.origin)
        seat = None if join.spectate else idleness.find_seat(server, room, grant.name, join.bot)
        if seat is None:
            self._check_gallery(room, join)
        self._enter(room, Member(connection, grant.name, join.bot, asked_as=join.name), seat)
        for line in textwrap.wrap(grant.notice, limits.CHAT_CHARACTERS):
            connection.send(Said(NO_SEAT, "", line))
        if opens:
            server.add_own_bots(room)

    def _enter(self, room: Room, member: Member, seat: Seat | None) -> None:
        server, connection = self._server, member.connection
        server.admit(room, member)
        if seat:
            occupancy.occupy(room, seat, member, server.now)
        connection.welcome(room.name)
        room.invite(member)

    def _open(self, join: Join, origin: str) -> Room:
        server, options = self._server, self._server.options
        if join.room_key and not join.private:
            raise Refusal(Reason.BUSY, "No private room of that name is open on this server.")
        try:
            game = served_game(options, join.game) if join.game and not options.game.lasting else options.game
        except Denial as error:
            raise Refusal(Reason.VERSION, f"The server cannot open that room: {error}") from error
        # A room without a lobby starts by itself, so its round is paid for now.
        bots = 0 if join.lobby else min(options.bots, game.seats)
        server.budget.admit(origin, join.room, budget.cores(1, bots, playing=not join.lobby))
        if len(server.rooms) >= options.max_rooms and likeness(join.room) != MAIN_ROOM:
            self._clear_a_room()
        room = server.open_room(join.room, game, join.lobby, join.seats)
        room.origin, room.key = origin, join.room_key if join.private else b""
        server.budget.owe(origin, bots * budget.BOT_MS, server.now)
        return room

    def _clear_a_room(self) -> None:
        """One that is only held for someone, and has had no round, gives way."""
        server = self._server
        for room in list(server.rooms.values()):
            if not (room.people or room.rounds_played or room.world.round.phase >= Phase.PLAYING):
                server.close_room(room, Reason.FINISHED, "Everyone has left.")
                if len(server.rooms) < server.options.max_rooms:
                    return
        raise Refusal(Reason.BUSY, f"The server is at its limit of {server.options.max_rooms} rooms.")

    def _check_gallery(self, room: Room, join: Join) -> None:
        if not join.spectate:
            text = f"The room is full: all {room.size} seats are taken. You may watch it."
            raise Refusal(Reason.FULL, text + idleness.prospect(room, self._server.now))
        if sum(other.seat is None for other in room.members.values()) >= limits.SPECTATORS_A_ROOM:
            raise Refusal(Reason.BUSY, f"The room is at its limit of {limits.SPECTATORS_A_ROOM} spectators.")
