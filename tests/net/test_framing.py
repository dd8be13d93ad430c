from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.errors import ProtocolError
from net.framing import Reader
from net.messages import UP, Goodbye, Hello, Join, Say

SENT = [Hello(), Join("Änn", "room", secret=b"key"), Say("你好 🍉"), Goodbye()]
STREAM = b"".join(map(UP.frame, SENT))


@given(st.sets(st.integers(0, len(STREAM))) | st.just(set(range(len(STREAM)))))
def test_it_does_not_matter_how_the_stream_is_cut(cuts):
    reader, edges = Reader(UP), sorted(cuts | {0, len(STREAM)})
    parts = [STREAM[start:end] for start, end in pairwise(edges)]
    assert [message for part in parts for message in reader.feed(part)] == SENT


def test_an_oversized_message_is_refused_before_it_has_arrived():
    with pytest.raises(ProtocolError, match="longer than 2048"):
        list(Reader(UP).feed((2049).to_bytes(4, "little")))


def test_no_two_messages_get_one_number():
    with pytest.raises(ValueError, match="message 1 is already Join"):
        UP.message(1, UP.codecs[0].layout)
