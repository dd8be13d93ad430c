import sys

import numpy as np
import pytest
import soundfile

from game.client.bot_voice import Recorder, read_speech
from game.client.voice_line import VoiceLine
from game.commands import bot
from game.errors import Failure
from systems.audio.mixer import RATE_HZ
from tests.speech import SENTENCES, spoken
from tests.waiting import eventually


def test_one_bot_records_what_another_says_over_and_over(processes, tmp_path):
    soundfile.write(tmp_path / "said.wav", spoken(SENTENCES[0])[: RATE_HZ // 2 : 2], RATE_HZ // 2)
    server = processes.serve("--players", 3)
    processes.start("bot", "--host", server.host, "--say", "said.wav")
    listener = processes.start("bot", "--host", server.host, "--listen", "heard.wav")
    draft = tmp_path / "heard.wav.part"
    eventually(lambda: draft.exists() and sum(map(bool, draft.read_bytes())) > 2 * RATE_HZ)
    listener.terminate()
    assert processes.finish(listener).returncode == 0
    heard, rate_hz = soundfile.read(tmp_path / "heard.wav")
    assert rate_hz == RATE_HZ and len(heard) > RATE_HZ and heard.std() > 0.02 and not draft.exists()


def test_files_that_cannot_be_used_are_named(tmp_path):
    with pytest.raises(Failure, match=r"cannot say .*nothing.wav: no such file"):
        read_speech(tmp_path / "nothing.wav")
    for path, cause in ((tmp_path, "it is not a file"), (tmp_path / "no" / "a.wav", "No such file")):
        with pytest.raises(Failure, match=f"cannot write .*: {cause}"):
            Recorder(VoiceLine(), path)


def test_a_long_file_is_refused_before_it_fills_the_memory(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(601 * 1000), 1000)
    with pytest.raises(Failure, match="longer than 10 minutes"):
        read_speech(tmp_path / "long.wav")


def test_a_library_that_does_not_load_costs_one_line(tmp_path, monkeypatch):
    monkeypatch.delattr("game.client.bot_voice")
    monkeypatch.delitem(sys.modules, "game.client.bot_voice")
    monkeypatch.setitem(sys.modules, "soundfile", None)
    with (
        pytest.raises(Failure, match=r"cannot work on this computer.*soundfile"),
        bot._voices([], tmp_path, None),
    ):
        pass


def test_silence_is_recorded_and_a_bot_that_never_got_in_leaves_an_older_file(tmp_path):
    for seconds, keep in ((2, True), (1, False)):
        recorder = Recorder(VoiceLine(), tmp_path / "a.wav")
        recorder.update(5)
        recorder.update(5 + seconds)
        recorder.close(keep)
    assert [soundfile.info(file).duration for file in tmp_path.iterdir()] == [2]
