"""The s-expression port without its sockets: seats guests, plays their actions and tells them the news."""

import logging
import math
from collections import defaultdict, deque
from collections.abc import Collection

from components.minicraft import Chronicle, Deed, Direction, Guest, Happening, Miner
from components.players import Player
from game.server import occupancy
from game.server.room import Room
from game.services.minicraft.arguments import EVENTS_A_SECOND
from game.services.minicraft.fair_budget import FairBudget
from game.services.minicraft.guest_connection import GuestConnection, GuestState
from game.services.minicraft.protocol import OKAY, write_happening, write_map
from net.address import LOOPBACK
from net.inputs import Command
from net.limits import (
    HANDSHAKE_SECONDS,
    HANDSHAKES_AN_ADDRESS,
    IDLE_SECONDS,
    WANTED_SECONDS,
    WARNING_SECONDS,
    TokenBucket,
)
from systems.minicraft.grid import lies_in, tile_of, under
from systems.minicraft.land import Land

GUEST_MARK = "λ "
"""Goes before a guest's name, so that a guest never takes the name, and the score, of one of our players."""

SEATS_AN_ADDRESS = 0.5  # Of all; a classroom is often one address. Loopback is exempt, as on the game's port.
ARRIVALS_A_SECOND, ARRIVAL_BURST = 120, 16
MAP_BYTES_A_SECOND, OWN_MAP_BYTES_A_SECOND = 1_000_000, 24_000
WORK_A_SECOND, OWN_WORK_A_SECOND = 100_000, 25_000
"""A unit of work is to tell one guest of one act."""
ACT_WORK, CROSSING_WORK = 40, 80
OVERDUE_SECONDS = 2
"""Acts that have waited this long for the budget are refused."""

_SPIN = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_SPIN_SECONDS = 0.5

log = logging.getLogger(__name__)


class Gateway:
    """It knows no rule of the game: actions go in as commands, and the chronicle says what came of them."""

    def __init__(self, room: Room) -> None:
        self.room, self._world = room, room.world
        self._land, self._now = Land(room.world), 0.0
        self.guests: list[GuestConnection] = []
        self._seated: dict[int | None, GuestConnection] = {}
        self._on_tile: defaultdict[int, dict[int | None, GuestConnection]] = defaultdict(dict)
        self._arrivals = TokenBucket(ARRIVALS_A_SECOND, ARRIVAL_BURST)
        self._work = FairBudget(WORK_A_SECOND, OWN_WORK_A_SECOND)
        self._maps = FairBudget(MAP_BYTES_A_SECOND, OWN_MAP_BYTES_A_SECOND)
        self._wanted_at = -math.inf
        self._turned_away: deque[float] = deque(maxlen=room.world.round.seats)
        room.world.one(Chronicle).readers.append(self._hear)

    def admit(self, origin: str, now: float) -> GuestConnection | None:
        """None where that address has too many connections without a seat."""
        unseated = sum(guest.seat is None and guest.origin == origin for guest in self.guests)
        if origin != LOOPBACK and unseated >= HANDSHAKES_AN_ADDRESS:
            log.debug("s-expression port: too many connections to take one from %s", origin)
            return None
        pace = self.room.options.own.get("sexp_events") or EVENTS_A_SECOND
        self.guests.append(GuestConnection(origin, now, pace))
        return self.guests[-1]

    def tick(self, now: float) -> list[GuestConnection]:
        """Call it between the world's ticks, once the guests have their bytes. Returns those who went."""
        self._now = now
        self._world.enter()
        for guest in self.guests:
            if guest.state is not GuestState.PLAYING or guest.farewell:
                self._advance(guest, now)
        gone = [guest for guest in self.guests if guest.state is GuestState.GONE]
        self.guests = [guest for guest in self.guests if guest.state is not GuestState.GONE]
        seated = self._seated.values()
        self._make_way(seated, now)
        for guest in self._maps.turns([guest for guest in seated if guest.wants_map(now)], now):
            self._send_map(guest, now)
        self._play([guest for guest in seated if guest.actions], now)
        return gone

    def _play(self, acting: list[GuestConnection], now: float) -> None:
        number, waiting = self.room.tick, set(acting)
        for guest in self._work.turns(acting, now):
            assert guest.seat
            waiting.remove(guest)
            seat = guest.seat.number
            action, guest.arrived_at = guest.actions.popleft()
            self._world.commands.append(Command(seat, action, None, number, number + 1, number + 1))
            self._work.spend(guest, ACT_WORK + len(self._on_tile[self._tile(seat)]), now)
        for guest in waiting:
            if now - guest.actions[0][1] > OVERDUE_SECONDS:
                guest.actions.clear()
                guest.copy.doubt(now)

    def _advance(self, guest: GuestConnection, now: float) -> None:
        if guest.state is GuestState.NEW and now - guest.opened_at > HANDSHAKE_SECONDS:
            guest.farewell = f"it did not register within {HANDSHAKE_SECONDS} seconds"
        if guest.state is GuestState.REGISTERED:
            if not self._arrivals.take(now):
                return
            self._seat(guest, now)
        elif guest.state is GuestState.PLAYING:
            guest.become(GuestState.LEAVING)
        if guest.farewell and not (guest.seat and (guest.actions or guest.state is GuestState.PLAYING)):
            self._dismiss(guest)

    def _seat(self, guest: GuestConnection, now: float) -> None:
        held = sum(other.origin == guest.origin for other in self._seated.values())
        if guest.origin != LOOPBACK and held >= self._world.round.seats * SEATS_AN_ADDRESS:
            guest.farewell = "its address has its share of the seats"
            return
        seat = guest.seat = occupancy.sit(self.room, GUEST_MARK + guest.name)
        if seat is None:
            guest.farewell = "every seat is taken"
            self.room.wanted_at = self._wanted_at = now
            self._turned_away.append(now)
            return
        self._world.add(self._world.players[seat.number], Guest())
        self._seated[seat.number] = self._on_tile[self._tile(seat.number)][seat.number] = guest
        self._work.add(guest, now)
        self._maps.add(guest, now)
        guest.become(GuestState.PLAYING)
        guest.send(OKAY)

    def _dismiss(self, guest: GuestConnection) -> None:
        who = repr(guest.seat.player.name) if guest.seat else "a guest"
        log.info("s-expression port: %s from %s goes: %s", who, guest.origin, guest.farewell)
        guest.become(GuestState.GONE)
        if guest.seat:
            occupancy.vacate(self.room, guest.seat)
            del self._seated[guest.seat.number]
            self._work.remove(guest)
            self._maps.remove(guest)

    def _make_way(self, seated: Collection[GuestConnection], now: float) -> None:
        """Frees a seat for each newcomer who was lately turned away, from those who are idle longest."""
        room, turned_away = self.room, self._turned_away
        if room.wanted_at > self._wanted_at:
            self._wanted_at = room.wanted_at
            turned_away.append(now)
        if not turned_away:
            return
        while turned_away and now - turned_away[0] > WANTED_SECONDS:
            turned_away.popleft()
        lacking = max(0, len(turned_away) - (self._world.round.seats - len(room.seats)))
        idle = [guest for guest in seated if now - guest.active_at > IDLE_SECONDS]
        chosen = set(sorted(idle, key=lambda guest: guest.active_at)[:lacking])
        for guest in seated:
            if guest in chosen:
                self._warn(guest, now)
            elif guest.warned_at is not None:
                guest.warned_at = None
                guest.copy.doubt(now)

    def _warn(self, guest: GuestConnection, now: float) -> None:
        """The protocol carries no text, so the warning is a row of maps on which the guest's miner spins."""
        if guest.warned_at is None:
            guest.warned_at = now
        if now - guest.warned_at >= WARNING_SECONDS:
            guest.farewell = guest.farewell or "it was idle, and others wait for a seat"
        elif now - guest.copy.mapped_at >= _SPIN_SECONDS:
            guest.copy.doubt(now)

    def _hear(self, happening: Happening) -> None:
        now, here = self._now, self._on_tile[happening.tile]
        if actor := self._seated.get(happening.seat):
            actor.copy.own(happening, actor.arrived_at, now)
            if happening.deed is Deed.ENTERED:
                here[happening.seat] = actor
                self._work.spend(actor, CROSSING_WORK + len(here), now)
            elif happening.deed is Deed.LEFT:
                del here[happening.seat]
        if others := [guest for guest in here.values() if guest.copy.follows and guest is not actor]:
            line = write_happening(happening)
            for guest in others:
                guest.copy.other(happening, now)
                if line:
                    guest.send_event(line, now)

    def _send_map(self, guest: GuestConnection, now: float) -> None:
        assert guest.seat
        seat = guest.seat.number
        tile, own = self._tile(seat), self._world.of(seat, Miner)
        facing = own.facing
        if guest.warned_at is not None:
            facing = _SPIN[int((now - guest.warned_at) / _SPIN_SECONDS) % len(_SPIN)]
        miners = [(under(own), (seat, facing))]
        for _, (miner, player) in self._world.query(Miner, Player):
            if lies_in(under(miner), tile) and miner is not own:
                miners.append((under(miner), (player.seat, miner.facing)))
        line = write_map(seat, tile, self._land.strips(tile), miners)
        guest.send_map(line, now)
        self._maps.spend(guest, len(line), now)

    def _tile(self, seat: int) -> int:
        return tile_of(under(self._world.of(seat, Miner)))
