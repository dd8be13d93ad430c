"""A client's estimate of the server's clock and of the link between them."""

from collections import deque

from net.limits import TICK_HZ

_WINDOW_SECONDS = 1.5
_SLEW_A_SECOND = 1.5  # The share of the error that is taken out in a second,
_SLEW_LIMIT = 0.1  # but the clock runs at most this much faster or slower.
_FIRST_TRIP_SECONDS = 0.35  # A longer one is more likely a hold-up than the distance.
_SETTLING_SECONDS = 1.5  # Until then the first estimates may be far out, and nothing is smooth yet.
_SETTLING_JUMP_TICKS = 3
_JUMP_TICKS = 45
_LONGEST_DELAY_TICKS = 30


class SharedClock:
    """Tells the server's time in ticks. It slews towards each new estimate and never runs backwards."""

    def __init__(self, tick: int, sent: float, now: float, snapshot_ticks: int = 1) -> None:
        """Starts from the first answer: made at `tick`, to a question `sent` at that local time."""
        sent = max(sent, now - _FIRST_TRIP_SECONDS)
        self._snapshot_ticks = snapshot_ticks
        self.round_trip = now - sent
        self.jitter = 0.0
        self._best: deque[tuple[float, float, float]] = deque()
        self.answered(tick, sent, now)
        self._read_at, self._settled_at, self._snapshots = now, now + _SETTLING_SECONDS, 0
        self.present = now * TICK_HZ + self._best[0][2]
        self._lateness = self.present - tick
        self._scatter = 0.5
        self.delay = self._wanted_delay()
        """How many ticks behind the present remote things must be shown, to have a snapshot on each side."""
        self.error = 0.0
        """By how many ticks the clock is still behind its estimate."""

    @property
    def link_round_trip(self) -> float:
        """Without the usual waits for a tick and for a frame. A hiccup does not raise it."""
        return max(0.0, min(self.round_trip - 1.5 / TICK_HZ, self._best[0][1]))

    def answered(self, tick: int, sent: float, now: float) -> None:
        """Takes in one round trip. The quickest recent one is the least disturbed, so it sets the clock."""
        trip = now - sent
        self.jitter += (abs(trip - self.round_trip) - self.jitter) * 0.1
        self.round_trip += (trip - self.round_trip) * 0.1
        # The question waited for up to a tick in the server's socket, which is no part of the way back.
        # Half a tick more puts frames that keep the server's pace in mid-tick, not on a tick's edge.
        offset = tick + 0.5 + max(0.0, trip * TICK_HZ - 1) / 2 - now * TICK_HZ
        best = self._best
        while best and best[-1][1] >= trip:
            best.pop()
        best.append((now, trip, offset))
        while best[0][0] < now - _WINDOW_SECONDS:
            best.popleft()

    def arrived(self, tick: int) -> None:
        """Takes in how late a snapshot came."""
        lateness = min(self.present - tick, _LONGEST_DELAY_TICKS)
        self._snapshots += 1
        self._scatter += (abs(lateness - self._lateness) - self._scatter) * 0.05
        self._lateness += (lateness - self._lateness) * max(0.05, 1 / self._snapshots)

    def advance(self, now: float) -> None:
        seconds, self._read_at = max(0.0, now - self._read_at), max(now, self._read_at)
        ticks = seconds * TICK_HZ
        self.present += ticks
        self.error = self._read_at * TICK_HZ + self._best[0][2] - self.present
        settling = now < self._settled_at
        if abs(self.error) > (
            _SETTLING_JUMP_TICKS if settling else _JUMP_TICKS
        ):  # Leap ahead, or stand still.
            self.present += max(self.error, -ticks)
        else:
            self.present += towards(self.error, seconds)
        self.delay += towards(self._wanted_delay() - self.delay, seconds)

    def _wanted_delay(self) -> float:
        wanted = max(0.0, self._lateness) + 2.5 * self._scatter + 1.25 * self._snapshot_ticks
        return min(wanted, _LONGEST_DELAY_TICKS)


def towards(error: float, seconds: float) -> float:
    """How many ticks of an error a clock may take out in that time without anyone noticing."""
    limit = seconds * TICK_HZ * _SLEW_LIMIT
    return max(-limit, min(limit, error * min(1.0, seconds * _SLEW_A_SECOND)))
