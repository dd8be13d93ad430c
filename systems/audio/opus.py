"""Opus, for one channel of speech in frames of 20 ms."""

import numpy as np
import opuslib_next as opuslib
from opuslib_next.api import c_float_pointer
from opuslib_next.api.decoder import libopus_decode_float

from net.voice import FRAME_BYTES, FRAMES_A_SECOND
from systems.audio.mixer import RATE_HZ, Clip, Samples

FRAME_SAMPLES = RATE_HZ // FRAMES_A_SECOND
BITS_A_SECOND = 24_000
EXPECTED_LOSS_PERCENT = 10
"""For this much the encoder puts a rough copy of each frame into the next."""


class Encoder:
    def __init__(self) -> None:
        self._opus = opus = opuslib.Encoder(RATE_HZ, 1, opuslib.APPLICATION_VOIP)
        opus.bitrate, opus.signal = BITS_A_SECOND, opuslib.SIGNAL_VOICE
        opus.inband_fec, opus.packet_loss_perc = 1, EXPECTED_LOSS_PERCENT

    def encode(self, samples: Samples) -> bytes:
        state, pcm = self._opus.encoder_state, samples.astype(np.float32).tobytes()
        return bytes(opuslib.api.encoder.encode_float(state, pcm, FRAME_SAMPLES, FRAME_BYTES))


class Decoder:
    """Each call gives one frame's samples, whatever bytes it is given."""

    def __init__(self) -> None:
        self._opus = opuslib.Decoder(RATE_HZ, 1)
        self._samples = np.zeros(FRAME_SAMPLES, np.float32)
        self._pointer = self._samples.ctypes.data_as(c_float_pointer)

    def decode(self, frame: bytes) -> Samples:
        return self._run(frame, fec=False)

    def recover(self, next_frame: bytes) -> Samples:
        """A lost frame, from the rough copy in the one after it."""
        return self._run(next_frame, fec=True)

    def conceal(self) -> Samples:
        """Goes on as the last frames went, and fades."""
        return self._run(None, fec=False)

    def _run(self, frame: bytes | None, fec: bool) -> Samples:
        """Straight into an array: the wrapper's own way through a list takes longer than the decoding."""
        state, size = self._opus.decoder_state, len(frame or b"")
        if libopus_decode_float(state, frame, size, self._pointer, FRAME_SAMPLES, fec) != FRAME_SAMPLES:
            return self.conceal() if frame else np.zeros(FRAME_SAMPLES, np.float32)
        return self._samples.clip(-1, 1)


def decode_all(frames: list[bytes]) -> Clip:
    decoder = Decoder()
    return Clip(np.concatenate([decoder.decode(frame) for frame in frames]), RATE_HZ)
