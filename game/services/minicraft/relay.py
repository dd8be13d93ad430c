"""The s-expression door without its sockets: seats callers, plays their actions and tells them the news."""

import logging
from collections import defaultdict

from components.minicraft import Cell, Chronicle, Deed, Direction, Guest, Happening, Miner
from game.server.room import Room
from game.services.minicraft.caller import Caller, CallerState
from game.services.minicraft.cells import Square
from game.services.minicraft.protocol import OKAY, write_happening, write_map
from net.inputs import Command
from net.limits import HANDSHAKE_SECONDS
from systems.minicraft.grid import tile_of, under, within_tile
from systems.minicraft.land import Land

GUEST_MARK = "λ "
"""Goes before a guest's name, so that a guest never takes the name, and the score, of one of our players."""

log = logging.getLogger(__name__)


class Relay:
    """It knows no rule of the game: actions go in as commands, and the chronicle says what came of them."""

    def __init__(self, room: Room) -> None:
        self._room, self._world = room, room.world
        self._land, self._now = Land(room.world), 0.0
        self.callers: list[Caller] = []
        self._seated: dict[int | None, Caller] = {}
        self._on_tile: defaultdict[int, dict[int | None, Caller]] = defaultdict(dict)
        room.world.one(Chronicle).readers.append(self._hear)

    def tick(self, now: float) -> None:
        """Call it between the world's ticks, once the callers have received their bytes."""
        self._now = now
        self._world.enter()
        for caller in self.callers:
            if caller.state is not CallerState.PLAYING or caller.farewell:
                self._usher(caller, now)
        self.callers = [caller for caller in self.callers if caller.state is not CallerState.GONE]
        for seat, caller in self._seated.items():
            assert seat is not None
            if caller.mirror.wants_map(now):
                self._send_map(caller, seat, now)
            if caller.actions:
                action, caller.arrived_at = caller.actions.popleft()
                number = self._room.tick
                self._world.commands.append(Command(seat, action, None, number, number + 1, number + 1))

    def _usher(self, caller: Caller, now: float) -> None:
        if caller.state is CallerState.NEW and now - caller.opened_at > HANDSHAKE_SECONDS:
            caller.farewell = f"it did not register within {HANDSHAKE_SECONDS} seconds"
        if caller.state is CallerState.REGISTERED:
            self._seat(caller)
        elif caller.state is CallerState.PLAYING:
            caller.become(CallerState.LEAVING)
        if caller.farewell and not (caller.seat and (caller.actions or caller.state is CallerState.PLAYING)):
            self._dismiss(caller)

    def _seat(self, caller: Caller) -> None:
        seat = caller.seat = self._room.sit(GUEST_MARK + caller.name)
        if seat is None:
            caller.farewell = "every seat is taken"
            return
        self._world.add(self._world.players[seat.number], Guest())
        self._seated[seat.number] = self._on_tile[self._tile(seat.number)][seat.number] = caller
        caller.become(CallerState.PLAYING)
        caller.send(OKAY)

    def _dismiss(self, caller: Caller) -> None:
        who = repr(caller.seat.player.name) if caller.seat else "a caller"
        log.info("s-expression door: %s from %s goes: %s", who, caller.origin, caller.farewell)
        caller.become(CallerState.GONE)
        if caller.seat:
            self._room.vacate(caller.seat)
            del self._seated[caller.seat.number]

    def _hear(self, happening: Happening) -> None:
        now, here = self._now, self._on_tile[happening.tile]
        if actor := self._seated.get(happening.seat):
            actor.mirror.own(happening, actor.arrived_at, now)
            if happening.deed is Deed.ENTERED:
                here[happening.seat] = actor
            elif happening.deed is Deed.LEFT:
                del here[happening.seat]
        if others := [caller for caller in here.values() if caller is not actor and not caller.mirror.blank]:
            line = write_happening(happening)
            for caller in others:
                caller.mirror.other(happening, now)
                if line:
                    caller.send(line)

    def _send_map(self, caller: Caller, seat: int, now: float) -> None:
        tile = self._tile(seat)
        standing: defaultdict[Cell, list[tuple[int, Direction]]] = defaultdict(list)
        for number in sorted(self._world.players, key=lambda number: number != seat):
            miner = self._world.of(number, Miner)
            standing[under(miner)].append((number, miner.facing))
        cells = self._land.cells(tile).items()
        squares = (Square(*within_tile(cell), stack, standing.get(cell, ())) for cell, stack in cells)
        caller.send(write_map(seat, tile, squares))
        caller.mirror.mapped(now)

    def _tile(self, seat: int) -> int:
        return tile_of(under(self._world.of(seat, Miner)))
