"""What one audience has yet to learn."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from net.limits import HISTORY_TICKS
from net.records import join


@dataclass(slots=True, eq=False, repr=False)
class Entry:
    """One component's place in a journal. With no `pack`, its header is a whole record: a removal."""

    journal: "Journal"
    header: bytes
    value: Any = None
    pack: Callable[[Any], bytes] | None = None
    live: bool = False
    """The value goes on changing unmarked, so it is encoded anew for each tick on which it is sent."""
    followed: bool = False
    """Its changes are sent."""
    watched: bool = False
    """A change means more than a new record."""
    tick: int = -1
    """When it last changed."""
    record: bytes = b""
    queued: bool = False
    """It has changed since, and waits to be written."""
    older: "Entry | None" = None
    newer: "Entry | None" = None

    def encode(self) -> bytes:
        return self.header + self.pack(self.value) if self.pack is not None else self.header


class Journal:
    """The newest record of each component, in the order of their ticks.

    A record is encoded once, however many clients it is sent to and however often. Finding
    what changed since a tick costs as much as there is to find, not as much as the world is large.
    """

    __slots__ = ("_joined", "_joined_at", "_newest", "_removals", "latest")

    def __init__(self) -> None:
        self.latest = -1
        """The tick of the newest record."""
        self._newest: Entry | None = None
        """The entries are a chain, in which moving one touches only its neighbours."""
        self._removals: deque[Entry] = deque()
        self._joined_at = -1
        self._joined: dict[int, bytes] = {}

    def write(self, entry: Entry) -> None:
        """Encodes an entry, whose tick must be the newest. A removal is kept while a client may lack it."""
        entry.record, self.latest = entry.encode(), entry.tick
        self.forget(entry)
        if self._newest is not None:
            self._newest.newer = entry
        entry.older, self._newest = self._newest, entry
        if entry.pack is None:
            self._removals.append(entry)
            while self._removals[0].tick < entry.tick - HISTORY_TICKS:
                self.forget(self._removals.popleft())

    def forget(self, entry: Entry) -> None:
        older, newer = entry.older, entry.newer
        if older is not None:
            older.newer = newer
        if newer is not None:
            newer.older = older
        elif entry is self._newest:
            self._newest = older
        entry.older = entry.newer = None

    def since(self, baseline: int, now: int) -> bytes:
        """The records after tick `baseline`. Call it only once all of tick `now` is written."""
        if now != self._joined_at:
            self._joined_at, self._joined = now, {}
        elif baseline in self._joined:
            return self._joined[baseline]
        joined = self._joined[baseline] = join(self._records_after(baseline, removals=True))
        return joined

    def whole(self) -> bytes:
        """The records of all that exists."""
        return b"".join(self._records_after(-2, removals=False))

    def _records_after(self, tick: int, *, removals: bool) -> list[bytes]:
        records, entry = [], self._newest
        while entry is not None and entry.tick > tick:
            if removals or entry.pack is not None:
                records.append(entry.encode() if entry.live else entry.record)
            entry = entry.older
        records.reverse()
        return records
