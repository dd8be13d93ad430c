"""One round on its way into a replay file."""

import re
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from components.round import Phase
from game.maps import Map
from game.replay.appender import Block
from game.replay.file import LARGEST_FILE_BYTES, SUFFIX, Header, Kind, ReplayWriter
from game.replay.layouts import described
from net.invite import holds_invite
from net.limits import TICK_HZ
from net.messages import Said
from systems.engine.results import result_of
from systems.engine.world import World

INVITE_WITHHELD = "(an invite)"
STRIDE_TICKS = 2  # Between the snapshots of a server's recording.
KEY_TICKS = 3 * TICK_HZ
FLUSH_TICKS = TICK_HZ
PART_TICKS = 30 * 60 * TICK_HZ
PART_BYTES = LARGEST_FILE_BYTES // 2
FILE_NAME = re.compile(rf"\d{{8}}-\d{{6}}-[\w-]*-[0-9a-f]{{8}}{re.escape(SUFFIX)}")


def worth_recording(world: World, tick: int) -> bool:
    """From the countdown to the end of the game-over animation; without rounds, while anyone plays."""
    if world.game.lasting:
        return bool(world.players)
    if world.round.phase is Phase.OVER:
        return tick <= world.round.ends_at + (world.game.game_over_seconds + 1) * TICK_HZ
    return world.round.phase >= Phase.COUNTDOWN


class Recording:
    """Starts from the whole world at `tick`. `whole` gives its records, then and for each key frame."""

    def __init__(
        self,
        folder: Path,
        world: World,
        room: str,
        map: Map,
        tick: int,
        whole: Callable[[], bytes],
        seat: int | None = None,
    ) -> None:
        game = world.game
        header = Header(game.name, game.mode, room, map.name, time.time(), described(world.schema), seat)
        self.path = folder / _file_name(header)
        self.tick = self._first = self._key = tick
        """That of the last snapshot."""
        self.results: dict[str, Any] | None = None
        self._world, self._place, self._whole, self._bytes = world, (room, map.name), whole, 0
        self._standings: dict[str, Any] | None = None
        self._writer = ReplayWriter(header, tick, map.data)
        self._writer.add(Kind.WHOLE, tick, whole())

    @property
    def full(self) -> bool:
        """Whether it is time to go on in a new file, as a world without rounds must."""
        return self._bytes > PART_BYTES or self.tick - self._first > PART_TICKS

    def delta(self, tick: int, records: bytes) -> None:
        self.tick = tick
        self._writer.add(Kind.DELTA, tick, records)
        if tick >= self._key + KEY_TICKS:
            self._key = tick
            self._writer.add(Kind.KEY, tick, self._whole())

    def cut(self, tick: int) -> None:
        """The world was replaced, not changed: the view moved to another zone, or the link was down."""
        self.tick = self._key = tick
        self._writer.add(Kind.WHOLE, tick, self._whole())

    def said(self, line: Said) -> None:
        """Replays are passed around, and an invite lets in whoever reads it."""
        text = INVITE_WITHHELD if holds_invite(line.text) else line.text
        self._writer.add_json(Kind.CHAT, self.tick, {"seat": line.seat, "name": line.name, "text": text})

    def take(self, *, last: bool = False) -> Block:
        """The next block. Whichever turns out to be the last has the results, once there are any."""
        if self._world.game.lasting and self._world.players:
            self._standings = result_of(self._world, *self._place)
        if results := self.results or (last and self._standings):
            self._writer.add_json(Kind.RESULTS, self.tick, results)
        block = self._writer.take()
        self._bytes += len(block)
        return Block(self.path, block, last)


def _file_name(header: Header) -> str:
    """Only letters and digits of a room's name get into it, so that name never becomes a path."""
    words = re.findall(r"[a-z0-9]+", f"{header.game} {header.mode} {header.room}".lower())
    started = time.strftime("%Y%m%d-%H%M%S", time.localtime(header.started))
    return f"{started}-{'-'.join(words)}-{secrets.token_hex(4)}{SUFFIX}"
