import numpy as np
import pytest

from systems.audio.mixer import LOUDEST, RATE_HZ, Bus, Clip, Mixer, Track

TONE = Clip(0.9 * np.sin(np.linspace(0, 400 * np.pi, RATE_HZ + 1, dtype=np.float32)), RATE_HZ)


def left(mixer, seconds):
    return np.frombuffer(mixer.render(round(seconds * RATE_HZ)), np.float32)[::2]


def test_a_sum_that_would_clip_is_turned_down_with_its_shape_and_comes_up_again():
    mixer = Mixer()
    mixer.sources += [Track(TONE, Bus(), repeats=True) for _ in range(4)]
    loud = left(mixer, 0.2)
    assert np.abs(loud).max() == pytest.approx(LOUDEST, abs=0.001)
    assert np.corrcoef(loud, TONE.samples[: len(loud)])[0, 1] > 0.999
    del mixer.sources[1:]
    left(mixer, 0.5)
    assert np.abs(left(mixer, 0.1)).max() == pytest.approx(0.9 * np.sqrt(0.5), abs=0.001)
