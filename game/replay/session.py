"""Plays a replay through the game's own client systems."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any

from game.client.session import CHAT_LINES, Ending, Session
from game.errors import Failure
from game.maps import unpack_map
from game.replay.budget import MOST_ENTITIES, TICK_UNITS, Overspent, WorkBudget
from game.replay.file import Damaged, Frame, Kind
from game.replay.layouts import additions, decoder
from game.replay.reader import ReplayReader
from game.replay.recording import STRIDE_TICKS
from net.errors import ProtocolError
from net.limits import TICK_HZ
from systems.engine.game import FindGame
from systems.engine.plan import plan_for
from systems.engine.results import result_of
from systems.engine.scene import Scene, Snapshot

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_LONGEST_FRAME_SECONDS = 0.25
_CATCH_UP_TICKS = 10 * TICK_HZ  # A scene leaps over a longer gap.
_RUN_UP_TICKS = 10  # Streamed things need some snapshots behind them to be shown where they were.


class ReplaySession(Session):
    """Raises Failure for a file that cannot be played. At the end it pauses, and stays open."""

    def __init__(self, path: Path, games: FindGame) -> None:
        super().__init__()
        self.reader = reader = ReplayReader(path)
        self.room = reader.header.room
        self.paused, self.speed = False, 1.0
        self.traffic.transport = "replay"
        try:
            self.game = games(reader.header.game or "?", reader.header.mode)
        except Failure as failure:
            raise Failure(f"{path} cannot be played here: {failure}") from None
        self._plan = plan_for(self.game)
        self._delay = max(STRIDE_TICKS, self.game.snapshot_ticks)
        self._now = float(reader.first)
        self._next_snapshot = self._next_line = 0
        self._read_at: float | None = None
        self._budget = WorkBudget()
        self._named: set[int] = set()
        """The entities in the snapshots that the scene has not applied yet."""
        with self._reading():
            self.map = unpack_map(self.game.maps, reader.header.map, reader.map_data)
            self._decode = decoder(reader.header.components, self._plan.schema, self._budget)
            self._additions = additions(reader.header.components, self._plan)
            self._jump(reader.first)

    @property
    def length(self) -> float:
        return self.reader.seconds

    @property
    def position(self) -> float:
        """In seconds from the start."""
        return (self._now - self.reader.first) / TICK_HZ

    def update(self, now: float) -> None:
        seconds = 0.0 if self.paused or self._read_at is None else now - self._read_at
        self._read_at = now
        self._go(self._now + min(max(0.0, seconds), _LONGEST_FRAME_SECONDS) * self.speed * TICK_HZ)
        self.paused = self.paused or self._now >= self.reader.last

    def seek(self, seconds: float) -> None:
        """`scene` is a new one afterwards, with no news of what lay in between."""
        self._go(round(self.reader.first + min(max(0.0, seconds), self.length) * TICK_HZ), jump=True)

    def step(self, ticks: int = 1) -> None:
        """Pauses. The next `update` shows the step, so that views see what happened in it."""
        self.paused = True
        target = math.floor(self._now) + ticks
        if ticks < 0:
            self._go(target, jump=True)
        else:
            self._now = min(target, self.reader.last)

    def results(self) -> dict[str, Any]:
        """The round's results line. For one that did not finish, the scores where the replay stops."""
        if self.reader.results:
            return self.reader.results
        with self._reading():
            return result_of(self._jump(self.reader.last), self.room, self.map.name) | {"finished": False}

    def _go(self, tick: float, *, jump: bool = False) -> None:
        if self.ending or self.scene is None:
            return
        tick = min(max(tick, self.reader.first), self.reader.last)
        try:
            with self._reading():
                if jump:
                    self._jump(tick)
                else:
                    self._play(self.scene, tick)
        except Failure as failure:
            self.ending = Ending(str(failure))

    def _jump(self, tick: float) -> Scene:
        reader = self.reader
        followed = self.scene.followed if self.scene else reader.header.seat
        if self.scene:
            self.scene.close()
        scene = self.scene = Scene(self._plan, None, self.map.content)
        scene.followed = followed
        index = bisect_right(reader.keys, tick - _RUN_UP_TICKS, key=lambda key: key[0].tick)
        key, self._next_snapshot = reader.keys[max(0, index - 1)]
        self._next_line = max(0, bisect_right(reader.chat, key.tick, key=itemgetter(0)) - CHAT_LINES)
        self.chat.clear()
        self._apply(scene, key)
        self._play(scene, key.tick)
        while self._due(tick):
            self._play(scene, reader.snapshots[self._next_snapshot].tick)
        self._play(scene, tick)
        self._play(scene, tick)  # A frame in which nothing happens, to clear the news.
        return scene

    def _play(self, scene: Scene, tick: float) -> None:
        reader, self._now = self.reader, tick
        while self._due(tick):
            self._apply(scene, reader.snapshots[self._next_snapshot])
            self._next_snapshot += 1
        while self._next_line < len(reader.chat) and reader.chat[self._next_line][0] <= tick:
            self.chat.append(reader.chat[self._next_line][1])
            self._next_line += 1
        ticks = min(math.floor(tick) - scene.simulated, _CATCH_UP_TICKS) if scene.ready else 1
        self._budget.spend(max(0, ticks) * (TICK_UNITS + max(len(scene.known), len(self._named))))
        self._named.clear()
        scene.advance(tick, self._delay)

    def _due(self, tick: float) -> bool:
        snapshots = self.reader.snapshots
        return self._next_snapshot < len(snapshots) and snapshots[self._next_snapshot].tick <= tick

    def _apply(self, scene: Scene, frame: Frame) -> None:
        self.traffic.received_bytes += len(frame.data)
        records = self._decode(frame.data)
        self._named.update(entity for entity, _, _ in records)
        if max(len(self._named), len(scene.known)) > MOST_ENTITIES:
            raise Damaged(f"it has more than {MOST_ENTITIES:,} entities")
        if self._additions:
            records += [
                (entity, type(blank), blank)
                for entity, kind, value in records
                if value is not None
                for blank in self._additions.get(kind, ())
            ]
        scene.inbox.append(Snapshot(frame.tick, records, frame.kind != Kind.DELTA))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Systems take a world for granted that a foreign or very old file need not hold."""
        self._budget.renew()
        try:
            yield
        except (ProtocolError, Overspent, ValueError, LookupError, ArithmeticError) as error:
            if self.scene:
                self.scene.close()
                self.scene = None
            raise Failure(f"{self.reader.path} is damaged, or too old for this game: {error}") from error
