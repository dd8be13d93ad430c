"""Speech from a microphone's samples to a mixer's, in virtual time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import resources
from game.client.bot_voice import read_speech
from game.testing import Conditions
from systems.audio.cleaner import Cleaner
from systems.audio.jitter_buffer import HELD_FRAMES, JitterBuffer
from systems.audio.mixer import BLOCK_FRAMES, RATE_HZ
from systems.audio.opus import FRAME_SAMPLES, Decoder, Encoder
from systems.audio.transmitter import Transmitter
from tests.speech import SENTENCES, Studio, find, spoken
from tests.toy import TOY


@pytest.fixture(scope="module")
def speech():
    return spoken(SENTENCES[1])[: 90 * FRAME_SAMPLES]


@pytest.fixture(scope="module")
def frames(speech):
    encoder = Encoder()
    return [encoder.encode(frame) for frame in speech.reshape(-1, FRAME_SAMPLES)]


def played(frames, arrival_ms, first_serial=0):
    """`arrival_ms` gives each frame's time by its index, or None for one that is lost."""
    buffer, blocks = JitterBuffer(), []
    arrivals = [(arrival_ms(index), index, frame) for index, frame in enumerate([*frames, b""])]
    for now in range(0, 20 * len(frames) + 600, 10):
        for at, index, frame in arrivals:
            if at is not None and now - 10 < at <= now:
                buffer.put((first_serial + index) & 0xFFFF, frame)
        block = buffer.read(BLOCK_FRAMES)
        blocks.append(np.zeros(BLOCK_FRAMES, "f") if block is None else block)
    assert not buffer.talking
    return np.concatenate(blocks)


@pytest.mark.parametrize(
    ("link", "most_ms"),
    [
        (Conditions(), 80),
        (Conditions(loss_percent=5, jitter_ms=30), 150),
        (Conditions(udp_blocked=True), 120),
    ],
)
def test_speech_arrives_soon_and_like_itself(host, speech, link, most_ms):
    match = host(TOY)
    studio = Studio(match, [match.join(name, link=link) for name in ("Ann", "Bob")])
    studio.converse(speech[: RATE_HZ // 2], pause=0.3)
    heard, delay = studio.converse(speech)
    assert find(speech, heard)[1] > 0.85 and 25 < 1000 * delay <= most_ms
    assert not studio.headsets[0].heard.any() and not studio.headsets[1].call.talking


def test_speech_goes_on_while_both_windows_stall(host, speech):
    match = host(TOY)
    people = [match.join(name) for name in ("Ann", "Bob")]
    studio = Studio(match, people)
    studio.converse(speech[: RATE_HZ // 10], pause=0.2)
    for person in people:
        person.frozen = True
    assert find(speech[:RATE_HZ], studio.converse(speech[:RATE_HZ])[0])[1] > 0.9


def test_a_lost_frame_is_recovered_from_the_next(frames, monkeypatch):
    monkeypatch.setattr(JitterBuffer, "_plan", lambda buffer: setattr(buffer, "_wanted_delay", RATE_HZ // 20))

    def error():
        lossy = played(frames, lambda n: None if n % 7 == 3 else 20 * n)
        whole = played(frames, lambda n: 20 * n)
        return np.square(lossy - whole).sum() / np.square(whole).sum()

    recovered = error()
    monkeypatch.setattr(Decoder, "recover", lambda decoder, frame: decoder.conceal())
    assert recovered < 0.3 * error()


def test_the_delay_grows_with_the_jitter_and_shrinks_when_it_is_gone(speech, frames):
    rng, sentences = (
        np.random.default_rng(1),
        (frames + [Encoder().encode(speech[:FRAME_SAMPLES] * 0)] * 20) * 5,
    )
    heard = played(sentences, lambda n: 20 * n + (rng.uniform(0, 90) if n < 165 else 0), first_serial=65_500)
    (jittery, like), (calm, _) = (
        find(speech, heard[n * 110 * FRAME_SAMPLES :][: 110 * FRAME_SAMPLES]) for n in (1, 4)
    )
    assert like > 0.95 and jittery > 0.08 * RATE_HZ and calm < 0.05 * RATE_HZ


def test_a_talker_whose_end_is_lost_falls_silent(frames):
    heard = played(frames, lambda n: 20 * n if n < 30 else None)
    assert heard[: RATE_HZ // 2].any() and not heard[RATE_HZ:].any()


@given(
    st.lists(st.tuples(st.integers(0, 120) | st.integers(0, 65535), st.binary(max_size=160), st.booleans()))
)
def test_any_frames_give_bounded_sound_and_an_end(arrivals):
    buffer = JitterBuffer()
    for serial, frame, read in arrivals:
        buffer.put(serial, frame)
        if read and (block := buffer.read(BLOCK_FRAMES)) is not None:
            assert len(block) == BLOCK_FRAMES and np.abs(block).max() <= 1
    assert any(buffer.read(BLOCK_FRAMES) is None for _ in range(8 * HELD_FRAMES))


def sent_by(samples, threshold, played=None):
    sent = []
    transmitter = Transmitter(lambda serial, frame: sent.append(frame))
    transmitter.threshold = threshold
    for start in range(0, len(samples), BLOCK_FRAMES):
        if played is not None:
            transmitter.reference.note(played[start : start + BLOCK_FRAMES] * (1 + 1j))
        transmitter.feed(samples[start : start + BLOCK_FRAMES])
    return sent


def test_only_speech_opens_the_gate_and_only_with_voice_activation(speech):
    hiss = np.random.default_rng(1).normal(0, 0.003, 2 * RATE_HZ).astype("f")
    room = hiss + np.pad(speech[: RATE_HZ // 2], (RATE_HZ // 2, RATE_HZ))
    sent = sent_by(room, threshold=0.35)
    assert 40 < len(sent) < 60 and all(sent[:-1]) and sent[-1] == b""
    assert sent_by(room, threshold=None) == sent_by(hiss, threshold=0.35) == []


def test_what_the_speakers_play_does_not_open_the_gate(speech):
    echo = 0.5 * np.pad(speech, (RATE_HZ // 20, 0))[: len(speech)]
    assert len(sent_by(echo, 0.35, played=speech)) < 0.4 * len(sent_by(echo, 0.35))


def test_with_a_headset_the_first_words_over_music_are_not_taken_for_echo(speech):
    music, cleaner = 0.25 * read_speech(resources.path("ui", "sounds", "music.ogg"))[: len(speech)], Cleaner()
    cleaned = map(cleaner.clean, *(each.reshape(-1, FRAME_SAMPLES) for each in (speech / 2, music)))
    assert find(speech[: -RATE_HZ // 20], np.concatenate(list(cleaned)))[1] > 0.95
