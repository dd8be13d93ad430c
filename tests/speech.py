"""espeak-ng's speech, and people who talk and listen in virtual time."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from game.client.bot_voice import read_speech
from game.client.voice_call import VoiceCall
from net.limits import TICK_HZ
from systems.audio.mixer import BLOCK_FRAMES, RATE_HZ, Mixer
from systems.audio.transmitter import Transmitter
from tests.processes import require

SENTENCES = (
    "Take the left side, and leave the melons to me.",
    "There is a bomb behind the second pineapple.",
    "Who put sand on top of my gold again?",
    "Brake before the bridge, or you will hit the wall.",
    "One more round, and then I really have to go.",
    "Cover me while I fly through the big rocks.",
)
STEPS_A_SECOND = 600
"""Frames, ticks and blocks of sound all fall on these."""


@cache
def spoken(text, voice="en-us"):
    require("espeak-ng")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        subprocess.run(["espeak-ng", "-v", voice, "-s", "160", "-w", path, text], check=True)
        return 0.6 * read_speech(path)


def find(speech, sound):
    """Where the speech begins in the sound, in samples, and how alike their loudness runs there, up to 1."""
    step = RATE_HZ // 1000
    wanted, heard = (
        np.abs(x[: len(x) // step * step]).reshape(-1, step).mean(axis=1) for x in (speech, sound)
    )
    wanted, heard = (np.convolve(x, np.hanning(15), "same") for x in (wanted, heard))
    if len(heard) < len(wanted):
        return 0, 0.0
    wanted, ones = wanted - wanted.mean(), np.ones(len(wanted))
    spread = np.correlate(heard**2, ones) - np.correlate(heard, ones) ** 2 / len(ones)
    likeness = np.correlate(heard, wanted) / np.sqrt(np.maximum(spread, 1e-6) * (wanted @ wanted))
    return int(likeness.argmax()) * step, float(likeness.max())


class Headset:
    """A window's voice chat, with arrays for devices. Each `step` is 10 ms."""

    def __init__(self, session, clock):
        self.line, self._clock, self.mixer = session.voice, clock, Mixer()
        self.call = VoiceCall(self.line, self.mixer, clock=clock)
        self.transmitter = None
        self._to_say, self._heard = np.zeros(0, np.float32), []

    @property
    def heard(self):
        return np.frombuffer(b"".join(self._heard), np.float32)[::2]

    @property
    def position(self):
        """In `heard`, that of the next sample to be mixed."""
        return len(self._heard) * BLOCK_FRAMES

    def say(self, speech):
        """Holds the key for as long as it lasts."""
        self.transmitter = self.transmitter or Transmitter(self._send)
        self._to_say = speech

    def step(self):
        if self.transmitter:
            block, self._to_say = self._to_say[:BLOCK_FRAMES], self._to_say[BLOCK_FRAMES:]
            self.transmitter.pressed = bool(len(block))
            self.transmitter.feed(np.pad(block, (0, BLOCK_FRAMES - len(block))))
        self._heard.append(self.mixer.render(BLOCK_FRAMES))

    def _send(self, serial, frame):
        self.line.say(serial, frame)
        self.line.hurry(self._clock())


class Studio:
    """Runs a match in fine steps, so that windows, the server and sound devices each keep their own beat."""

    def __init__(self, match, people, phases=(0, 0, 0)):
        self.match, self._phases, self._steps = match, phases, 0
        self.headsets = [Headset(person, lambda: match.now) for person in people]
        self.run(0.4)

    def run(self, seconds):
        match, (frames, ticks, blocks) = self.match, self._phases
        for _ in range(round(seconds * STEPS_A_SECOND)):
            self._steps += 1
            match.server.now = match.now = match.now + 1 / STEPS_A_SECOND
            for index, client in enumerate(match.clients):
                client.link.send(match.now, b"")  # A real link carries packets between frames too.
                if not client.frozen and self._due(TICK_HZ, frames + 3 * index):
                    client.update(match.now)
            if self._due(TICK_HZ, ticks):
                match.server.step()
            for index, headset in enumerate(self.headsets):
                if self._due(RATE_HZ // BLOCK_FRAMES, blocks * index):
                    headset.step()

    def converse(self, speech, pause=0.6):
        """The first says it. Gives what the last mixed meanwhile, and the delay from capture to mix."""
        speaker, listener = self.headsets[0], self.headsets[-1]
        while not self._due(RATE_HZ // BLOCK_FRAMES, 0):
            self.run(1 / STEPS_A_SECOND)
        # Its first sample is captured now, and the listener's next block is mixed a little later.
        period = STEPS_A_SECOND * BLOCK_FRAMES // RATE_HZ
        ahead = -(self._phases[2] * (len(self.headsets) - 1)) % period or period
        start = listener.position
        speaker.say(speech)
        self.run(len(speech) / RATE_HZ + pause)
        heard = listener.heard[start:]
        at, _ = find(speech, heard)
        return heard[at : at + len(speech)], at / RATE_HZ + ahead / STEPS_A_SECOND

    def _due(self, hz, phase):
        return (self._steps + phase) % (STEPS_A_SECOND // hz) == 0
