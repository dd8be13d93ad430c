"""The entities that a client has made ahead of the server."""

from collections import Counter
from typing import NamedTuple


class SpawnKey(NamedTuple):
    """As in `components.engine.Spawned`: both sides arrive at the same one."""

    tick: int
    kind: int
    number: int


class PredictedSpawns:
    def __init__(self) -> None:
        self.entities: dict[SpawnKey, int] = {}
        """Those of which the server has said nothing yet."""
        self.made: set[SpawnKey] = set()
        """By this run through the commands."""
        self.expiries: dict[int, int] = {}
        """Their player sees them ahead of the server, so must also see them end that much sooner."""
        self.spent: set[int] = set()
        """The network ids of those that have ended here, and not yet on the server."""
        self._counts: Counter[tuple[int, int]] = Counter()

    def begin_run(self) -> None:
        """Commands that are run again get the keys that they got before."""
        self.made.clear()
        self._counts.clear()

    def next_key(self, tick: int, kind: int) -> SpawnKey:
        key = SpawnKey(tick, kind, self._counts[tick, kind] % 256)
        self._counts[tick, kind] += 1
        self.made.add(key)
        return key
