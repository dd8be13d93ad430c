"""Plays a game's own sound files and the shipped ones.

`play("pew.wav")` is the file beside the calling module, and `play("ui/beep")`, which has no ending, is
`beep.wav` or `beep.ogg` in `resources/ui/sounds/`. A sound that cannot be read is reported once, and is
silent. With no audio device all of this runs unheard.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import perf_counter

import resources
from resources.user_files import UnreadableFile
from systems.audio.devices import Speakers
from systems.audio.mixer import Bus, Clip, Mixer, Track
from systems.audio.sound_file import ENDINGS, FORMATS, Song, read_whole
from systems.view import own_files

VOICES = 16
REPEAT_SECONDS = 0.03
FADE_SECONDS = 0.12
MUSIC_FADE_SECONDS = 0.8
HEADROOM = 0.7  # Sounds add up: this keeps the busiest mix from clipping at full volume.

_effects, _music = Bus(), Bus()
_hushed = False
_last_played: dict[Path, float] = {}
_shots: list[Track] = []
_loops: list["Loop"] = []


@cache
def mixer() -> Mixer:
    """The one mixer of this process. Its first use opens the speakers."""
    Speakers(made := Mixer()).start()
    return made


@cache
def _shipped(name: str) -> Path | None:
    """The shipped sound or folder of sounds of that name."""
    folder, _, stem = name.partition("/")
    if "." in name or not resources.path(folder, "sounds").is_dir():
        return None
    path = resources.path(folder, "sounds", f"{stem}.ogg" if stem else "")
    return path if path.exists() else path.with_suffix(".wav")


def _locate(name: str | Path) -> Path:
    return (isinstance(name, str) and _shipped(name)) or own_files.locate(name)


@cache
def _load(path: Path) -> Clip | None:
    try:
        return read_whole(path)
    except UnreadableFile as error:
        own_files.report("sound", path, error, f"save it as {FORMATS}")
        return None


def preload(*names: str | Path) -> None:
    """Reads sounds or folders of them, so that no first sound holds up a frame."""
    mixer()
    for path in map(_locate, names):
        folder = path.is_dir() and path.suffix.lower() not in ENDINGS
        for file in [file for file in path.glob("*") if file.suffix.lower() in ENDINGS] if folder else [path]:
            _load(file)


def play(name: str | Path, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> None:
    """Plays a sound once. `pan` runs from -1 (left) to 1 (right).

    A sound asked for twice at once plays once. With every voice busy, the one nearest its end gives way.
    """
    now, clip = perf_counter(), _load(path := _locate(name))
    if clip is None or _hushed or volume * _effects.gain <= 0:
        return
    if now - _last_played.get(path, -math.inf) < REPEAT_SECONDS:
        return
    _last_played[path] = now
    _shots[:] = [shot for shot in _shots if not (shot.ended or shot.stopping)]
    if len(_shots) >= VOICES:
        min(_shots, key=lambda shot: shot.seconds_left).stopping = True
    shot = Track(clip, _effects)
    shot.volume, shot.pitch, shot.pan = volume, pitch, pan
    _shots.append(shot)
    mixer().sources.append(shot)


class Loop:
    """A sound that repeats until it is stopped, such as a fuse or an engine. It fades in and out."""

    def __init__(self, name: str | Path, volume: float = 1.0, *, is_music: bool = False) -> None:
        self.path, self.is_music, self.stopped = _locate(name), is_music, False
        self._track: Track | None = None
        if _hushed or (clip := _load(self.path)) is None:
            return
        bus, fade_seconds = (_music, MUSIC_FADE_SECONDS) if is_music else (_effects, FADE_SECONDS)
        self._track = Track(clip, bus, repeats=True, fade_seconds=fade_seconds)
        self._track.volume = volume
        _loops.append(self)
        mixer().sources.append(self._track)

    def set(self, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> None:
        """Changes how it sounds; cheap enough to call every frame."""
        if track := self._track:
            track.volume, track.pitch, track.pan = volume, pitch, pan

    def stop(self) -> None:
        self.stopped = True
        if self._track and self in _loops:
            self._track.stopping = True
            _loops.remove(self)


def music(name: str | Path | None, volume: float = 1.0) -> None:
    """Fades over to this tune, or to none. A tune that is already playing plays on."""
    if _hushed:
        return
    playing = next((loop for loop in _loops if loop.is_music), None)
    if playing and name and playing.path == _locate(name):
        playing.set(volume)
        return
    if playing:
        playing.stop()
    if name:
        Loop(name, volume, is_music=True)


def song(path: Path, volume: float = 1.0) -> Song:
    """Plays a file of any length once, as music. Raises UnreadableFile."""
    started = Song(path, Bus(0.0) if _hushed else _music)
    started.volume = volume
    mixer().sources.append(started)
    return started


def stop_loops() -> None:
    """Stops every loop but the music."""
    for loop in [loop for loop in _loops if not loop.is_music]:
        loop.stop()


def set_volumes(
    *, master: float = 1.0, effects: float = 1.0, music: float = 1.0, muted: bool = False
) -> None:
    """Sets the player's volumes, each from 0 to 1. All that is playing follows at once."""
    gain = 0.0 if muted else HEADROOM * master
    _effects.gain, _music.gain = gain * effects, gain * music


def duck(share: float) -> None:
    """Lowers the music to this share of its volume, under speech."""
    _music.share = share


@contextmanager
def hushed() -> Iterator[None]:
    """Nothing started inside is ever heard: for a game that plays behind a menu."""
    global _hushed
    before, _hushed = _hushed, True
    try:
        yield
    finally:
        _hushed = before
