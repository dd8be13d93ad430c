"""With a real PulseAudio."""

from contextlib import closing

import numpy as np
import pytest

from systems.audio import devices
from systems.audio.mixer import RATE_HZ, Bus, Clip, Mixer, Track
from tests.pulse import Pulse
from tests.waiting import eventually


@pytest.fixture
def pulse(monkeypatch):
    monkeypatch.setattr(devices, "BACKENDS", ("PULSEAUDIO",))
    monkeypatch.setattr(devices, "RETRY_SECONDS", 0.1)
    monkeypatch.setattr(devices, "STALL_SECONDS", 0.3)
    with Pulse("room", channels=6) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def loudest_speaker(pulse):
    recording = pulse.record("room")
    eventually(lambda: (recording() > 0.1).sum() > 1000)
    return recording().std(axis=0).argmax()


def test_the_left_is_the_front_left_of_six_speakers_and_sound_returns_with_its_device(pulse):
    mixer, hum = (
        Mixer(),
        Track(Clip(np.sin(np.linspace(0, np.pi * 2, 101), dtype="f"), RATE_HZ), Bus(), repeats=True),
    )
    hum.pan = -1
    mixer.sources.append(hum)
    with closing(devices.Speakers(mixer)) as speakers:
        speakers.start()
        assert loudest_speaker(pulse) == 0
        pulse.kill_server()
        eventually(lambda: speakers.failed)
        pulse.start_server()
        assert loudest_speaker(pulse) == 0


def opens(name):
    with closing(devices.Microphone(name, lambda samples: None)) as microphone:
        microphone.start()
        eventually(lambda: microphone.working or microphone.failed)
        return microphone.working


def test_what_the_speakers_play_is_taken_for_a_microphone_only_if_it_is_chosen(pulse):
    assert not opens("") and not opens("A headset that is unplugged")
    assert opens("Monitor of room")
    pulse.control("load-module", "module-null-source", "source_name=headset")
    assert opens("")
