"""Plays a game's own sound files and the shipped ones.

`play("pew.wav")` is the file beside the calling module, and `play("ui/beep")`, which has no ending, is
`resources/ui/sounds/beep.wav`. A sound that cannot be read is reported once, and is silent.
With no audio device pyglet picks its silent driver, and all of this runs unheard.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import cast

import arcade  # noqa: F401  (Importing arcade sets the order in which pyglet tries its audio drivers.)
import pyglet
from pyglet.media.codecs.base import AudioData, Source
from pyglet.media.drivers.base import AbstractAudioPlayer

import resources
from resources.user_files import UnreadableFile
from systems.view import own_files
from systems.view.sound_file import read_whole

ENDINGS = (".wav", ".ogg", ".mp3", ".flac")
"""What `preload` reads in a folder. All but WAV need a decoder of the system's."""
VOICES = 16
REPEAT_SECONDS = 0.03
FADE_SECONDS = 0.12
MUSIC_FADE_SECONDS = 0.8
FADE_STEP_SECONDS = 1 / 30
WIDEST_PAN = 0.5
HEADROOM = 0.7  # Sounds add up: this keeps the busiest mix from clipping at full volume.

# pyglet pads or skips audio to keep it in step with video, which would chop up every pitched sound.
AbstractAudioPlayer.audio_desync_time_critical = AbstractAudioPlayer.audio_desync_time_minor = 1e6


@dataclass(slots=True)
class _Volumes:
    effects: float = 1.0
    music: float = 1.0
    hushed: bool = False


_volumes = _Volumes()
_last_played: dict[Path, float] = {}
_loops: list["Loop"] = []


@cache
def _shipped(name: str) -> Path | None:
    """The shipped sound or folder of sounds of that name."""
    folder, _, stem = name.partition("/")
    if "." in name or not resources.path(folder, "sounds").is_dir():
        return None
    return resources.path(folder, "sounds", f"{stem}.wav" if stem else "")


def _locate(name: str | Path) -> Path:
    return (isinstance(name, str) and _shipped(name)) or own_files.locate(name)


@cache
def _load(path: Path) -> pyglet.media.StaticSource | None:
    try:
        return read_whole(path)
    except UnreadableFile as error:
        own_files.report("sound", path, error, "save it as a 16-bit WAV")
        return None


class _Endless(Source):
    """A sound repeated without the gap that pyglet's own looping leaves."""

    def __init__(self, sound: pyglet.media.StaticSource) -> None:
        self.audio_format = sound.audio_format
        self._once = cast(Source, sound.get_queue_source())

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        if data := self._once.get_audio_data(num_bytes):
            return data
        self._once.seek(0)
        return self._once.get_audio_data(num_bytes)


class _Voice(pyglet.media.Player):
    """A player that keeps its channel to the device between sounds: opening one can take a frame."""

    free_at = 0.0

    def tune(self, volume: float, pitch: float, pan: float) -> None:
        side = WIDEST_PAN * max(-1.0, min(1.0, pan))
        self.volume, self.position = volume, (side, 0.0, math.sqrt(1 - side * side))
        if pitch != self.pitch:
            self.pitch = pitch

    def on_eos(self) -> None:
        # The end of the last sound may be reported after the next has begun.
        if perf_counter() >= self.free_at:
            self.pause()


@cache
def _voices() -> list[_Voice]:
    return [_Voice() for _ in range(VOICES)]


def preload(*names: str | Path) -> None:
    """Reads sounds or folders of them, and opens the voices, so that no first sound holds up a frame."""
    files = []
    for path in map(_locate, names):
        folder = path.is_dir() and path.suffix.lower() not in ENDINGS
        files += [file for file in path.glob("*") if file.suffix.lower() in ENDINGS] if folder else [path]
    sounds = [sound for sound in map(_load, files) if sound]
    for voice in _voices():
        if voice.source is None and sounds:
            voice.volume = 0
            voice.queue(min(sounds, key=lambda sound: sound.duration))
            voice.play()


def play(name: str | Path, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> None:
    """Plays a sound once. `pan` runs from -1 (left) to 1 (right).

    A sound asked for twice at once plays once. With every voice busy, the one nearest its end gives way.
    """
    now, sound = perf_counter(), _load(path := _locate(name))
    if sound is None or _volumes.hushed or volume * _volumes.effects <= 0:
        return
    if now - _last_played.get(path, -math.inf) < REPEAT_SECONDS:
        return
    _last_played[path] = now
    voice = min(_voices(), key=lambda voice: voice.free_at)
    voice.free_at = now + sound.duration / pitch
    used = voice.source is not None
    voice.pause()
    voice.queue(sound)
    if used:
        voice.next_source()
    voice.tune(volume * _volumes.effects, pitch, pan)
    voice.play()


class Loop:
    """A sound that repeats until it is stopped, such as a fuse or an engine. It fades in and out."""

    def __init__(self, name: str | Path, volume: float = 1.0, *, is_music: bool = False) -> None:
        self.path, self.is_music, self.stopped = _locate(name), is_music, False
        self._volume, self._level = volume, 0.0
        self._voice = _Voice()
        self._voice.volume = 0
        if _volumes.hushed or (sound := _load(self.path)) is None:
            return
        self._voice.queue(_Endless(sound))
        self._voice.play()
        _loops.append(self)
        pyglet.clock.schedule_interval(self._fade, FADE_STEP_SECONDS)

    def set(self, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> None:
        """Changes how it sounds; cheap enough to call every frame."""
        self._volume = volume
        self._voice.tune(self._voice.volume, pitch, pan)

    def stop(self) -> None:
        self.stopped = True

    def _fade(self, seconds: float) -> None:
        step = seconds / (MUSIC_FADE_SECONDS if self.is_music else FADE_SECONDS)
        goal = 0.0 if self.stopped else self._volume
        self._level = min(max(goal, self._level - step), self._level + step)
        self._voice.volume = self._level * (_volumes.music if self.is_music else _volumes.effects)
        if self.stopped and self._level == 0:
            pyglet.clock.unschedule(self._fade)
            _loops.remove(self)
            self._voice.delete()


def music(name: str | Path | None, volume: float = 1.0) -> None:
    """Fades over to this tune, or to none. A tune that is already playing plays on."""
    if _volumes.hushed:
        return
    playing = next((loop for loop in _loops if loop.is_music and not loop.stopped), None)
    if playing and name and playing.path == _locate(name):
        playing.set(volume)
        return
    if playing:
        playing.stop()
    if name:
        Loop(name, volume, is_music=True)


def music_gain() -> float:
    """What to multiply by for music that is not played through this module."""
    return 0.0 if _volumes.hushed else _volumes.music


def stop_loops() -> None:
    """Stops every loop but the music."""
    for loop in _loops:
        if not loop.is_music:
            loop.stop()


def set_volumes(
    *, master: float = 1.0, effects: float = 1.0, music: float = 1.0, muted: bool = False
) -> None:
    """Sets the player's volumes, each from 0 to 1. Loops and music follow at once."""
    gain = 0.0 if muted else HEADROOM * master
    _volumes.effects, _volumes.music = gain * effects, gain * music


@contextmanager
def hushed() -> Iterator[None]:
    """Nothing started inside is ever heard: for a game that plays behind a menu."""
    before, _volumes.hushed = _volumes.hushed, True
    try:
        yield
    finally:
        _volumes.hushed = before
