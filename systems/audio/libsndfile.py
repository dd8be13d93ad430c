"""Opens a file with libsndfile so that it reads cleanly from its start to its real end."""

import io
from pathlib import Path
from typing import Any

import soundfile

_ID3_HEADER_BYTES = 10
_FIRST_FRAMES_BYTES = 4096
_BITRATE_SPREAD = 40
"""An MP3's highest bit rate, over its lowest."""


class Reader(soundfile.SoundFile):  # type: ignore[misc]
    guesses_length = False

    def seekable(self) -> bool:
        """Or soundfile seeks after each read. That clicks in an MP3, and fails in a FLAC from a pipe."""
        return False


class _Overstated(io.FileIO):
    """Claims to be longer than it is. What is read from the claimed end is left blank."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._size = path.stat().st_size

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        return super().seek(offset + (whence == io.SEEK_END) * _BITRATE_SPREAD * self._size, whence)

    def readinto(self, buffer: Any, /) -> int | None:
        return len(buffer) if self.tell() > self._size else super().readinto(buffer)

    def __del__(self) -> None:
        self.close()  # soundfile closes no file that it was handed.


def open_reader(path: Path) -> Reader:
    """Raises what soundfile does, and OSError.

    An MP3 need not state its length. libsndfile then works it out from the first frame's bit rate and the
    file's size, and stops there, which at a variable bit rate can be a fraction of the song.
    """
    states_length = _states_length(path)  # Before libsndfile, which calls every refusal a "system error".
    reader = Reader(path)
    if reader.format == "MP3" and not states_length:
        reader.close()
        reader = Reader(_Overstated(path))
        reader.guesses_length = True
    return reader


def _states_length(path: Path) -> bool:
    with path.open("rb") as file:
        if (tag := file.read(_ID3_HEADER_BYTES)).startswith(b"ID3"):
            file.seek(sum(byte << 7 * place for place, byte in enumerate(tag[:5:-1])), io.SEEK_CUR)
        start = file.read(_FIRST_FRAMES_BYTES)
    return b"Xing" in start or b"Info" in start
