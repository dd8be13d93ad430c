"""Runs on whichever audio driver the machine has, which may be the silent one."""

import itertools
import runpy
import shutil
import wave
from pathlib import Path

import pytest

import resources
from systems.view import own_files, sound, sound_file
from tests.bad_sounds import BAD_SOUNDS

FAINT = 1e-4


@pytest.fixture(autouse=True)
def fresh(monkeypatch):
    monkeypatch.setattr(sound, "perf_counter", itertools.count(0, 0.02).__next__)
    monkeypatch.setattr(sound, "_last_played", {})
    monkeypatch.setattr(sound, "_loops", [])
    sound._voices.cache_clear()
    sound.set_volumes(master=FAINT)
    yield
    sound.music(None)
    sound.stop_loops()
    pass_time(2)
    for voice in sound._voices():
        voice.delete()
    sound._voices.cache_clear()


def pass_time(seconds):
    for loop in list(sound._loops):
        loop._fade(seconds)


def heard():
    return [voice for voice in sound._voices() if voice.playing and voice.volume]


def test_a_sound_is_played_as_asked_under_the_players_volume():
    sound.set_volumes(master=FAINT, effects=0.5)
    sound.preload("fruit")
    sound.play("fruit/gong", volume=0.4, pitch=1.5, pan=-1)
    (voice,) = heard()
    assert (voice.volume, voice.pitch) == pytest.approx((0.2 * FAINT * sound.HEADROOM, 1.5))
    assert voice.position[0] < 0
    assert voice.source.duration > 2


def test_a_flood_of_sounds_shares_the_voices_and_a_double_plays_once():
    sound.play("fruit/gong")
    sound.play("fruit/gong")
    assert len(heard()) == 1
    for _ in range(200):
        sound.play("fruit/gong")
    assert len(heard()) == sound.VOICES


def test_nothing_is_heard_when_muted_or_hushed():
    with sound.hushed():
        sound.play("fruit/gong")
        sound.music("fruit/music")
        sound.Loop("fruit/fuse")
    assert sound._loops == []
    sound.set_volumes(muted=True)
    sound.play("fruit/gong")
    assert heard() == []


def test_music_plays_on_through_a_second_request_and_outlasts_the_loops():
    sound.music("fruit/music")
    sound.Loop("fruit/fuse")
    tune = sound._loops[0]
    sound.music("fruit/music", 0.5)
    sound.stop_loops()
    pass_time(2)
    assert sound._loops == [tune]
    assert tune._voice.volume == pytest.approx(0.5 * FAINT * sound.HEADROOM)


def test_a_loop_starts_again_with_no_gap():
    fuse = sound._load(sound._locate("fruit/fuse"))
    once = bytes(fuse.get_queue_source().get_audio_data(10**7).data)
    endless, played = sound._Endless(fuse), b""
    while len(played) < 2 * len(once):
        played += bytes(endless.get_audio_data(7000).data)
    assert played == once + once


BEEP = resources.path("ui", "sounds", "beep.wav")


@pytest.mark.parametrize(
    "name", ["'sounds/pew.wav'", "Path('sounds/pew.wav')", "HERE / 'sounds' / 'pew.wav'"]
)
def test_a_makers_sound_is_found_beside_their_module_from_any_folder(tmp_path, caplog, name):
    (tmp_path / "sounds").mkdir()
    shutil.copy(BEEP, tmp_path / "sounds" / "pew.wav")
    calls = f"sound.preload('sounds'); sound.play({name}); sound.Loop({name}); sound.music({name})"
    (tmp_path / "tanks.py").write_text(f"{calls}; sound.music({name})")
    runpy.run_path(str(tmp_path / "tanks.py"), {"sound": sound, "Path": Path, "HERE": tmp_path})
    assert len(heard()) == 1
    assert [loop.path for loop in sound._loops] == [tmp_path / "sounds" / "pew.wav"] * 2
    assert caplog.messages == []


def test_a_stereo_sound_at_another_rate_shares_the_voices(tmp_path):
    with wave.open(str(tmp_path / "wide.wav"), "wb") as file:
        file.setparams((2, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes([128]) * 16000)
    sound.preload("ui")
    sound.play(tmp_path / "wide.wav")
    assert [voice.source.duration for voice in heard()] == [1]


@pytest.mark.parametrize("kind", ["missing", *BAD_SOUNDS])
def test_a_missing_or_damaged_file_costs_one_line_and_no_sound(tmp_path, caplog, kind):
    pew = tmp_path / "pew.wav"
    if kind in BAD_SOUNDS:
        BAD_SOUNDS[kind](pew)
    own_files.unshown.clear()
    for _ in range(2):
        sound.preload(pew)
        sound.play(pew)
        sound.music(pew)
        loop = sound.Loop(pew)
        loop.set(0.5, 2)
        loop.stop()
    (line,) = caplog.messages
    assert str(pew) in line and "\n" not in line
    assert (heard(), sound._loops) == ([], [])
    assert ["pew.wav" in line for line in own_files.unshown] == [True]


def test_a_sound_too_long_to_hold_is_refused(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(sound_file, "LARGEST_HELD_BYTES", 10_000)
    sound.play(shutil.copy(resources.path("race", "sounds", "radio_dusk.wav"), tmp_path / "long.wav"))
    assert "MB of samples" in caplog.text and heard() == []


@pytest.mark.parametrize("name", ["pew", "ui/pew", "ui/more/pew", "tanks/pew"])
def test_a_name_that_is_not_shipped_is_logged(caplog, name):
    sound.play(name)
    assert ["pew" in line for line in caplog.messages] == [True]
