"""Adds up all that is heard, on the device's thread. It knows no device and no clock.

A stereo sample is one complex number: the left is its real part, and the right its imaginary one. That makes
a pan one multiplication, and keeps a block under 500 elements, for which numpy keeps the GIL. Each time that
it let go, the mixer would have to wait for the frame that is being drawn.
"""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 48_000
BLOCK_FRAMES = 480
LOWEST_PITCH, HIGHEST_PITCH = 1 / 16, 16.0
LOUDEST = 0.98
_RECOVERY_SECONDS = 0.5

Samples = NDArray[Any]
"""From -1 to 1: float32 for mono, complex64 for stereo."""

_STEPS = np.arange(BLOCK_FRAMES, dtype=np.float64)
_SILENCE = np.zeros(BLOCK_FRAMES, np.complex64)


@dataclass(frozen=True, slots=True)
class Clip:
    """A sound in memory. Its last sample repeats its first, so that a loop can be read across the seam."""

    samples: Samples
    rate_hz: int

    @property
    def frames(self) -> int:
        return len(self.samples) - 1


@dataclass(slots=True)
class Bus:
    """One of the player's volumes."""

    gain: float = 1.0
    share: float = 1.0
    """Of the gain, for the moment."""


class Source(Protocol):
    """What a mixer plays."""

    ended: bool

    def add_to(self, block: Samples) -> None:
        """Adds its next samples to a stereo block."""

    def skip(self, frames: int) -> None:
        """Lets that much time pass unheard."""


def within(value: float, low: float, high: float) -> float:
    """NaN counts as the low end."""
    return min(value, high) if value >= low else low


def resampled(samples: Samples, places: NDArray[np.float64]) -> Samples:
    """The values at places between the samples."""
    whole = places.astype(np.intp)
    before: Samples = samples[whole]
    return before + (samples[1:][whole] - before) * (places - whole).astype(np.float32)  # type: ignore[no-any-return]


@cache
def _ramp(frames: int) -> Samples:
    return np.linspace(1 / frames, 1, frames, dtype=np.float32)


class Track:
    """Plays a clip. Any thread may set `volume`, `pitch`, `pan` and `stopping`, and no change clicks."""

    def __init__(self, clip: Clip, bus: Bus, *, repeats: bool = False, fade_seconds: float = 0.0) -> None:
        self.clip, self.bus, self.repeats, self._fade_seconds = clip, bus, repeats, fade_seconds
        self.volume, self.pitch, self.pan = 1.0, 1.0, 0.0
        self.stopping = self.ended = False
        self._place = self._level = 0.0
        self._gains: complex | None = None

    @property
    def seconds_left(self) -> float:
        return (self.clip.frames - self._place) / self._step / RATE_HZ

    @property
    def _step(self) -> float:
        return within(self.pitch, LOWEST_PITCH, HIGHEST_PITCH) * self.clip.rate_hz / RATE_HZ

    def add_to(self, block: Samples) -> None:
        frames, before, place, step = len(block), self._gains, self._place, self._step
        self._advance(frames, step)
        after = self._gains
        if not (before or after) or after is None:
            return
        gains: Any = after if before in (None, after) else _ramp(frames) * (after - before) + before
        places = _STEPS[:frames] * step + place
        if places[-1] >= self.clip.frames:
            if self.repeats:
                places %= self.clip.frames
            else:
                inside = places < self.clip.frames - 1
                places, gains = places * inside, np.complex64(1) * gains * inside
        wave = resampled(self.clip.samples, places)
        if wave.dtype.kind == "c":
            block.real += wave.real * gains.real
            block.imag += wave.imag * gains.imag
        else:
            block += wave * gains

    def skip(self, frames: int) -> None:
        self._advance(frames, self._step)

    def _advance(self, frames: int, step: float) -> None:
        goal = 0.0 if self.stopping else within(self.volume, 0.0, 16.0)
        most = frames / RATE_HZ / self._fade_seconds if self._fade_seconds else math.inf
        self._level = within(goal, self._level - most, self._level + most)
        # A quarter turn from the left to the right keeps the power the same.
        self._gains = cmath.rect(
            self._level * self.bus.gain * self.bus.share, (within(self.pan, -1, 1) + 1) * math.pi / 4
        )
        self._place += frames * step
        if self.repeats:
            self._place %= self.clip.frames
        self.ended = self._place >= self.clip.frames or (self.stopping and not self._level)


class Mixer:
    """One thread renders or skips. Any other may add a source."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.tap: Callable[[Samples], None] | None = None
        """Is shown each block that is played."""
        self._gain = 1.0

    def render(self, frames: int) -> bytes:
        """The next frames, as left and right float32 in turn."""
        blocks = []
        for start in range(0, frames, BLOCK_FRAMES):
            block = _SILENCE[: frames - start] * 0
            for source in self._playing():
                source.add_to(block)
            self._limit(block)
            if tap := self.tap:
                tap(block)
            blocks.append(block.tobytes())
        return b"".join(blocks)

    def skip(self, frames: int) -> None:
        for source in self._playing():
            source.skip(frames)

    def _limit(self, block: Samples) -> None:
        """Turns a sum that would clip down at once, and up again slowly."""
        left, right = np.abs(block.real).max(), np.abs(block.imag).max()
        peak, before = float(max(left, right)), self._gain
        if before < 1 or peak > LOUDEST:
            most = LOUDEST / max(peak, LOUDEST)
            self._gain = min(most, before + len(block) / RATE_HZ / _RECOVERY_SECONDS)
            start = min(before, most)
            block *= _ramp(len(block)) * np.float32(self._gain - start) + np.float32(start)

    def _playing(self) -> list[Source]:
        for source in [source for source in self.sources if source.ended]:
            self.sources.remove(source)
        return self.sources.copy()
