"""A clock that all peers share and none owns."""

from net.clock import towards
from net.limits import TICK_HZ

_WEIGHT = 0.2


class MeshClock:
    """It counts ticks and never runs backwards. Two rules, the same on every peer, keep clocks together:
    leap to any time that a pulse proves has already come, and slew towards the others' average.
    """

    def __init__(self, now: float) -> None:
        self.present = 0.0
        self.error = 0.0
        """By how many ticks the others seem to be ahead."""
        self._read_at = now

    def advance(self, now: float) -> None:
        seconds, self._read_at = max(0.0, now - self._read_at), max(now, self._read_at)
        correction = towards(self.error, seconds)
        self.present += seconds * TICK_HZ + correction
        self.error -= correction

    def heard(self, stamp: float) -> None:
        if stamp > self.present:
            self.error = max(0.0, self.error - (stamp - self.present))
            self.present = stamp

    def measured(self, stamp: float, round_trip_seconds: float) -> None:
        """Takes in a stamp that is known to be about half a round trip old."""
        ahead = stamp + round_trip_seconds * TICK_HZ / 2 - self.present
        self.error += (ahead - self.error) * _WEIGHT
