"""What one audience has yet to learn."""

from collections import deque
from collections.abc import Callable, Hashable

from net.limits import HISTORY_TICKS


class Journal:
    """The newest record under each key, in the order of their ticks.

    A record is encoded once, however many clients it is sent to and however often. Finding
    what changed since a tick costs as much as there is to find, not as much as the world is large.
    """

    def __init__(self) -> None:
        self.latest = -1
        """The tick of the newest record."""
        self._entries: dict[Hashable, tuple[int, bytes | Callable[[], bytes], bool]] = {}
        self._graves: deque[tuple[int, Hashable]] = deque()
        self._joined_at = -1
        self._joined: dict[int, bytes] = {}

    def write(self, key: Hashable, tick: int, record: bytes | Callable[[], bytes]) -> None:
        """A record given as a function is encoded anew for each tick on which it is sent."""
        self._entries.pop(key, None)
        self._entries[key] = (tick, record, True)
        self.latest = tick

    def bury(self, key: Hashable, tick: int, record: bytes) -> None:
        """Writes a removal. It is kept for as long as a client may be behind."""
        self.forget(key)
        self._entries[key] = (tick, record, False)
        self.latest = tick
        self._graves.append((tick, key))
        while self._graves[0][0] < tick - HISTORY_TICKS:
            buried, old = self._graves.popleft()
            entry = self._entries.get(old)
            if entry and entry[0] == buried and not entry[2]:
                del self._entries[old]

    def forget(self, key: Hashable) -> None:
        self._entries.pop(key, None)

    def since(self, baseline: int, now: int) -> bytes:
        """The records after tick `baseline`. Call it only once all of tick `now` is written."""
        if now != self._joined_at:
            self._joined_at, self._joined = now, {}
        elif baseline in self._joined:
            return self._joined[baseline]
        records = []
        for tick, record, _ in reversed(self._entries.values()):
            if tick <= baseline:
                break
            records.append(record if isinstance(record, bytes) else record())
        records.reverse()
        joined = self._joined[baseline] = b"".join(records)
        return joined

    def whole(self) -> bytes:
        """The records of all that exists."""
        living = (record for _, record, alive in self._entries.values() if alive)
        return b"".join(record if isinstance(record, bytes) else record() for record in living)
