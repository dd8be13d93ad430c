"""A bot's mouth and ears: a sound file in place of the microphone, and another in place of the speakers."""

import math
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile

from game.client.voice_call import BOTH_SIDES, VoiceCall
from game.client.voice_line import VoiceLine
from game.errors import Failure
from resources.user_files import UnreadableFile
from systems.audio.mixer import BLOCK_FRAMES, RATE_HZ, Mixer, Samples
from systems.audio.sound_file import PIECE_SECONDS, SoundFile
from systems.audio.transmitter import Transmitter

LONGEST_MINUTES = 10
_MOST_PIECES = round(60 * LONGEST_MINUTES / PIECE_SECONDS)
_LONGEST_STALL_FRAMES = RATE_HZ // 5


def read_speech(path: Path) -> Samples:
    """Any sound file, as a microphone would give it."""
    try:
        file = SoundFile(path)
        pieces = list(islice(file.pieces(), _MOST_PIECES + 1))
    except UnreadableFile as error:
        raise Failure(f"cannot say {path}: {error}") from None
    if len(pieces) > _MOST_PIECES:
        raise Failure(f"cannot say {path}: it is longer than {LONGEST_MINUTES} minutes")
    mono = np.concatenate(
        [(each.real + each.imag) / 2 if each.dtype.kind == "c" else each for each in pieces]
    )
    seconds = math.ceil(len(mono) / file.rate_hz)  # A length with a large prime factor is very slow.
    wave = np.fft.irfft(np.fft.rfft(mono, seconds * file.rate_hz), seconds * RATE_HZ)
    count = max(1, round(len(mono) * RATE_HZ / file.rate_hz))
    return (wave[:count] * (RATE_HZ / file.rate_hz)).astype(np.float32)


class Mouth:
    """Holds the key, and says the same over and over."""

    def __init__(self, line: VoiceLine, speech: Samples) -> None:
        self._speech, self._transmitter = speech, Transmitter(line.say)
        self._transmitter.pressed = True
        self._began_at: float | None = None
        self._said = 0

    def update(self, now: float) -> None:
        self._began_at = now if self._began_at is None else self._began_at
        due = int((now - self._began_at) * RATE_HZ)
        places = np.arange(max(self._said, due - _LONGEST_STALL_FRAMES), due)
        self._said = due
        self._transmitter.feed(self._speech[places % len(self._speech)])


class Recorder:
    """Writes all that is heard, silence included. An older file of that name stays until `close`."""

    def __init__(self, line: VoiceLine, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise Failure(f"cannot write {path}: it is not a file")
        self._path, self._draft = path, path.with_name(f"{path.name}.part")
        try:
            self._draft.touch()
            self._file = soundfile.SoundFile(self._draft, "w", RATE_HZ, 1, "PCM_16", format="WAV")
        except (OSError, soundfile.SoundFileError) as error:
            raise self._failure(error) from None
        self._mixer = Mixer()
        VoiceCall(line, self._mixer)
        self._written_until: float | None = None

    def update(self, now: float) -> None:
        if self._written_until is None:
            self._written_until = now
        blocks = int((now - self._written_until) * RATE_HZ) // BLOCK_FRAMES
        self._written_until += blocks * BLOCK_FRAMES / RATE_HZ
        left = np.frombuffer(self._mixer.render(blocks * BLOCK_FRAMES), np.float32)[::2]
        try:
            self._file.write((left / BOTH_SIDES.real).clip(-1, 1))
        except (soundfile.SoundFileError, AssertionError) as error:  # soundfile asserts that all was written.
            raise self._failure(error) from None

    def close(self, keep: bool) -> None:
        try:
            self._file.close()
            if keep:
                self._draft.replace(self._path)
        except (OSError, soundfile.SoundFileError) as error:
            raise self._failure(error) from None
        if not keep:
            with suppress(OSError):
                self._draft.unlink()

    def _failure(self, error: Exception) -> Failure:
        return Failure(
            f"cannot write {self._path}: {getattr(error, 'strerror', None) or 'is the disk full?'}"
        )
