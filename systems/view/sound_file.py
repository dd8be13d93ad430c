"""Decodes a sound file that may be anything."""

from pathlib import Path

import pyglet
from pyglet.media.codecs.base import AudioData, Source
from pyglet.media.codecs.wave import WaveSource

from resources.user_files import MB, UnreadableFile, size_of

SAMPLE_RATES_HZ = range(1000, 768_001)
LARGEST_HELD_BYTES = 128 * MB
_UNKNOWN_LENGTH_BYTES = 2**31 - 2**16  # An encoder that writes to a pipe claims this much, or more.
_EMPTY, _CUT_SHORT = "it has no samples", "it is cut short"


class SoundFile(Source):
    """Streams a file, or raises UnreadableFile. A fault further on ends the sound, and sets `trouble`.

    That is found on pyglet's audio thread, which an exception would end, and all sound with it.
    """

    def __init__(self, path: Path) -> None:
        size, self.trouble = size_of(path), ""
        try:
            self._source = source = pyglet.media.load(str(path))
        except Exception as error:  # Each of pyglet's decoders fails in its own way.
            raise UnreadableFile(_cause(error)) from error
        self.audio_format = source.audio_format
        if not source.audio_format or source.audio_format.sample_rate not in SAMPLE_RATES_HZ:
            raise UnreadableFile("it has no usable sample rate")
        claimed_bytes = (source.duration or 0) * source.audio_format.bytes_per_second
        if isinstance(source, WaveSource) and size < claimed_bytes < _UNKNOWN_LENGTH_BYTES:
            raise UnreadableFile(_CUT_SHORT)
        self._frame_bytes: int = source.audio_format.bytes_per_frame
        self._first: AudioData | None = self._decode(4096)
        if self._first is None:
            raise UnreadableFile(self.trouble or _EMPTY)

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        first, self._first = self._first, None
        return first or self._decode(num_bytes)

    def seek(self, timestamp: float) -> None:
        """A player rewinds what it has played. This is played once, so it stays where it is."""

    def _decode(self, num_bytes: int) -> AudioData | None:
        try:
            data = self._source.get_audio_data(num_bytes)
        except Exception as error:
            data, self.trouble = None, _cause(error)
        if data and data.length % self._frame_bytes:  # A driver refuses part of a frame.
            self.trouble = _CUT_SHORT
        return None if self.trouble else data


class _Bounded(SoundFile):
    """A small compressed file can decode to any size."""

    _decoded_bytes = 0

    def _decode(self, num_bytes: int) -> AudioData | None:
        data = super()._decode(num_bytes)
        self._decoded_bytes += data.length if data else 0
        if self._decoded_bytes > LARGEST_HELD_BYTES:
            raise UnreadableFile(f"it has more than {LARGEST_HELD_BYTES // MB} MB of samples")
        return data


def read_whole(path: Path) -> pyglet.media.StaticSource:
    """The sound in memory, to be played any number of times. Raises UnreadableFile."""
    file = _Bounded(path)
    sound = pyglet.media.StaticSource(file)
    if file.trouble:
        raise UnreadableFile(file.trouble)
    return sound


def _cause(error: Exception) -> str:
    if isinstance(error, ZeroDivisionError):  # pyglet divides by a WAV's length and by its rate.
        return f"{_EMPTY}, or no sample rate"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot read it: {error.strerror}"
    return " ".join(str(error).split()) or _CUT_SHORT
