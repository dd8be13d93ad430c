"""Voice chat between a session and a mixer. Windows and bots both take this path."""

import time
from collections.abc import Callable

from game.client.voice_line import VoiceLine
from net.voice import TALKERS_AT_ONCE, Talker
from systems.audio.jitter_buffer import JitterBuffer
from systems.audio.mixer import BLOCK_FRAMES, RATE_HZ, Mixer, Samples

BOTH_SIDES = (1 + 1j) * 0.5**0.5
FORGET_SECONDS = 60
MOST_VOICES = 4 * TALKERS_AT_ONCE


class _Voice:
    def __init__(self, talker: Talker) -> None:
        self.talker, self.buffer = talker, JitterBuffer()
        self.silent_frames = 0


class VoiceCall:
    """A source for the mixer. `volume_of` gives each talker's gain, and 0 stops their traffic too."""

    def __init__(
        self,
        line: VoiceLine,
        mixer: Mixer,
        volume_of: Callable[[Talker], float] = lambda talker: 1.0,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.line, self._volume_of, self._clock = line, volume_of, clock
        self.ended = False
        self._voices: dict[int, _Voice] = {}
        self._gains: dict[int, float] = {}
        line.ear, line.unwanted = self._hear, self._weigh
        line.reconsider()
        mixer.sources.append(self)

    @property
    def talking(self) -> list[Talker]:
        """Those who are being heard."""
        voices = list(self._voices.values())
        return [each.talker for each in voices if each.buffer.talking and self._gains.get(each.talker.number)]

    def close(self) -> None:
        self.ended, self.line.ear = True, None

    def add_to(self, block: Samples) -> None:
        voices = list(self._voices.items())
        if voices:
            self.line.hurry(self._clock())
        for number, voice in voices:
            if (samples := self._read(number, voice, len(block))) is not None:
                block += samples * (self._gains.get(number, 0.0) * BOTH_SIDES)

    def skip(self, frames: int) -> None:
        for number, voice in list(self._voices.items()):
            for start in range(0, frames, BLOCK_FRAMES):
                self._read(number, voice, min(BLOCK_FRAMES, frames - start))

    def _read(self, number: int, voice: _Voice, frames: int) -> Samples | None:
        samples = voice.buffer.read(frames)
        voice.silent_frames = voice.silent_frames + frames if samples is None else 0
        if voice.silent_frames > FORGET_SECONDS * RATE_HZ:
            self._voices.pop(number, None)
        return samples

    def _weigh(self, talker: Talker) -> bool:
        self._gains[talker.number] = self._volume_of(talker)
        return not self._gains[talker.number]

    def _hear(self, talker: Talker, serial: int, frame: bytes) -> None:
        voice = self._voices.get(talker.number)
        if voice is None:
            if len(voices := self._voices.copy()) >= MOST_VOICES:
                self._voices.pop(max(voices, key=lambda number: voices[number].silent_frames), None)
            voice = self._voices[talker.number] = _Voice(talker)
        voice.talker = talker
        voice.buffer.put(serial, frame)
