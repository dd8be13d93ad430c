"""Listens to what the mixer would give to a device."""

import itertools
import math
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

import resources
from systems.audio import sound_file
from systems.audio.mixer import RATE_HZ, Mixer
from systems.view import own_files, sound
from tests.bad_sounds import BAD_SOUNDS
from tests.waiting import eventually


@pytest.fixture(autouse=True)
def fresh(monkeypatch):
    mixer = Mixer()
    monkeypatch.setattr(sound, "mixer", lambda: mixer)
    monkeypatch.setattr(sound, "perf_counter", itertools.count(0, 0.02).__next__)
    for name, empty in {"_last_played": {}, "_loops": [], "_shots": []}.items():
        monkeypatch.setattr(sound, name, empty)
    sound.set_volumes()


def listen(seconds):
    """The left and the right channel."""
    return np.frombuffer(sound.mixer().render(round(seconds * RATE_HZ)), np.float32).reshape(-1, 2).T


def heard():
    listen(0.02)
    return [track for track in sound._shots if not track.ended]


def pitch_hz(wave):
    return np.abs(np.fft.rfft(wave)).argmax() * RATE_HZ / len(wave)


def tone(path, *channels_hz, rate_hz=32_000, seconds=1, **how):
    times = np.arange(round(seconds * rate_hz)) / rate_hz
    soundfile.write(path, 0.5 * np.sin(math.tau * np.outer(times, channels_hz or [440])), rate_hz, **how)
    return path


@pytest.mark.parametrize("pitch", [0.5, 1, 1.5, 3])
@pytest.mark.parametrize(("pan", "shares"), [(-1, (1, 0)), (0, (0.707, 0.707)), (1, (0, 1))])
def test_a_sound_is_played_as_asked_under_the_players_volume(tmp_path, pitch, pan, shares):
    sound.set_volumes(effects=0.5)
    sound.play(tone(tmp_path / "a.wav"), volume=0.4, pitch=pitch, pan=pan)
    channels = listen(0.2)
    assert pitch_hz(channels.sum(axis=0)) == 440 * pitch
    assert channels.max(axis=1) == pytest.approx(0.1 * sound.HEADROOM * np.array(shares), abs=0.001)


def test_a_loop_has_the_pitch_that_was_set_last_and_no_change_clicks(tmp_path):
    loop, played = sound.Loop(tone(tmp_path / "a.wav", 200, seconds=0.05)), []
    for volume, pitch, pan in [(1, 1.5, 0), (1, 1.5, 1), (0.2, 2.5, -1), (1, 0.5, 0)]:
        loop.set(volume, pitch, pan)
        played.append(listen(0.2))
        assert pitch_hz(played[-1].sum(axis=0)) == 200 * pitch
    loop.stop()
    played.append(listen(0.2))
    assert np.abs(np.diff(np.hstack(played))).max() < 0.03
    assert sound.mixer().sources == []


def test_numbers_that_make_no_sense_spoil_no_other_sound():
    for number in (0, -1, math.nan, math.inf):
        sound.Loop("fruit/fuse").set(number, number, number)
        sound.Loop("fruit/fuse").set(1, number, number)
    assert np.isfinite(listen(0.1)).all()


def test_a_flood_of_sounds_shares_the_voices_and_a_double_plays_once():
    sound.play("fruit/gong")
    sound.play("fruit/gong")
    assert len(heard()) == 1
    for _ in range(200):
        sound.play("fruit/gong")
    assert len(heard()) == len(sound.mixer().sources) == sound.VOICES


def test_with_no_device_sounds_run_their_course():
    sound.play("fruit/gong")
    sound.Loop("fruit/fuse").stop()
    for _ in range(4):
        sound.mixer().skip(RATE_HZ)
    assert sound.mixer().sources == []


def test_nothing_is_heard_when_muted_or_hushed():
    with sound.hushed():
        sound.play("fruit/gong")
        sound.music("fruit/music")
        sound.Loop("fruit/fuse")
    assert not listen(0.1).any()
    sound.play("fruit/gong")
    sound.set_volumes(muted=True)
    assert not listen(0.1).any()


def test_music_plays_on_through_a_second_request_and_outlasts_the_loops():
    sound.music("fruit/music")
    sound.Loop("fruit/fuse")
    tune = sound.mixer().sources[0]
    sound.music("fruit/music", 0.5)
    sound.stop_loops()
    assert listen(0.3).any()
    assert (sound.mixer().sources, tune.volume) == ([tune], 0.5)


@pytest.mark.parametrize(
    ("name", "rate_hz", "subtype"),
    [
        ("a.wav", 8000, "PCM_U8"),
        ("a.wav", 96_000, "PCM_24"),
        ("a.wav", 48_000, "FLOAT"),
        ("Пе́сня.MP3", 44_100, None),
        ("a.ogg", 44_100, "VORBIS"),
        ("a.ogg", 48_000, "OPUS"),
        ("a.flac", 44_100, "PCM_24"),
    ],
)
def test_a_song_plays_in_stereo_to_its_end_in_every_format(tmp_path, name, rate_hz, subtype):
    song = sound.song(tone(tmp_path / name, 300, 500, rate_hz=rate_hz, seconds=0.8, subtype=subtype))
    eventually(lambda: not song._reader.is_alive())
    left, right = listen(0.7)
    assert (pitch_hz(left), pitch_hz(right)) == pytest.approx((300, 500))
    assert np.abs(np.diff(left)).max() < 0.03 and not song.ended
    listen(0.2)
    assert song.ended and not song.trouble


def variable_mp3(path):
    """Loud noise, and then a tone that takes far fewer bits."""
    wave = 0.5 * np.sin(np.arange(3 * 44_100) / 9)
    wave[:8000] = np.random.default_rng(1).uniform(-0.5, 0.5, 8000)
    soundfile.write(path, wave, 44_100, bitrate_mode="VARIABLE", compression_level=0.5)
    return path


def test_an_mp3_has_no_click_where_its_pieces_meet(tmp_path):
    whole, _ = soundfile.read(path := variable_mp3(tmp_path / "a.mp3"), dtype="float32")
    assert np.abs(sound_file.read_whole(path).samples[:-1] - whole.clip(-1, 1)).max() < 1e-4


@pytest.mark.parametrize("end", [b"", b"TAG" + bytes(125), b"\xff\xfb\x90\xc4 half a frame"])
def test_an_mp3_that_does_not_state_its_length_plays_to_its_end(tmp_path, end):
    frames = (path := variable_mp3(tmp_path / "a.mp3")).read_bytes()
    tag = b"ID3\x03\0\0\0\0\x01\0" + b"Info".rjust(128, b"\0")
    path.write_bytes(tag + frames[frames.index(b"\xff\xfb", frames.index(b"Xing") + 150) :] + end)
    assert sound_file.read_whole(path).frames / 44_100 == pytest.approx(3, abs=0.25)


def test_a_voice_on_the_centre_of_six_channels_is_not_lost(tmp_path):
    clip = sound_file.read_whole(tone(tmp_path / "a.wav", 0, 0, 440, 0, 0, 0))
    assert clip.samples.max() > 0.2 and clip.samples.dtype == np.float32


def test_a_song_that_is_damaged_further_on_ends_there_and_says_so(tmp_path):
    path = tone(tmp_path / "a.flac", seconds=2)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    song = sound.song(path)
    eventually(lambda: not song._reader.is_alive())
    assert listen(1.2).any() and song.ended and song.trouble == "it is damaged"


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
    sound.play(shutil.copy(resources.path("race", "sounds", "radio_dusk.ogg"), tmp_path / "long.ogg"))
    assert "MB of samples" in caplog.text and heard() == []


@pytest.mark.parametrize("name", ["pew", "ui/pew", "ui/more/pew", "tanks/pew"])
def test_a_name_that_is_not_shipped_is_logged(caplog, name):
    sound.play(name)
    assert ["pew" in line for line in caplog.messages] == [True]
