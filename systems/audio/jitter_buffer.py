"""Turns one talker's frames, which come late, out of order or not at all, into steady sound.

Its only clock is the count of samples that have been read. A frame's transit is the time of its arrival less
that of its serial number, and the delay is the same for its playing: a frame is in time if its transit is no
more than the delay. The delay follows the longest recent transits, and changes in pauses where it can.
"""

from collections import deque

import numpy as np

from net.datagrams import widen
from systems.audio.mixer import BLOCK_FRAMES, RATE_HZ, Samples
from systems.audio.opus import FRAME_SAMPLES, Decoder

REMEMBERED_FRAMES = 200
SETTLING_FRAMES = 25
"""Until so many have come, it expects more jitter than it has seen."""
IN_TIME_SHARE, RECOVERABLE_SHARE = 0.99, 0.8
PATIENCE_FRAMES = 10
HELD_FRAMES = 50
LOSSY_SAMPLES = 20 * RATE_HZ
FAR_BEHIND_SAMPLES = RATE_HZ // 10
QUIET_POWER = 10 ** (-45 / 10)
_PAUSE = np.zeros(BLOCK_FRAMES, np.float32)


class JitterBuffer:
    """One thread reads. Any other may put."""

    def __init__(self) -> None:
        self.talking = False
        self._decoder = Decoder()
        self._inbox: deque[tuple[int, bytes]] = deque(maxlen=HELD_FRAMES)
        self._frames: dict[int, bytes] = {}
        self._transits: deque[int] = deque(maxlen=REMEMBERED_FRAMES)
        self._decoded = _PAUSE[:0]
        self._clock = self._next = self._wanted_delay = 0
        self._concealed = 0
        """Frames made up while nothing had come. Whether those were lost or late shows afterwards."""
        self._lost_at = -LOSSY_SAMPLES
        self._quiet = True

    def put(self, serial: int, frame: bytes) -> None:
        self._inbox.append((serial, frame))

    def read(self, count: int) -> Samples | None:
        """None while the talker is silent."""
        while self._inbox:
            self._file(*self._inbox.popleft())
        samples = None
        if self.talking or len(self._decoded):
            while len(self._decoded) < count:
                more = self._produce() if self.talking else _PAUSE
                self._decoded = np.concatenate([self._decoded, more]) if len(self._decoded) else more
            samples, self._decoded = self._decoded[:count], self._decoded[count:]
        self._clock += count
        return samples

    def _file(self, serial: int, frame: bytes) -> None:
        number = widen(serial, self._next)
        afresh = not self._transits or not -HELD_FRAMES < number - self._next < HELD_FRAMES
        if afresh or (not self.talking and number >= self._next):
            if not frame:
                return
            self._begin(number)
        if self.talking:
            self._transits.append(self._clock - number * FRAME_SAMPLES)
            self._plan()
        if number >= self._next:
            self._frames[number] = frame

    def _begin(self, number: int) -> None:
        """What it knows of the jitter holds on, even if the talker's count has stood still meanwhile."""
        self.talking, self._quiet, self._next, self._concealed, self._frames = True, True, number, 0, {}
        transit, known = self._clock - number * FRAME_SAMPLES, sorted(self._transits)
        if known and not known[0] - FRAME_SAMPLES <= transit <= known[-1] + FRAME_SAMPLES:
            shift = transit - known[len(known) // 2]
            self._transits.extend([self._transits.popleft() + shift for _ in known])

    def _plan(self) -> None:
        known = sorted(self._transits)
        self._wanted_delay = known[int(IN_TIME_SHARE * (len(known) - 1))]
        self._wanted_delay += BLOCK_FRAMES * (len(known) < SETTLING_FRAMES)
        if self._clock - self._lost_at < LOSSY_SAMPLES:
            # A lost frame can be recovered only if the one after it has come.
            recoverable = known[int(RECOVERABLE_SHARE * len(known))] + FRAME_SAMPLES
            self._wanted_delay = max(self._wanted_delay, recoverable)

    def _produce(self) -> Samples:
        frames = self._frames
        while frames and self._concealed and self._next not in frames:
            self._next, self._concealed, self._lost_at = self._next + 1, self._concealed - 1, self._clock
        if not frames:
            self._concealed += 1
            self.talking = self._concealed < PATIENCE_FRAMES
            return self._decoder.conceal()
        self._concealed = 0
        spare = self._clock - self._next * FRAME_SAMPLES - self._wanted_delay
        if spare < 0 and self._quiet:
            return _PAUSE
        if spare < 0 and self._next not in frames:
            return self._decoder.conceal()
        samples = self._decode_next()
        self._quiet = float(samples @ samples) < QUIET_POWER * len(samples)
        if spare > FAR_BEHIND_SAMPLES and self._next in frames:
            return samples[:0]
        return samples[:BLOCK_FRAMES] if self._quiet and spare >= BLOCK_FRAMES else samples

    def _decode_next(self) -> Samples:
        frame = self._frames.pop(self._next, None)
        self._next += 1
        if frame:
            return self._decoder.decode(frame)
        if frame is None:
            self._lost_at, following = self._clock, self._frames.get(self._next)
            return self._decoder.recover(following) if following else self._decoder.conceal()
        self.talking = bool(self._frames)  # The talker has stopped, and may have begun again.
        self._next = min(self._frames, default=self._next)
        return _PAUSE
