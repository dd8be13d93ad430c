"""`server --record`: a replay of each round, as a spectator would have seen it."""

import logging
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from game.errors import Failure
from game.replay.appender import Block, ReplayAppender
from game.replay.recording import FLUSH_TICKS, STRIDE_TICKS, Recording, worth_recording
from game.server.room import Room
from game.server.service import Host
from game.services.saving import SavingService
from net.messages import Said

_REVIEW_TICKS = 6

log = logging.getLogger(__name__)


class RoomRecorder(SavingService):
    """Copies records that the rooms have encoded for their players anyway."""

    what = "replays"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._recordings: dict[Room, Recording] = {}
        self._audiences: dict[Room, object] = {}
        self._spoilt: set[Room] = set()
        self._ticks = 0

    @property
    def trouble(self) -> str:
        return self._appender.trouble

    def start(self, server: Host) -> None:
        super().start(server)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise Failure(f"cannot record into {self._folder}: {error.strerror}") from None
        self._appender = ReplayAppender()

    def tick(self, now: float) -> None:
        super().tick(now)
        self._ticks += 1
        if self._ticks % STRIDE_TICKS:
            return
        review, flush, blocks = self._ticks % _REVIEW_TICKS == 0, self._ticks % FLUSH_TICKS == 0, []
        for room in self.server.rooms.values():
            try:
                if recording := self._recordings.get(room):
                    self._catch_up(room, recording)
                    if flush:
                        blocks.append(recording.take())
                if review and room not in self._spoilt:
                    self._review(room)
            except Exception:  # A game's component that cannot be packed must not stop the server.
                log.exception("room %r: a fault ends its recording", room.name)
                if recording := self._recordings.pop(room, None):
                    blocks.append(Block(recording.path, b"", last=True))
                self._spoilt.add(room)
        self._appender.append(blocks)

    def said(self, room: Room, line: Said) -> None:
        if room in self._recordings:
            self._recordings[room].said(line)

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        if room in self._spoilt:
            return
        recording = self._recordings.get(room) or self._begin(room)
        self._catch_up(room, recording)
        recording.results = result
        self._appender.append([recording.take()])

    def ended(self, room: Room) -> None:
        self._spoilt.discard(room)
        self._audiences.pop(room, None)
        if recording := self._recordings.pop(room, None):
            self._appender.append([recording.take(last=True)])

    def close(self) -> None:
        self._appender.close()

    def _review(self, room: Room) -> None:
        wanted, recording = worth_recording(room.world, room.tick), self._recordings.get(room)
        if recording and (recording.full or not wanted):
            self.ended(room)
        if wanted and room not in self._recordings:
            self._begin(room)

    def _begin(self, room: Room) -> Recording:
        whole = partial(room.world.snapshot, None, None)
        recording = Recording(self._folder, room.world, room.name, room.map, room.tick, whole)
        self._recordings[room], self._audiences[room] = recording, room.world.audiences[None]
        log.info("room %r: recording to %s", room.name, recording.path)
        return recording

    def _catch_up(self, room: Room, recording: Recording) -> None:
        if room.tick == recording.tick:
            return
        if room.world.audiences[None] is self._audiences[room]:
            recording.delta(room.tick, room.world.snapshot(None, recording.tick))
        else:
            self._audiences[room] = room.world.audiences[None]
            recording.cut(room.tick)
