"""Real windows on a real PulseAudio. Speech played into the sink `mouth` is what a microphone hears."""

import numpy as np
import pytest
import soundfile

import resources
from resources import synth
from tests.pulse import RATE_HZ, Pulse
from tests.speech import SENTENCES, find, spoken
from tests.windows import Desktop, until

SPEECH_ONLY = 'music = 0\neffects = 0\nmicrophone = "Monitor of mouth"\n'


@pytest.fixture
def pulse():
    with Pulse("speakers", "mouth") as server:
        yield server


@pytest.fixture
def desktop(tmp_path, pulse):
    with Desktop(tmp_path, painted=False) as desktop:
        desktop.environment |= pulse.environment
        yield desktop


def launch(desktop, home, settings, *arguments):
    (desktop.folder / home).mkdir()
    (desktop.folder / home / "settings.toml").write_text(settings)
    return desktop.launch(*arguments, "--window", "640x360", home=home)


def test_held_speech_comes_out_of_the_other_window_until_it_is_muted(desktop, pulse, tmp_path):
    speech = spoken(SENTENCES[1])[: 3 * RATE_HZ // 2]
    soundfile.write(file := tmp_path / "speech.wav", speech, RATE_HZ)
    _, host = desktop.serve("--players", 3)
    ann = launch(desktop, "ann", SPEECH_ONLY, "client", "--host", host, "--name", "Ann", "--mute")
    bob = launch(desktop, "bob", SPEECH_ONLY, "client", "--host", host, "--name", "Bob")
    for window in (ann, bob):
        window.wait_for("Here so far: ")

    def bob_hears():
        recording = pulse.record("speakers")
        until(lambda: len(recording()))
        pulse.play("mouth", file).wait()
        length = len(recording())
        until(lambda: len(recording()) > length + RATE_HZ // 3)
        return recording()[:, 0]

    ann.key("Return")
    ann.type("v\n")
    bob.wait_for("Ann: ")
    assert pulse.microphones_open() == 0

    ann.hold("v")
    ann.wait_for("Talking")
    assert pulse.microphones_open() == 1
    until(lambda: find(speech, bob_hears())[1] > 0.8)  # A busy machine may chop up one try.
    bob.key("Escape")  # Ann's window loses the keyboard, and with it the key.
    ann.wait_for("Microphone on")
    ann.release("v")

    bob.press("Voices")
    bob.press("Mute")
    bob.wait_for("Muted")
    ann.hold("v")
    ann.wait_for("Talking")
    assert not bob_hears().any()
    ann.release("v")
    ann.key("Escape")
    ann.press("Leave game")
    until(lambda: pulse.microphones_open() == 0)
    assert ann.errors == bob.errors == ""


def strongest_hz(wave, rate_hz):
    return np.abs(np.fft.rfft(wave * np.hanning(len(wave)), rate_hz)).argmax()


def test_an_engine_rises_in_pitch_and_no_microphone_costs_one_line(desktop, pulse):
    own_hz = strongest_hz(synth.read(resources.path("race", "sounds", "engine.wav")), synth.RATE_HZ)
    _, host = desktop.serve("--game", "race", "--mode", "trial", "--players", 1)
    window, recording = (
        launch(desktop, "ann", "music = 0", "client", "--host", host),
        pulse.record("speakers"),
    )

    def pitch():
        latest = recording()[-RATE_HZ // 4 :, 0]
        return strongest_hz(latest, RATE_HZ) / own_hz if latest.any() else 0

    until(lambda: pitch() == pytest.approx(0.78, abs=0.03))
    assert len(pulse.control("list", "short", "sink-inputs").splitlines()) == 1  # pyglet has opened none.
    window.hold("Up")
    until(lambda: 1.1 < pitch() < 1.5)
    until(lambda: 1.6 < pitch() < 2.2)

    pulse.kill_server()
    window.hold("v")  # A tap can begin and end between two frames, and then asks for no microphone.
    window.wait_for("No microphone answers")
    assert window.errors == ""
