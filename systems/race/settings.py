"""What the catalog tells NetRace's systems, beside their lists."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from net.records import Record
from systems.engine.plan import Plan

MOST_CARS = 8
GUNNER = "Gunner"
"""The lobby's choice for riding in another player's car."""

Snapshot = tuple[int, list[Record]]


class ClipStore(Protocol):
    """Keeps short replays between runs."""

    @property
    def trouble(self) -> str:
        """Why the last one is not saved, as a line to show. Empty while all is well."""

    def load(self, name: str, plan: Plan) -> list[Snapshot]:
        """Raises ValueError with a line to show."""

    def save(
        self,
        name: str,
        plan: Plan,
        map_data: bytes,
        snapshots: list[Snapshot],
        beats: Callable[[list[Snapshot]], bool],
    ) -> None:
        """Writes in the background, unless there is one of that name that it does not beat."""


@dataclass(frozen=True, slots=True)
class Settings:
    ghosts: ClipStore
    music_folder: Callable[[], Path]
    crews: bool = False
    """Players pair up even if none of them chose the turret."""
