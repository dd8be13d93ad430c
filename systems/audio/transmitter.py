"""From a microphone's samples to frames of Opus: echo and noise out, the level evened, and the gate."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from systems.audio.cleaner import Cleaner
from systems.audio.mixer import Samples, within
from systems.audio.opus import FRAME_SAMPLES, Encoder

METER_DB = 60
KEY_TAIL_FRAMES = 6
"""People let go of the key on their last syllable, which is still on its way."""
VOICE_TAIL_FRAMES = 25
_TRIM_FRAMES = 50
_MOST_PLAYED_BLOCKS = 100


def level_of(samples: Samples) -> float:
    """From 0, at -60 dB, to 1 at full scale."""
    return within(1 + 10 * math.log10(float(samples @ samples) / len(samples) + 1e-12) / METER_DB, 0, 1)


class EchoReference:
    """What the speakers were given, in step with what the microphone takes, and so ahead of its echo."""

    def __init__(self) -> None:
        self._blocks: deque[Samples] = deque(maxlen=_MOST_PLAYED_BLOCKS)
        self._rest = np.zeros(0, np.float32)
        self._spares: list[int] = []

    def note(self, block: Samples) -> None:
        """A mixer's tap."""
        self._blocks.append((block.real + block.imag) / 2)

    def take(self, count: int) -> Samples:
        played = np.concatenate([self._rest, *(self._blocks.popleft() for _ in range(len(self._blocks)))])
        if len(played) < count:
            played = np.pad(played, (0, count - len(played)))
        self._rest = played[count:]
        self._spares.append(len(self._rest))
        if len(self._spares) == _TRIM_FRAMES:  # What was never needed for a second only makes it late.
            if (spare := min(self._spares)) > count:
                self._rest = self._rest[spare:]
            self._spares.clear()
        return played[:count]


class Transmitter:
    """One thread feeds it. `send` gets a serial number and a frame, and an empty one after the last."""

    def __init__(self, send: Callable[[int, bytes], None], serial: int = 0) -> None:
        self.send, self.reference = send, EchoReference()
        self.pressed = False
        self.threshold: float | None = None
        """With one, any sound above this level opens the gate as the key does."""
        self.level = 0.0
        """With echo and noise taken out, but before the gain that would lift a murmur over the threshold."""
        self.sending = False
        self._encoder = Encoder()
        self._cleaner = Cleaner()
        self._waiting = np.zeros(0, np.float32)
        self._serial, self._tail = serial, 0

    def feed(self, samples: Samples) -> None:
        self._waiting = np.concatenate([self._waiting, np.nan_to_num(samples).clip(-1, 1)])
        while len(self._waiting) >= FRAME_SAMPLES:
            frame, self._waiting = self._waiting[:FRAME_SAMPLES], self._waiting[FRAME_SAMPLES:]
            self._pass_on(self._cleaner.clean(frame, self.reference.take(FRAME_SAMPLES)))

    def _pass_on(self, frame: Samples) -> None:
        self._serial += 1
        self.level, threshold = level_of(frame / self._cleaner.gain), self.threshold
        if self.pressed:
            self._tail = KEY_TAIL_FRAMES
        elif threshold is not None and self.level > threshold:
            self._tail = VOICE_TAIL_FRAMES
        else:
            self._tail = max(0, min(self._tail - 1, KEY_TAIL_FRAMES if threshold is None else self._tail))
        if self._tail or self.sending:
            self.sending = bool(self._tail)
            self.send(self._serial, self._encoder.encode(frame) if self.sending else b"")
