"""Keeps a player's last rounds, as they saw them."""

import logging
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path

from components.round import Phase
from game.client.session import Session
from game.errors import Failure
from game.folders import replay_folder
from game.replay.appender import ReplayAppender
from game.replay.file import SUFFIX, TooLarge
from game.replay.recording import FILE_NAME, FLUSH_TICKS, Recording, worth_recording
from net.messages import NO_SEAT, Said
from systems.engine.plan import plan_for
from systems.engine.results import result_of
from systems.engine.scene import Scene, Snapshot

KEPT_ROUNDS = 20

log = logging.getLogger(__name__)


class SessionRecorder:
    """Call `follow` after each of a session's updates, and `close` at the end."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or replay_folder()
        self._appender: ReplayAppender | None = None
        self._take: _Take | None = None
        self._unfit: Scene | None = None
        self._trouble = ""

    def follow(self, session: Session) -> None:
        """The session's chat is told when replays cannot be saved, and when they can again."""
        try:
            self._record(session)
        except TooLarge as excess:
            self._unfit = session.scene
            self._finish()
            session.chat.append(Said(NO_SEAT, "", f"No replay is kept: {excess}."))
        if session.scene:
            session.scene.enter()
        trouble = self._appender.trouble if self._appender else ""
        if trouble != self._trouble:
            self._trouble = trouble
            text = f"The replay is not saved yet: {trouble}." if trouble else "Saving replays works again."
            session.chat.append(Said(NO_SEAT, "", text))

    def close(self) -> None:
        self._finish()
        if self._appender:
            try:
                self._appender.close()
            except Failure as failure:
                log.warning("%s", failure)
            self._appender = None

    def _record(self, session: Session) -> None:
        scene = session.scene
        wanted = scene is not None and scene.ready and worth_recording(scene, scene.heard)
        if self._take and (not wanted or self._take.scene is not scene):
            self._finish()
        if scene is None or scene is self._unfit:
            return
        if wanted and not self._take and scene.round.phase is not Phase.OVER:
            self._appender = self._appender or ReplayAppender(partial(_make_room, self._folder))
            self._take = _Take(self._folder, session, scene, self._appender)
        if self._take:
            self._take.follow(session)
            if self._take.recording.full:
                self._finish()

    def _finish(self) -> None:
        if self._take:
            self._take.close()
            self._take = None


class _Take:
    """One scene's recording.

    The player's scene runs ahead of its snapshots, so key frames come from a shadow of it that
    stands exactly at the last snapshot's tick.
    """

    def __init__(self, folder: Path, session: Session, scene: Scene, appender: ReplayAppender) -> None:
        self.scene, self._appender = scene, appender
        self._shadow = shadow = Scene(plan_for(scene.game), None, scene.map)
        wholes = [snapshot for snapshot in scene.applied if snapshot.whole]
        self._shade(
            wholes[0] if wholes else Snapshot(scene.heard, scene.schema.decode(scene.keyframe()), True)
        )
        self.recording = Recording(
            folder, shadow, session.room, session.map, shadow.heard, shadow.keyframe, scene.seat
        )
        self._flushed = shadow.heard
        self._last_line = session.chat[-1] if session.chat else None

    def follow(self, session: Session) -> None:
        shadow, recording, encode = self._shadow, self.recording, self.scene.schema.encode
        for snapshot in self.scene.applied:
            if snapshot.tick <= shadow.heard:
                continue
            self._shade(snapshot)
            if snapshot.whole:
                recording.cut(snapshot.tick)
            else:
                recording.delta(snapshot.tick, b"".join([encode(*record) for record in snapshot.records]))
            if shadow.round.phase is Phase.OVER and recording.results is None:
                recording.results = result_of(shadow, session.room, session.map.name)
        for line in reversed(
            list(takewhile(lambda line: line is not self._last_line, reversed(session.chat)))
        ):
            recording.said(line)
            self._last_line = line
        if recording.tick >= self._flushed + FLUSH_TICKS:
            self._flushed = recording.tick
            self._appender.append([recording.take()])

    def close(self) -> None:
        self._appender.append([self.recording.take(last=True)])
        self._shadow.close()

    def _shade(self, snapshot: Snapshot) -> None:
        self._shadow.inbox.append(snapshot)
        self._shadow.advance(snapshot.tick)


def _make_room(folder: Path) -> None:
    """Deletes the oldest. A replay that someone has renamed is theirs, and stays."""
    with suppress(OSError):  # If the folder is unusable, the first write says so.
        kept = [path for path in folder.glob(f"*{SUFFIX}") if FILE_NAME.fullmatch(path.name)]
        for path in sorted(kept, key=lambda path: -path.lstat().st_mtime_ns)[KEPT_ROUNDS - 1 :]:
            path.unlink()
