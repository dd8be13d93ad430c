"""A room: one world at a time, and the people who play in it or watch."""

import logging
from random import Random
from typing import TYPE_CHECKING

from components.players import Choice, Player, Presence
from components.round import Phase, Round
from game.maps import Map, load_map
from game.server.connection import Connection
from game.server.rounds import Rounds
from game.server.seats import Seat, Seating
from game.server.snapshot_sender import SnapshotSender
from net import limits
from net.messages import NO_SEAT, Begin, Listing, Said
from net.text import likeness
from systems.engine.game import Game
from systems.engine.plan import plan_for
from systems.engine.server_world import ServerWorld

if TYPE_CHECKING:
    from game.client.client import Client
    from game.server.core import Server

log = logging.getLogger(__name__)
_PING_STEP_MS = 10


class Room:
    world: ServerWorld

    def __init__(self, server: "Server", name: str, game: Game, lobby: bool, seats: int) -> None:
        self.server, self.name, self.game = server, name, game
        self.lobby = lobby and not game.lasting
        self._wanted_seats = seats or server.options.seats
        self.chosen_map = server.options.map if game.name == server.options.game.name else ""
        self.map = Map()
        self.tick = 0
        self.seats, self.rounds = Seating(), Rounds(self)
        self.connections: list[Connection] = []
        self.bots: list[Client] = []
        self.has_world = False
        self._senders: list[SnapshotSender] = []

    def capacity(self, game: Game) -> int:
        return max(game.fewest_players, min(self._wanted_seats or game.seats, game.seats))

    def listing(self) -> Listing:
        state, locked = self.world.round.phase.name.lower(), self.server.handshake.lock is not None
        game = self.game
        return Listing(self.name, game.name, game.mode, state, len(self.seats), self.capacity(game), locked)

    def begin(self) -> None:
        """Replaces the world with a fresh one, for the same people."""
        self.end()
        game, options, seats = self.game, self.server.options, self.capacity(self.game)
        rng = Random(None if options.seed is None else f"{options.seed}/{self.rounds.played}")
        self.map = (
            load_map(game.maps, self.chosen_map or rng.choice(game.maps.names())) if game.maps else Map()
        )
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
            if seat.held_until is not None and not seat.secret:
                self.seats.remove(seat)
        self.seats.close_ranks(seats)
        for seat in self.seats:
            seat.presence.ready = seat.player.bot
            self._furnish(seat)
        for connection in self.connections:
            self.invite(connection)
        for service in self.server.services:
            service.began(self)

    def end(self) -> None:
        if self.has_world:
            self.has_world = False
            for service in self.server.services:
                service.ended(self)
            self.world.close()

    def step(self, publish: bool) -> None:
        for bot in self.bots:
            bot.update(self.tick / limits.TICK_HZ)
        now = self.tick = self.tick + 1
        self.rounds.step(now)
        if publish and self.has_world and now % self.game.snapshot_ticks == 0:
            for sender in self._senders:
                sender.publish(now)

    def invite(self, connection: Connection) -> None:
        """Tells a client which world to load. It is sent nothing of it until it has."""
        self._stop_sender(connection)
        connection.serial += 1
        connection.fetched = False
        game, seat = self.game, connection.seat.number if connection.seat else NO_SEAT
        fingerprint, map = self.world.plan.fingerprint, self.map
        connection.send(
            Begin(connection.serial, game.name, game.mode, fingerprint, seat, map.name, map.digest)
        )

    def loaded(self, connection: Connection) -> None:
        if not connection.sender:
            seat = connection.seat.number if connection.seat else None
            sender = connection.sender = SnapshotSender(connection, self.world, seat)
            self._senders.append(sender)
            if seat is not None:
                self.world.inboxes[seat] = sender.inbox

    def sit(self, name: str, bot: bool = False) -> Seat | None:
        """Finds a newcomer a seat, if there is one. A service's own play through `world.commands`."""
        self.world.enter()
        if self.game.lasting:  # Names own what is saved there, so one who starts again gets theirs back.
            for lost in self.seats:
                if lost.held_until is not None and likeness(lost.player.name) == likeness(name):
                    self.vacate(lost)
        vacated = next((seat for seat in self.seats if seat.held_until is not None), None)
        if vacated and self._keeps_seats():
            seat, seat.held_until = vacated, None
            seat.player.name, seat.player.bot = self.seats.name_for(name, but=seat), bot
            self.show(seat, Player)
        elif len(self.seats) < self.world.round.seats:
            seat = self.seats.add(name, bot)
            seat.presence.ready = bot
            self._furnish(seat)
        else:
            return None
        log.info("room %r: %r takes seat %d", self.name, seat.player.name, seat.number)
        return seat

    def occupy(self, seat: Seat, connection: Connection) -> None:
        seat.connection, seat.secret, seat.held_until = connection, connection.secret, None
        connection.seat, connection.name = seat, seat.player.name
        seat.presence.present = True
        self.show(seat, Presence)
        self._appoint_host()

    def drop(self, connection: Connection, *, for_good: bool) -> None:
        """A lost player's seat is held for a while. One who left for good loses it at once."""
        self._stop_sender(connection)
        self.connections.remove(connection)
        seat = connection.seat
        if not seat or not self.has_world:
            return
        log.info("room %r: %r %s", self.name, seat.player.name, "left" if for_good else "lost the link")
        seat.connection, seat.presence.present = None, False
        seat.held_until = self.server.now + limits.SEAT_HOLD_SECONDS
        self.show(seat, Presence)
        if for_good:
            self.vacate(seat)
        self._appoint_host()

    def vacate(self, seat: Seat) -> None:
        seat.secret = b""
        if not self._keeps_seats():
            self.world.enter()
            self.world.unseat(seat.number)
            self.seats.remove(seat)

    def show(self, seat: Seat, kind: type) -> None:
        self.world.changed(self.world.players[seat.number], kind)

    def tell(self, line: Said) -> None:
        for connection in self.connections:
            connection.send(line)
        for service in self.server.services:
            service.said(self, line)

    def tend(self, now: float) -> None:
        """Twice a second: pings, silences, and seats that have been held for long enough."""
        for bot in [bot for bot in self.bots if bot.ending]:
            bot.leave()
            self.bots.remove(bot)
        for seat in self.seats:
            if seat.connection and seat.connection.sender:
                presence, inbox = seat.presence, seat.connection.sender.inbox
                present = now - seat.connection.heard_at < limits.AWAY_SECONDS
                ping_ms = min(9999, round(inbox.round_trip_ticks * 1000 / limits.TICK_HZ))
                if present != presence.present or abs(ping_ms - presence.ping_ms) >= _PING_STEP_MS:
                    presence.present, presence.ping_ms = present, ping_ms
                    self.show(seat, Presence)
            elif seat.held_until is not None and seat.held_until <= now:
                self.vacate(seat)

    def deserted(self) -> bool:
        """Nobody is here but the server's own bots, and nobody is expected back."""
        people = len(self.connections) > sum(not bot.ending for bot in self.bots)
        return not (people or self.game.lasting or any(s.secret and not s.connection for s in self.seats))

    def _keeps_seats(self) -> bool:
        return self.game.keeps_seats and self.world.round.phase in (Phase.COUNTDOWN, Phase.PLAYING)

    def _furnish(self, seat: Seat) -> None:
        if seat.choice.name not in self.game.choices:
            seat.choice = Choice(next(iter(self.game.choices), ""))
        self.seats.place_in_team(seat, len(self.game.teams))
        self.world.seat(seat.number, *seat.components())

    def _appoint_host(self) -> None:
        """The role passes to whoever has been here longest."""
        people = [seat for seat in self.seats if seat.connection and not seat.player.bot]
        if self.lobby and people and not any(seat.presence.host for seat in people):
            for seat in self.seats:
                seat.presence.host = seat is people[0]
                self.show(seat, Presence)

    def _stop_sender(self, connection: Connection) -> None:
        if sender := connection.sender:
            connection.sender = None
            self._senders.remove(sender)
            if self.world.inboxes.get(sender.inbox.seat) is sender.inbox:
                del self.world.inboxes[sender.inbox.seat]
