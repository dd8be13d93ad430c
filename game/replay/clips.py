"""Short replays that a game makes for itself and keeps by name, such as the ghost of a best lap."""

import time
from collections.abc import Sequence
from pathlib import Path

from game.errors import Failure
from game.folders import data_folder, replace_file
from game.replay.file import SUFFIX, Header, Kind, ReplayWriter
from game.replay.layouts import described
from game.replay.reader import ReplayReader
from net.records import Record
from systems.engine.plan import Plan


class Clips:
    """They are ordinary replay files, which the viewer plays. Systems get ValueError for what goes wrong."""

    def __init__(self, folder_name: str) -> None:
        self._folder_name = folder_name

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
        """The first snapshot holds the whole world."""
        header = Header(
            plan.game.name, plan.game.mode, self._folder_name, "", time.time(), described(plan.schema)
        )
        writer = ReplayWriter(header, snapshots[0][0], map_data)
        for index, (tick, records) in enumerate(snapshots):
            data = b"".join(plan.schema.encode(*record) for record in records)
            writer.add(Kind.DELTA if index else Kind.WHOLE, tick, data)
        try:
            replace_file(self.path(name), writer.take())
        except OSError as error:
            raise ValueError(f"cannot write {self.path(name)}: {error.strerror}") from error
