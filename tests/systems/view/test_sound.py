"""Runs on whichever audio driver the machine has, which may be the silent one."""

import itertools

import pytest

from systems.view import sound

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
    fuse = sound._load("fruit/fuse")
    once = bytes(fuse.get_queue_source().get_audio_data(10**7).data)
    endless, played = sound._Endless(fuse), b""
    while len(played) < 2 * len(once):
        played += bytes(endless.get_audio_data(7000).data)
    assert played == once + once
