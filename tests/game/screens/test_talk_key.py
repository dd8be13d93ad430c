"""When the microphone sends, with no window and no device."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from arcade import key

from game.client.voice_line import VoiceLine
from game.screens import voice as voice_chat
from game.settings import Settings
from systems.audio.mixer import RATE_HZ, Mixer
from systems.view import sound


@pytest.fixture
def voice(monkeypatch):
    """With V held."""
    mixer, microphone = Mixer(), Mock(working=True, failed=False, dead_seconds=0)
    monkeypatch.setattr(sound, "mixer", lambda: mixer)
    monkeypatch.setattr(sound, "duck", Mock())
    monkeypatch.setattr(voice_chat, "Microphone", Mock(return_value=microphone))
    voice = voice_chat.VoiceChat(Mock())
    voice.join(VoiceLine(), Mock(uses_key=lambda symbol: False))
    voice.update(0)
    voice.press(key.V)
    speak(voice)
    return voice


def speak(voice):
    voice.update(0.2)
    voice_chat.Microphone.call_args.args[1](np.zeros(RATE_HZ // 5, np.float32))
    voice.update(1)


def test_the_music_steps_back_while_the_player_talks(voice):
    sound.duck.assert_called_with(voice_chat.DUCKED_SHARE)
    voice.release(key.V)
    speak(voice)
    sound.duck.assert_called_with(1)


def test_a_key_that_is_rebound_while_it_is_held_stops_sending(voice):
    assert voice.sending
    voice.obey(replace(Settings(), talk_key="B"), muted=False)
    voice.release(key.V)
    speak(voice)
    assert not voice.sending
