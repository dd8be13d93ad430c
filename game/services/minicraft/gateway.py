"""The s-expression door without its sockets: seats guests, plays their actions and tells them the news."""

import logging
from collections import defaultdict

from components.minicraft import Cell, Chronicle, Deed, Direction, Guest, Happening, Miner
from game.server.room import Room
from game.services.minicraft.cells import Square
from game.services.minicraft.guest_connection import GuestConnection, GuestState
from game.services.minicraft.protocol import OKAY, write_happening, write_map
from net.inputs import Command
from net.limits import HANDSHAKE_SECONDS
from systems.minicraft.grid import tile_of, under, within_tile
from systems.minicraft.land import Land

GUEST_MARK = "λ "
"""Goes before a guest's name, so that a guest never takes the name, and the score, of one of our players."""

log = logging.getLogger(__name__)


class Gateway:
    """It knows no rule of the game: actions go in as commands, and the chronicle says what came of them."""

    def __init__(self, room: Room) -> None:
        self._room, self._world = room, room.world
        self._land, self._now = Land(room.world), 0.0
        self.guests: list[GuestConnection] = []
        self._seated: dict[int | None, GuestConnection] = {}
        self._on_tile: defaultdict[int, dict[int | None, GuestConnection]] = defaultdict(dict)
        room.world.one(Chronicle).readers.append(self._hear)

    def tick(self, now: float) -> None:
        """Call it between the world's ticks, once the guests have received their bytes."""
        self._now = now
        self._world.enter()
        for guest in self.guests:
            if guest.state is not GuestState.PLAYING or guest.farewell:
                self._advance(guest, now)
        self.guests = [guest for guest in self.guests if guest.state is not GuestState.GONE]
        for seat, guest in self._seated.items():
            assert seat is not None
            if guest.copy.wants_map(now):
                self._send_map(guest, seat, now)
            if guest.actions:
                action, guest.arrived_at = guest.actions.popleft()
                number = self._room.tick
                self._world.commands.append(Command(seat, action, None, number, number + 1, number + 1))

    def _advance(self, guest: GuestConnection, now: float) -> None:
        if guest.state is GuestState.NEW and now - guest.opened_at > HANDSHAKE_SECONDS:
            guest.farewell = f"it did not register within {HANDSHAKE_SECONDS} seconds"
        if guest.state is GuestState.REGISTERED:
            self._seat(guest)
        elif guest.state is GuestState.PLAYING:
            guest.become(GuestState.LEAVING)
        if guest.farewell and not (guest.seat and (guest.actions or guest.state is GuestState.PLAYING)):
            self._dismiss(guest)

    def _seat(self, guest: GuestConnection) -> None:
        seat = guest.seat = self._room.sit(GUEST_MARK + guest.name)
        if seat is None:
            guest.farewell = "every seat is taken"
            return
        self._world.add(self._world.players[seat.number], Guest())
        self._seated[seat.number] = self._on_tile[self._tile(seat.number)][seat.number] = guest
        guest.become(GuestState.PLAYING)
        guest.send(OKAY)

    def _dismiss(self, guest: GuestConnection) -> None:
        who = repr(guest.seat.player.name) if guest.seat else "a guest"
        log.info("s-expression door: %s from %s goes: %s", who, guest.origin, guest.farewell)
        guest.become(GuestState.GONE)
        if guest.seat:
            self._room.vacate(guest.seat)
            del self._seated[guest.seat.number]

    def _hear(self, happening: Happening) -> None:
        now, here = self._now, self._on_tile[happening.tile]
        if actor := self._seated.get(happening.seat):
            actor.copy.own(happening, actor.arrived_at, now)
            if happening.deed is Deed.ENTERED:
                here[happening.seat] = actor
            elif happening.deed is Deed.LEFT:
                del here[happening.seat]
        if others := [guest for guest in here.values() if guest is not actor and not guest.copy.blank]:
            line = write_happening(happening)
            for guest in others:
                guest.copy.other(happening, now)
                if line:
                    guest.send(line)

    def _send_map(self, guest: GuestConnection, seat: int, now: float) -> None:
        tile = self._tile(seat)
        standing: defaultdict[Cell, list[tuple[int, Direction]]] = defaultdict(list)
        for number in sorted(self._world.players, key=lambda number: number != seat):
            miner = self._world.of(number, Miner)
            standing[under(miner)].append((number, miner.facing))
        cells = self._land.cells(tile).items()
        squares = (Square(*within_tile(cell), stack, standing.get(cell, ())) for cell, stack in cells)
        guest.send(write_map(seat, tile, squares))
        guest.copy.mapped(now)

    def _tile(self, seat: int) -> int:
        return tile_of(under(self._world.of(seat, Miner)))
