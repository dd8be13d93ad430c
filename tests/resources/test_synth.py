import numpy as np
import pytest

import resources
from resources import synth


def test_every_shipped_sound_is_clean():
    files = sorted(resources.ROOT.glob("*/sounds/*.*"))
    found = {str(file.relative_to(resources.ROOT)): synth.flaws(synth.read(file)) for file in files}
    assert files
    assert {name: flaws for name, flaws in found.items() if flaws} == {}


STRUCK = synth.sine(220, 0.3) * synth.decay(0.3, 0.1)
CUT_AT_A_CREST = synth.sine(100, 0.1025) / 2


@pytest.mark.parametrize(
    ("wave", "flaw"),
    [
        (STRUCK * 0.001, "silent"),
        (np.clip(STRUCK * 3, -1, 1), "clips"),
        (STRUCK / 2 + 0.1, "offset"),
        (CUT_AT_A_CREST, "ends or repeats"),
        (synth.mix(CUT_AT_A_CREST, np.zeros(9000)), "cut off"),
    ],
)
def test_the_check_hears_each_kind_of_flaw(wave, flaw):
    assert [flaw in found for found in synth.flaws(wave)] == [True]


def test_writing_mends_a_loud_offset_wave_that_stops_short(tmp_path):
    synth.write(tmp_path / "a.wav", CUT_AT_A_CREST * 9 + 2, peak=0.5)
    written = synth.read(tmp_path / "a.wav")
    assert synth.flaws(written) == []
    assert np.abs(written).max() == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize("name", ["a.wav", "a.ogg"])
def test_a_wrapped_tune_repeats_without_a_click_and_is_remade_the_same(tmp_path, name):
    tune = synth.sequence([(0.1, synth.bell(300, 0.5)), (0.8, synth.reverb(synth.pluck(203, 1)))])
    made = set()
    for _ in range(2):
        synth.write(tmp_path / name, synth.wrap(tune, 1), loop=True, rate_hz=synth.MUSIC_RATE_HZ)
        made.add((tmp_path / name).read_bytes())
    written = synth.read(tmp_path / name)
    assert len(made) == 1
    assert len(written) == synth.MUSIC_RATE_HZ
    assert synth.flaws(written) == []


@pytest.mark.parametrize("oscillator", [synth.sine, synth.saw, synth.square, synth.triangle, synth.pluck])
@pytest.mark.parametrize(("name", "hz"), [("A4", 440), ("C#5", 554), ("Bb2", 117)])
def test_oscillators_play_the_note_asked_for(oscillator, name, hz):
    spectrum = np.abs(np.fft.rfft(oscillator(synth.note(name), 1)))
    assert spectrum.argmax() == pytest.approx(hz, abs=1)
