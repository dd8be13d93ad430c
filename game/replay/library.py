"""The replays in a folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.errors import Failure
from game.folders import replay_folder
from game.replay.file import SUFFIX
from game.replay.reader import ReplayReader


@dataclass(frozen=True, slots=True)
class ReplayInfo:
    """`results` is None for a round that did not finish. `problem` says why a file cannot be played."""

    path: Path
    game: str = ""
    mode: str = ""
    room: str = ""
    started: float = 0
    seconds: float | None = None
    results: dict[str, Any] | None = None
    problem: str | None = None


def saved_replays(folder: Path | None = None) -> list[ReplayInfo]:
    """Newest first, and those that cannot be read last."""
    found = map(_info, (folder or replay_folder()).glob(f"*{SUFFIX}"))
    return sorted(found, key=lambda info: (-info.started, info.path))


def _info(path: Path) -> ReplayInfo:
    try:
        reader = ReplayReader(path, ends_only=True)
    except Failure as failure:
        return ReplayInfo(path, problem=str(failure))
    header = reader.header
    return ReplayInfo(
        path, header.game, header.mode, header.room, header.started, reader.seconds, reader.results
    )
