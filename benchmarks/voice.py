"""Voice chat with espeak-ng's speech: delay, clarity, traffic and echo in virtual time, then its costs."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from pystoi import stoi

from benchmarks import w1
from benchmarks.figure import Figure
from benchmarks.load import gather, play, serving
from benchmarks.w1_game import W1
from game.testing import Conditions, Match
from net import voice
from net.datagrams import CHALLENGE
from net.limits import TICK_HZ
from systems.audio.mixer import BLOCK_FRAMES, RATE_HZ
from systems.audio.transmitter import Transmitter
from tests.speech import SENTENCES, Studio, spoken

BAD = Conditions(loss_percent=5, jitter_ms=30)
IP_HEADER_BYTES = 28
VOICES = ("en-us", "en-gb", "en-us+f3")


def conversation(up: Conditions, down: Conditions) -> tuple[list[float], list[float]]:
    """Each sentence's STOI and delay in ms, for three voices, and three ways that the clocks fall."""
    clarities, delays = [], []
    for seed, accent in enumerate(VOICES):
        with Match(W1, audit=False, seed=seed) as match:
            people = match.join("Ann", link=replace(up)), match.join("Bob", link=replace(down))
            studio = Studio(match.start(), people, phases=(3 * seed, 4 * seed + 1, 2 * seed + 1))
            for sentence in SENTENCES:
                heard, delay = studio.converse(speech := spoken(sentence, accent))
                clarities.append(stoi(speech, heard, RATE_HZ))
                delays.append(1000 * delay)
    return clarities, delays


def encoded(accent: str = VOICES[0]) -> list[bytes]:
    frames: list[bytes] = []
    transmitter = Transmitter(lambda serial, frame: frames.append(frame))
    transmitter.pressed = True
    transmitter.feed(np.concatenate([spoken(sentence, accent) for sentence in SENTENCES]))
    return frames


def traffic() -> Iterator[Figure]:
    with Match(W1, audit=False) as match:
        ann, _ = people = match.join("Ann"), match.join("Bob")
        studio, sizes, seal = Studio(match.start(), people), [], ann.shared.sealer.seal

        def counting(datagram: bytes) -> bytes:
            sealed = seal(datagram)
            sizes.extend([len(sealed) + IP_HEADER_BYTES] * (datagram[2] == voice.MARK))
            return sealed

        ann.shared.sealer = SimpleNamespace(seal=counting)
        speech = np.concatenate([np.trim_zeros(spoken(sentence)) for sentence in SENTENCES])
        studio.headsets[0].say(speech)
        studio.run(seconds := len(speech) / RATE_HZ)
        yield Figure(
            "Voice: IP traffic up from a speaker", 8 * sum(sizes) / seconds / 1000, "kbit/s", at_most=48
        )
        studio.run(0.5)
        sizes.clear()
        studio.run(5)
        yield Figure(
            "Voice: the same from one who is silent, microphone open", sum(sizes), "bytes", at_most=0
        )


def echo() -> Iterator[Figure]:
    """A laptop: the microphone hears its own speakers 60 ms later, at half their level, in a small room."""
    rng = np.random.default_rng(1)
    far = np.concatenate([spoken(sentence) for sentence in SENTENCES])
    room = rng.normal(size=RATE_HZ // 10) * np.exp(-np.arange(RATE_HZ // 10) / 700)
    room = np.pad(0.5 * room / np.linalg.norm(room), (60 * RATE_HZ // 1000, 0))
    size = len(far) + len(room)
    picked_up = np.fft.irfft(np.fft.rfft(far, size) * np.fft.rfft(room, size), size).astype(np.float32)
    picked_up += rng.normal(0, 0.001, size).astype(np.float32)

    def sent_db(with_reference: bool) -> float:
        transmitter, levels = Transmitter(lambda serial, frame: None), []
        for start in range(0, len(far) - BLOCK_FRAMES, BLOCK_FRAMES):
            transmitter.reference.note(far[start : start + BLOCK_FRAMES] * (1 + 1j) * with_reference)
            transmitter.feed(picked_up[start : start + BLOCK_FRAMES])
            levels.append(10 ** (6 * transmitter.level))
        return 10 * np.log10(np.mean(levels[RATE_HZ // BLOCK_FRAMES :]))

    yield Figure(
        "Voice: echo taken out, after the first second", sent_db(False) - sent_db(True), "dB", at_least=20
    )


def frame_cost() -> Iterator[Figure]:
    """A listener's CPU for each frame's time, with four talkers and with none."""
    speeches = [encoded(accent) for accent in (*VOICES, "en-gb+m3")]

    def frames_ms(talking: bool) -> tuple[list[float], list[float]]:
        with Match(W1, audit=False, players=5) as match:
            *talkers, listener = (match.join(name) for name in "ABCDE")
            studio = Studio(match.start(), [listener])
            headset, own, mixing = studio.headsets[0], [], []
            listener.frozen, call = True, headset.call
            for frame in range(15 * TICK_HZ):
                for serial in range(frame * 5 // 6, (frame + 1) * 5 // 6) if talking else ():
                    for talker, speech in zip(talkers, speeches, strict=True):
                        talker.voice.say(serial, speech[serial % len(speech)])
                match.step()
                began = time.thread_time()
                listener.update(match.now)
                assert len(call.talking) == 4 * talking or frame < TICK_HZ
                updated = time.thread_time()
                for _ in range(frame * 5 // 3, (frame + 1) * 5 // 3):
                    headset.mixer.render(BLOCK_FRAMES)
                own.append(1000 * (updated - began))
                mixing.append(1000 * (time.thread_time() - updated))
        return own[TICK_HZ:], mixing[TICK_HZ:]

    def p99(times: Sequence[float]) -> float:
        return statistics.quantiles(times, n=100)[-1]

    (quiet, _), (own, mixing) = frames_ms(False), frames_ms(True)
    base = statistics.median(quiet)
    yield Figure("Voice: four talkers' cost to a frame's thread, p99", p99(own) - base, "ms", at_most=0.5)
    both = [a + b for a, b in zip(own, mixing, strict=True)]
    yield Figure("Voice: the same with decoding and mixing, on their own thread", p99(both) - base, "ms")


class _Player(w1.LightPlayer):
    """Listens, and sends `speech` over and over while it has any."""

    speech: Sequence[bytes] = ()
    frames_heard = _serial = 0

    def update(self, now: float) -> None:
        super().update(now)
        self.shared.flush(now)  # Its last wish to listen.
        due = int(now * voice.FRAMES_A_SECOND)
        for serial in range(max(self._serial, due - 2), due) if self.speech else ():
            datagram = (
                voice.UP_HEADER.pack(serial & 0xFFFF, CHALLENGE) + self.speech[serial % len(self.speech)]
            )
            self.link.send(now, b"", self.shared.sealer.seal(datagram))
        self._serial = due

    def skim(self, datagram: bytes) -> None:
        if datagram[2] == voice.MARK:
            self.frames_heard += 1
        else:
            super().skim(datagram)


def server_cost(rooms: int = 10, seconds: float = 2, turns: int = 3) -> Iterator[Figure]:
    """One server, in turns with and without a talker in each room."""
    speech, used = encoded(), {False: 0.0, True: 0.0}
    with serving("--players", w1.SEATS, module="benchmarks.w1_game") as server:
        players = [
            _Player(n, f"load-{n % rooms}", server.address, Counter()) for n in range(rooms * w1.SEATS)
        ]
        for player in players:
            player.voice.ear = lambda talker, serial, frame: None
        gather(players)
        play(players, 4)
        for talking in (False, True) * turns:
            for player in players[:rooms]:
                player.speech = speech if talking else ()
            before = sum(server.process.cpu_times()[:2])
            play(players, seconds)
            used[talking] += sum(server.process.cpu_times()[:2]) - before
        heard = sum(player.frames_heard for player in players)
        for player in players:
            player.leave()
    assert heard > 0.95 * rooms * (w1.SEATS - 1) * voice.FRAMES_A_SECOND * seconds * turns, heard
    yield Figure("Voice: a silent W1 room's CPU", 1000 * used[False] / rooms / seconds / turns, "ms/s")
    yield Figure(
        "Voice: a W1 room in which one always speaks, over that", used[True] / used[False], "×", at_most=1.5
    )


def quality() -> Iterator[Figure]:
    clarities, delays = conversation(Conditions(), Conditions())
    yield Figure("Voice: from capture to mix, median", statistics.median(delays), "ms", at_most=80)
    yield Figure("Voice: from capture to mix, the worst sentence", max(delays), "ms")
    yield Figure("Voice: STOI on a clean link", statistics.mean(clarities))
    for title, up, at_least in (("the listener's link", Conditions(), 0.9), ("both links", BAD, None)):
        clarities, delays = conversation(up, BAD)
        yield Figure(
            f"Voice: STOI at 5% loss and 30 ms jitter on {title}",
            statistics.mean(clarities),
            at_least=at_least,
        )
        yield Figure("Voice: from capture to mix there, jitter included", statistics.median(delays), "ms")


def measure() -> Iterator[Figure]:
    for part in (quality, traffic, echo, frame_cost, server_cost):
        yield from part()
