from random import Random

from hypothesis import given
from hypothesis import strategies as st

from net.sealing import SEAL_BYTES, WINDOW, Opener, Sealer

KEY, OTHER = bytes(range(16)), bytes(range(1, 17))


def test_it_adds_18_bytes_and_shows_nothing():
    sealed = Sealer(KEY).seal(b"a secret swipe")
    assert len(sealed) - len(b"a secret swipe") == SEAL_BYTES == 18
    assert b"secret" not in sealed
    assert Opener(KEY).open(sealed) == b"a secret swipe"


def test_no_changed_bit_and_no_cut_or_lengthened_copy_opens_or_spoils_the_real_one():
    sealed, opener = Sealer(KEY, b"ab").seal(b"play"), Opener(KEY, b"ab")
    flipped = [(int.from_bytes(sealed) ^ 1 << bit).to_bytes(len(sealed)) for bit in range(8 * len(sealed))]
    for forged in [*flipped, *(sealed[:length] for length in range(len(sealed))), sealed + b"\0"]:
        assert opener.open(forged) is None
    assert Opener(OTHER, b"ab").open(sealed) is None
    assert opener.open(sealed) == b"play"


@given(st.lists(st.integers(0, 3 * WINDOW), max_size=200))
def test_each_opens_once_in_any_order_unless_it_is_behind_the_window(order):
    sealer, opener, seen = Sealer(KEY), Opener(KEY), set()
    sealed = [sealer.seal(str(number).encode()) for number in range(3 * WINDOW + 1)]
    for number in order:
        fresh = number not in seen and number > max(seen, default=-1) - WINDOW
        assert opener.open(sealed[number]) == (str(number).encode() if fresh else None)
        seen |= {number} if fresh else set()


def test_when_the_low_bits_wrap_no_nonce_comes_again_and_nothing_old_opens():
    sealer, opener, rng, sealed = Sealer(KEY), Opener(KEY), Random(1), []
    for _ in range(2**17 + 10):
        sealed.append(sealer.seal(b""))
        if rng.random() < 0.001:  # Long stretches are lost.
            assert opener.open(sealed[-1]) == b""
    assert len(set(sealed)) == len(sealed)  # Under one nonce, the same text would give the same bytes.
    assert opener.open(sealed[-(2**16) - 1]) is None
