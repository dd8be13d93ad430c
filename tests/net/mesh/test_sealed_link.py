"""The key agreement, the two ends of a link and the pulse keys, each by itself."""

from contextlib import suppress
from unittest.mock import patch

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from hypothesis import given
from hypothesis import strategies as st

from net.errors import ProtocolError
from net.mesh import greetings, noise
from net.mesh.admission import OPEN_KEY, REMEMBERED, Access, Admission, group_key
from net.mesh.greetings import Verdict
from net.mesh.noise import KeyAgreement
from net.mesh.sealed_link import Callee, Caller, Content
from net.mesh.sealed_pulses import SealedPulses
from tests.peers import LOCAL

EDITION, KEY, NEAR, FAR = 7, b"k" * 32, "10.0.0.9", "198.51.100.9"
ACCESS = Access((LOCAL,), KEY)


def ends(key=KEY, host=NEAR, admission=None):
    return Caller(EDITION, Access((), key)), Callee(EDITION, admission or Admission(ACCESS), host, 0)


def proof_from(caller, callee):
    return caller.feed(callee.feed(caller.call, 0))


def stream_of(callee, *parts):
    """What comes out before the link breaks."""
    stream = b""
    with suppress(ProtocolError):
        for part in parts:
            callee.feed(part, 0)
            for _, record in callee.records():
                stream += record
    return stream


def test_the_handshake_gives_the_same_bytes_as_the_noiseprotocol_package():
    secrets = [X25519PrivateKey.from_private_bytes(letter * 32) for letter in (b"i", b"r")]
    with patch.object(noise, "X25519PrivateKey", **{"generate.side_effect": secrets}):
        initiator, responder = KeyAgreement(KEY, b"prologue"), KeyAgreement(KEY, b"prologue")
    second, cipher = responder.respond(first := initiator.begin())
    one, two = cipher.encrypt(b"one"), cipher.encrypt(b"two")
    assert [each.hex() for each in (first, second, one, two)] == [
        "1b1b8caa8136a07b19cdc42dbff58c341de0087d8feaecf29eec0ed4fd0c3355b878142352ab0776ec454222f4b6d313",
        "cd48d0681ea73f09a00f83859bd10880df56822019cda3c883e0d1514e35b1069f6cc8917190d7bade1a14f86102988c",
        "7bb9f090e281515101db71c685d7179a68578c",
        "381e62c4bdb092c4b97ccf9a940db1749a99f8",
    ]
    assert initiator.finish(second).decrypt(one) == b"one"


def test_a_password_gives_one_key_however_its_accents_are_typed_and_the_key_is_never_shown():
    key = group_key("caf\u00e9")
    assert key == group_key("cafe\u0301") != OPEN_KEY == group_key("")
    assert "key" not in repr(Access((LOCAL,), key))


@given(st.lists(st.integers(1, 40_000), min_size=1, max_size=3), st.integers(1, 5000))
def test_a_stream_arrives_whole_however_it_is_cut(lengths, cut):
    caller, callee = ends()
    answer = b"".join(callee.feed(bytes([byte]), 0) for byte in caller.call)
    sent = b"".join(caller.feed(bytes([byte])) for byte in answer)
    messages = [bytes([number]) * length for number, length in enumerate(lengths)]
    sent += b"".join(caller.seal(Content.STREAM, message) for message in messages)
    assert stream_of(callee, *(sent[at : at + cut] for at in range(0, len(sent), cut))) == b"".join(messages)


def test_no_bit_of_a_link_can_be_altered():
    for bit in range(8 * (noise.HANDSHAKE_BYTES + 2 + 1 + 2 + noise.TAG_BYTES)):
        caller, callee = ends()
        sent = bytearray(proof_from(caller, callee) + caller.seal(Content.STREAM, b"hi"))
        sent[bit // 8] ^= 1 << bit % 8
        assert stream_of(callee, bytes(sent), caller.seal(Content.STREAM, bytes(20_000))) == b""


@pytest.mark.parametrize(("order", "arrives"), [((0, 1, 2), b"abc"), ((0, 0, 1), b"a"), ((0, 2, 1), b"a")])
def test_a_record_opens_once_and_only_in_its_place(order, arrives):
    caller, callee = ends()
    proof = proof_from(caller, callee)
    records = [caller.seal(Content.STREAM, letter) for letter in (b"a", b"b", b"c")]
    assert stream_of(callee, proof, *(records[number] for number in order)) == arrives


def test_a_callees_own_words_prove_nothing_to_it():
    caller, callee = ends()
    callee.feed(callee.feed(caller.call, 0)[greetings.ANSWER_BYTES :], 0)
    assert callee.refusal is Verdict.WRONG_PASSWORD


def test_whoever_merely_calls_gets_nothing_that_depends_on_the_password():
    secret, answers = X25519PrivateKey.generate(), set()
    for key in (KEY, b"x" * 32):
        caller, callee = ends(b"y" * 32, admission=Admission(Access((LOCAL,), key)))
        with patch.object(noise, "X25519PrivateKey", **{"generate.return_value": secret}):
            answer = callee.feed(caller.call, 0)
        answers.add(answer + callee.feed(caller.feed(answer), 0))
    assert len(answers) == 1


def test_guesses_from_afar_are_limited_even_on_links_that_were_opened_together():
    admission = Admission(ACCESS)
    pairs = [ends(key, FAR, admission) for key in [b"x" * 32] * 3 + [KEY]]
    for (_, callee), proof in zip(pairs, [proof_from(*pair) for pair in pairs], strict=True):
        callee.feed(proof, 0)
    assert [callee.refusal for _, callee in pairs] == [Verdict.WRONG_PASSWORD] * 3 + [Verdict.BUSY]
    assert admission.take_handshake(FAR, 5)


def test_a_crowd_from_afar_uses_up_no_handshake_of_the_local_network():
    admission = Admission(ACCESS)
    assert sum(admission.take_handshake(f"198.51.100.{n}", 0) for n in range(250)) == 100
    assert admission.take_handshake(NEAR, 0)


@given(st.integers(0, greetings.CALL_BYTES), st.lists(st.binary(max_size=120), max_size=4))
def test_any_bytes_open_neither_end_and_raise_one_kind_of_error(true_start, parts):
    caller, callee = ends()
    assert stream_of(callee, caller.call[:true_start], *parts) == b""
    with suppress(ProtocolError):
        for part in (greetings.answer(EDITION, Verdict.WELCOME)[:true_start], *parts):
            caller.feed(part)
    assert not callee.is_open and not caller.is_open


def pulse(text=b"pulse"):
    return (1).to_bytes(4, "little") + (9574).to_bytes(2, "little") + text


def acquainted():
    ann, bob = SealedPulses(EDITION, 1, 9574), SealedPulses(EDITION, 2, 9574)
    bob.take_over(ann.handover(), 0)
    return ann, bob


@given(st.binary(min_size=1, max_size=200), st.integers(0), st.binary(max_size=60))
def test_a_pulse_opens_once_unaltered_and_never_for_its_sender(text, bit, junk):
    ann, bob = acquainted()
    sealed = ann.seal(pulse(text))
    altered = bytearray(sealed)
    altered[bit // 8 % len(sealed)] ^= 1 << bit % 8
    for bad in (bytes(altered), sealed[:-1], sealed + junk + b"!", sealed[:8] + junk, junk):
        assert bob.open(bad, 0) is None
    assert ann.open(sealed, 0) is ann.unknown_sender(sealed) is None
    assert (bob.open(sealed, 0), len(sealed)) == (pulse(text), len(pulse(text)) + 20)
    bob.take_over(ann.handover(), 0)
    assert bob.open(sealed, 0) is None


def test_a_latecomer_opens_new_pulses_after_the_counter_has_wrapped_and_no_old_one():
    ann, bob = SealedPulses(EDITION, 1, 9574), SealedPulses(EDITION, 2, 9574)
    old = [ann.seal(pulse()) for _ in range(70_000)]
    assert bob.unknown_sender(old[-1]) == (1, 9574)
    bob.take_over(ann.handover(), 0)
    assert not any(bob.open(each, 0) for each in old[:200] + old[-200:])
    assert bob.open(ann.seal(pulse()), 0) == pulse()


def test_a_peer_that_restarts_with_the_same_number_has_another_key():
    assert acquainted()[0].seal(pulse()) != acquainted()[0].seal(pulse())


def test_pulse_keys_are_forgotten_when_silent_or_too_many():
    ann, bob = acquainted()
    bob.forget_silent(301)
    assert bob.open(ann.seal(pulse()), 301) is None
    for sender in (ann, *(SealedPulses(EDITION, 3 + number, 1) for number in range(REMEMBERED))):
        bob.take_over(sender.handover(), 301)
    assert bob.open(ann.seal(pulse()), 301) is None


@given(st.binary(max_size=31) | st.binary(min_size=33))
def test_a_malformed_pulse_key_is_refused(handover):
    with pytest.raises(ProtocolError):
        acquainted()[1].take_over(handover, 0)
