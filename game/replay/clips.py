"""Short replays that a game makes for itself and keeps by name, such as the ghost of a best lap."""

import atexit
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder, replace_file
from game.replay.file import SUFFIX, Header, Kind, ReplayWriter, TooLarge
from game.replay.layouts import described
from game.replay.reader import ReplayReader
from net.records import Record
from systems.engine.plan import Plan

Snapshots = list[tuple[int, list[Record]]]
Beats = Callable[[Snapshots], bool]


class _Clip(NamedTuple):
    path: Path
    plan: Plan
    map_data: bytes
    snapshots: Snapshots
    beats: Beats


class Clips:
    """They are ordinary replay files, which the viewer plays."""

    def __init__(self, folder_name: str) -> None:
        self._folder_name = folder_name
        self._refusal = ""

    @property
    def unsaved(self) -> int:
        return self._writer.waiting

    @property
    def trouble(self) -> str:
        """Why the last clip is not on the disk, if it is not. A write that fails is tried until the exit."""
        failure = self._writer.trouble
        return f"{failure}; still trying" if failure else self._refusal

    def path(self, name: str) -> Path:
        return data_folder() / self._folder_name / f"{name}{SUFFIX}"

    def load(self, name: str, plan: Plan) -> Snapshots:
        """Each snapshot's tick and records; none if there is no such clip. Raises ValueError if it is bad."""
        return _read(self.path(name), plan)

    def save(self, name: str, plan: Plan, map_data: bytes, snapshots: Snapshots, beats: Beats) -> None:
        """Returns at once. The first snapshot holds the whole world.

        A clip replaces one of its name only if it `beats` that one's snapshots. Clips are judged and written
        one at a time, so of several the best stays, in whichever order they come.
        """
        self._writer.put(_Clip(self.path(name), plan, map_data, snapshots, beats))

    @cached_property
    def _writer(self) -> BackgroundWriter[_Clip]:
        writer = BackgroundWriter(self._folder_name, self._write)
        atexit.register(writer.close)
        return writer

    def _write(self, clip: _Clip) -> None:
        try:
            kept = _read(clip.path, clip.plan)
            if not kept or clip.beats(kept):
                replace_file(clip.path, self._encode(clip))
            self._refusal = ""
        except OSError as error:
            raise Failure(f"cannot write {clip.path}: {error.strerror}") from None
        except (TooLarge, ValueError) as error:  # Another try would end the same way.
            self._refusal = str(error)

    def _encode(self, clip: _Clip) -> bytes:
        game, schema = clip.plan.game, clip.plan.schema
        header = Header(game.name, game.mode, self._folder_name, "", time.time(), described(schema))
        writer = ReplayWriter(header, clip.snapshots[0][0], clip.map_data)
        for index, (tick, records) in enumerate(clip.snapshots):
            data = b"".join(schema.encode(*record) for record in records)
            writer.add(Kind.DELTA if index else Kind.WHOLE, tick, data)
        return writer.take()


def _read(path: Path, plan: Plan) -> Snapshots:
    try:
        return list(ReplayReader(path).records(plan.schema)) if path.exists() else []
    except Failure as failure:
        raise ValueError(str(failure)) from failure
