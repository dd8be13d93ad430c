"""What the catalog tells NetRace's systems, beside their lists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from net.records import Record
from systems.engine.plan import Plan

MOST_CARS = 8
GUNNER = "Gunner"
"""The lobby's choice for riding in another player's car."""

Snapshot = tuple[int, list[Record]]


class Shelf(Protocol):
    """Keeps short replays between runs. Both methods raise ValueError with a line to show."""

    def load(self, name: str, plan: Plan) -> list[Snapshot]: ...

    def save(self, name: str, plan: Plan, map_data: bytes, snapshots: Sequence[Snapshot]) -> None: ...


@dataclass(frozen=True, slots=True)
class Settings:
    ghosts: Shelf
    music_folder: Callable[[], Path]
    crews: bool = False
    """Players pair up even if none of them chose the turret."""
