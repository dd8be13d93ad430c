"""Takes echo and noise out of a microphone's sound and evens its level, with WebRTC's audio processing.

Its echo canceller takes some seconds of sound to learn that a headset has no echo, and until then it chops up
whatever is said over music. So for that long it only learns, unless an echo is found.
"""

from collections import deque

import numpy as np
from pywebrtc_audio import AudioProcessor

from systems.audio.mixer import RATE_HZ, Samples

MOST_GAIN_DB = 18
LEARNING_FRAMES = 600
AUDIBLE_POWER = 1e-5
SEARCH_FRAMES, SEARCH_EVERY_FRAMES, SEARCH_STEP = 50, 5, 8
LONGEST_ECHO_SECONDS = 0.4
ECHO_PROMINENCE = 9
"""In standard deviations. Chance gives about 4."""


def _processor() -> AudioProcessor:
    return AudioProcessor(
        RATE_HZ,
        echo_cancellation=True,
        noise_suppression=True,
        auto_gain_control=True,
        agc_max_gain_db=MOST_GAIN_DB,
    )


def has_echo(taken: Samples, played: Samples) -> bool:
    """Whether the one holds the other at some delay, with all frequencies counting alike."""
    fade, size = np.hanning(len(taken)), 2 * len(taken)
    cross = np.fft.rfft(taken * fade, size) * np.fft.rfft(played * fade, size).conj()
    likeness = np.fft.irfft(cross / (np.abs(cross) + 1e-9))
    likeness = likeness[: min(len(taken) // 2, round(LONGEST_ECHO_SECONDS * RATE_HZ / SEARCH_STEP))]
    return bool(np.abs(likeness).max() > ECHO_PROMINENCE * likeness.std() > 0)


class Cleaner:
    def __init__(self) -> None:
        self._canceller = _processor()
        self._in_use = _processor()
        """At first one that is told of nothing played: it has the same delay, and cancels nothing."""
        self._recent: deque[tuple[Samples, Samples]] = deque(maxlen=SEARCH_FRAMES)
        self._learnt_frames = 0

    @property
    def gain(self) -> float:
        """What the last frame was multiplied by."""
        return float(10 ** (self._in_use.gain_db / 20))

    def clean(self, taken: Samples, played: Samples) -> Samples:
        """A frame from the microphone, and as much of what the speakers were given."""
        cleaned: Samples = self._canceller.process(taken, played)
        if self._in_use is not self._canceller:
            self._search(taken, played)
        if self._in_use is not self._canceller:
            cleaned = self._in_use.process(taken, played * 0)
        return cleaned

    def _search(self, taken: Samples, played: Samples) -> None:
        self._recent.append((taken.reshape(-1, SEARCH_STEP).sum(1), played.reshape(-1, SEARCH_STEP).sum(1)))
        if float(played @ played) < AUDIBLE_POWER * len(played):
            return
        self._learnt_frames += 1
        if self._learnt_frames % SEARCH_EVERY_FRAMES == 0:
            all_taken, all_played = map(np.concatenate, zip(*self._recent, strict=True))
            if self._learnt_frames >= LEARNING_FRAMES or has_echo(all_taken, all_played):
                self._in_use = self._canceller
