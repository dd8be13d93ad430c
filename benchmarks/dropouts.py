"""Gaps in the sound while the heaviest scenes run, as a real PulseAudio records them.

The game's sounds are mixed too faintly to hear, beside a steady tone. A gap is where the tone jumps.
"""

import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.figure import Figure
from tests.pulse import Pulse

SECONDS = 20
TONE_HZ = 200


def count_gaps(wave: np.ndarray, rate_hz: int) -> int:
    """In a pure tone each sample follows from the two before it."""
    foreseen = 2 * math.cos(math.tau * TONE_HZ / rate_hz) * wave[1:-1] - wave[:-2]
    jumps = np.flatnonzero(np.abs(wave[2:] - foreseen) > 0.002)
    return int((np.diff(jumps, prepend=-rate_hz) > rate_hz // 20).sum())


def film(pulse: Pulse, seconds: float) -> Iterator[tuple[str, int]]:
    from benchmarks.frame_rig import Projector, quiet_window
    from benchmarks.frames import frenzy
    from benchmarks.race_frames import pack
    from systems.audio.mixer import RATE_HZ, Bus, Clip, Track
    from systems.view import sound

    tone = 0.5 * np.sin(np.linspace(0, math.tau, RATE_HZ // TONE_HZ + 1), dtype=np.float32)
    sound.mixer().sources.append(Track(Clip(tone, RATE_HZ), Bus(), repeats=True))
    for title, scene in {
        "Fruit Ninjas' frenzy": frenzy,
        "NetRace in split screen": lambda: pack(True),
    }.items():
        with quiet_window() as window, scene() as shot:
            projector, recording, end = Projector(window, shot, None), None, math.inf
            while time.perf_counter() < end:
                projector.update(shot.backstage())
                projector.draw()
                window.flip()
                if recording is None:
                    recording, end = pulse.record("speakers"), time.perf_counter() + seconds
            wave = recording()[:, 0]
            assert len(wave) > 0.9 * seconds * RATE_HZ and wave.std() > 0.1, "the tone was not heard"
            yield title, count_gaps(wave, RATE_HZ)
            projector.close()


def measure() -> Iterator[Figure]:
    # In a process of its own, since a mixer keeps the device that it first opened.
    command = [sys.executable, "-m", "benchmarks.dropouts"]
    for line in subprocess.check_output(command, text=True).splitlines():
        gaps, title = line.split(" ", 1)
        yield Figure(f"{title}: gaps in {SECONDS} s of sound", int(gaps), at_most=0)


if __name__ == "__main__":
    with Pulse("speakers") as server:
        os.environ |= server.environment
        for name, found in film(server, SECONDS):
            print(found, name)
