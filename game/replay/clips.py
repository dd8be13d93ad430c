"""Short replays that a game makes for itself and keeps by name, such as the ghost of a best lap."""

import atexit
import threading
import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder, replace_file
from game.replay.file import SUFFIX, Header, Kind, ReplayWriter, TooLarge
from game.replay.layouts import described
from game.replay.reader import ReplayReader
from net.records import Record
from systems.engine.plan import Plan


class Clips:
    """They are ordinary replay files, which the viewer plays. Systems get ValueError for what goes wrong."""

    def __init__(self, folder_name: str) -> None:
        self._folder_name = folder_name
        self._unsaved: dict[Path, bytes] = {}
        self._writing = threading.Lock()

    def path(self, name: str) -> Path:
        return data_folder() / self._folder_name / f"{name}{SUFFIX}"

    def load(self, name: str, plan: Plan) -> list[tuple[int, list[Record]]]:
        """Each snapshot's tick and records; none if there is no such clip."""
        try:
            return (
                list(ReplayReader(self.path(name)).records(plan.schema)) if self.path(name).exists() else []
            )
        except Failure as failure:
            raise ValueError(str(failure)) from failure

    def save(
        self, name: str, plan: Plan, map_data: bytes, snapshots: Sequence[tuple[int, list[Record]]]
    ) -> None:
        """The first snapshot holds the whole world. A write that fails is tried until the exit."""
        header = Header(
            plan.game.name, plan.game.mode, self._folder_name, "", time.time(), described(plan.schema)
        )
        path = self.path(name)
        try:
            writer = ReplayWriter(header, snapshots[0][0], map_data)
            for index, (tick, records) in enumerate(snapshots):
                data = b"".join(plan.schema.encode(*record) for record in records)
                writer.add(Kind.DELTA if index else Kind.WHOLE, tick, data)
            with self._writing:
                self._unsaved[path] = writer.take()
            self._write(path)
        except TooLarge as excess:
            raise ValueError(str(excess)) from excess
        except Failure as failure:
            self._retries.put(path)
            raise ValueError(f"{failure}; still trying") from failure

    @cached_property
    def _retries(self) -> BackgroundWriter[Path]:
        writer = BackgroundWriter(self._folder_name, self._write)
        atexit.register(writer.close)
        return writer

    def _write(self, path: Path) -> None:
        """Writes the latest clip of that name, so that a retry never brings back an older one."""
        with self._writing:
            try:
                if path in self._unsaved:
                    replace_file(path, self._unsaved[path])
                    del self._unsaved[path]
            except OSError as error:
                raise Failure(f"cannot write {path}: {error.strerror}") from None
