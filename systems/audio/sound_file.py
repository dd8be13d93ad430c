"""Decodes a sound file that may be anything: whole, or a little ahead of its playing."""

import queue
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile

from resources.user_files import MB, UnreadableFile, size_of
from systems.audio.libsndfile import open_reader
from systems.audio.mixer import Bus, Clip, Samples, Track

ENDINGS = (".wav", ".ogg", ".mp3", ".flac", ".opus", ".aif", ".aiff")
FORMATS = "WAV, MP3, Ogg or FLAC"
SAMPLE_RATES_HZ = range(1000, 768_001)
LARGEST_HELD_BYTES = 256 * MB
PIECE_SECONDS, PIECES_AHEAD = 0.25, 8
_UNKNOWN_LENGTH_BYTES = 2**31 - 2**16  # An encoder that writes to a pipe claims this much, or more.
_CLAIM = re.compile(r"^data : (\d+) \(should be \d+\)", re.MULTILINE)


class SoundFile:
    """An open file. It raises UnreadableFile, at once or where its pieces reach a fault."""

    def __init__(self, path: Path) -> None:
        if not size_of(path):
            raise UnreadableFile("it is empty")
        try:
            self._file = file = open_reader(path)
        except OSError as error:
            raise UnreadableFile(f"cannot read it: {error.strerror}") from None
        except (soundfile.SoundFileError, TypeError, ValueError):
            raise UnreadableFile("it is damaged, or of another format") from None
        self.rate_hz: int = file.samplerate
        if self.rate_hz not in SAMPLE_RATES_HZ:
            raise UnreadableFile("it has no usable sample rate")
        claim = _CLAIM.search(file.extra_info)  # libsndfile reads a WAV that lacks its end, and notes it.
        if claim and int(claim[1]) < _UNKNOWN_LENGTH_BYTES:
            raise UnreadableFile("it is cut short")

    def pieces(self) -> Iterator[Samples]:
        """At least one. More than two channels are mixed down to mono."""
        with self._file:
            if not len(piece := self._read()):
                raise UnreadableFile("it has no samples")
            while len(piece):
                yield piece
                piece = self._read()

    def _read(self) -> Samples:
        try:
            frames = self._file.read(round(PIECE_SECONDS * self.rate_hz), "float32", always_2d=True)
        except soundfile.SoundFileError:
            if self._file.guesses_length:  # Then this is how it ends, at a part of a frame or an odd tag.
                return np.zeros(0, np.float32)
            raise UnreadableFile("it is damaged") from None
        frames, channels = np.nan_to_num(frames, copy=False).clip(-1, 1), frames.shape[1]
        if channels == 2:
            return np.asarray(frames.view(np.complex64)[:, 0])
        # Surround channels differ, and most are quiet, so their mean would be far too soft.
        return np.asarray((frames.sum(axis=1) / channels**0.5).clip(-1, 1))


def read_whole(path: Path) -> Clip:
    """The sound in memory, to be played any number of times. Raises UnreadableFile."""
    file, pieces, held_bytes = SoundFile(path), [], 0
    for piece in file.pieces():
        pieces.append(piece)
        held_bytes += piece.nbytes
        if held_bytes > LARGEST_HELD_BYTES:  # A small compressed file can decode to any size.
            raise UnreadableFile(f"it has more than {LARGEST_HELD_BYTES // MB} MB of samples")
    return Clip(np.concatenate([*pieces, pieces[0][:1]]), file.rate_hz)


class Song(Track):
    """Plays a file of any length once, while a thread of its own reads ahead.

    A file that does not start raises UnreadableFile. A fault further on ends the song, and sets `trouble`.
    """

    def __init__(self, path: Path, bus: Bus) -> None:
        file = SoundFile(path)
        pieces = file.pieces()
        super().__init__(Clip(next(pieces), file.rate_hz), bus)
        self.trouble = ""
        self._ahead: queue.Queue[Samples] = queue.Queue(PIECES_AHEAD)
        self._reader = threading.Thread(target=self._read, args=(pieces,), name="song", daemon=True)
        self._reader.start()

    def add_to(self, block: Samples) -> None:
        if self._holds(len(block)):
            super().add_to(block)

    def skip(self, frames: int) -> None:
        if self._holds(frames):
            super().skip(frames)

    def _holds(self, frames: int) -> bool:
        """Takes on the pieces that those frames need. With a slow disk the song waits, and nothing else."""
        while self._place + frames * self._step + 1 >= self.clip.frames:
            reading = self._reader.is_alive()
            if self._ahead.empty():
                self.ended = self.stopping or (not reading and self.clip.frames < 1)
                return not (reading or self.ended)
            played = int(self._place)
            samples = np.concatenate([self.clip.samples[played:], self._ahead.get()])
            self.clip, self._place = Clip(samples, self.clip.rate_hz), self._place - played
        return True

    def _read(self, pieces: Iterator[Samples]) -> None:
        try:
            for piece in pieces:
                while not self._hand_over(piece):
                    if self.stopping:
                        return
        except UnreadableFile as error:
            self.trouble = str(error)

    def _hand_over(self, piece: Samples) -> bool:
        with suppress(queue.Full):
            self._ahead.put(piece, timeout=PIECE_SECONDS)
            return True
        return False
