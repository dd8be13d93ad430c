from dataclasses import dataclass

import construct as c
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.space import Position
from components.wire import WIRES
from game import catalog
from net.codec import Codec
from net.errors import ProtocolError
from net.layout import Blob, Many, Real, Symbol, Text
from net.messages import DOWN, UP, Verb
from net.records import Schema, join

for name in catalog.names():
    catalog.modes(name)
CODECS = [wire for wire in WIRES.values() if wire.kind.__module__.startswith("components.")]
CODECS += [*UP.codecs.values(), *DOWN.codecs.values()]
DERIVED = [codec for codec in CODECS if codec.size]
small_bytes = st.one_of(st.integers(0, 3), st.integers(0, 255))


@dataclass
class One:
    value: object


def codec_of(field):
    return Codec(One, c.Struct("value" / field))


@given(st.lists(small_bytes, min_size=256, max_size=256).map(bytes))
def test_every_derived_packer_agrees_with_construct(noise):
    assert len(DERIVED) > 20
    for codec in DERIVED:
        data = noise[: codec.size]
        try:
            expected = codec.reference.parse(data)
        except ValueError:
            with pytest.raises(ProtocolError):
                codec.unpack(data)
            continue
        assert codec.unpack(b"??" + data, 2) == (expected, 2 + codec.size)
        assert codec.pack(expected) == codec.reference.build(expected)
        with pytest.raises(ProtocolError):
            codec.unpack(data[:-1])


@given(st.lists(small_bytes, max_size=80).map(bytes))
def test_any_bytes_give_a_value_that_survives_a_round_trip_or_the_one_error(data):
    for codec in CODECS:
        try:
            value, _ = codec.unpack(data)
        except ProtocolError:
            continue
        assert value == codec.reference.parse(data)
        packed = codec.pack(value)
        assert packed == codec.reference.build(value)
        assert codec.pack(codec.unpack_whole(packed)) == packed


@given(st.floats(-1e6, 1e6), st.floats(-1000, 3000))
def test_a_position_is_rounded_and_saturates(x, y):
    wire = WIRES[Position]
    assert wire.pack(Position(x, y)) == wire.reference.build(Position(x, y))
    back = wire.unpack_whole(wire.pack(Position(x, y)))
    assert back.x == pytest.approx(min(3071, max(-1024, x)), abs=0.5001)
    assert back.y == pytest.approx(y, abs=0.5001)


@pytest.mark.parametrize(
    ("field", "data"),
    [
        (Real, b"\0\0\0\0\0\0\xf8\x7f"),
        (Symbol(Verb), b"\x63"),
        (Blob(4), b"\x05abcde"),
        (Text(9), b"\x05abc"),
        (Many(c.Int8ul, 4), b"\xff\xff\xff\xff\x0f"),
        (c.Int8ul, b"\x01\x02"),
    ],
    ids=["NaN", "unknown symbol", "too long", "cut short", "a huge count", "stray bytes"],
)
def test_what_construct_would_let_through_is_refused(field, data):
    with pytest.raises(ProtocolError):
        codec_of(field).unpack_whole(data)


def test_long_text_is_cut_between_characters():
    codec = codec_of(Text(5))
    assert codec.unpack_whole(codec.pack(One("ääää"))) == One("ää")


def test_a_layout_that_leaves_out_a_field_is_refused():
    with pytest.raises(TypeError, match="Position has the fields"):
        Codec(Position, c.Struct("x" / c.Int8ul))


SCHEMA = Schema([WIRES[Position], *(codec_of(c.Int8ul) for _ in range(9))])
records = st.tuples(
    st.integers(0, 20) | st.integers(0, 2**60),
    st.sampled_from([(Position, Position(3, 4)), (One, One(7)), (Position, None), (None, None)]),
).map(lambda pair: (pair[0], *pair[1]))


@given(st.lists(records))
def test_records_come_back_as_they_went(sent):
    assert SCHEMA.decode(b"".join(SCHEMA.encode(*record) for record in sent)) == sent


@pytest.mark.parametrize("data", [b"\x03\x01\x02\x03", b"\x80", b"\xbe\x01\x00", b"\xff" + b"\x80" * 20])
def test_a_broken_record_is_refused(data):
    with pytest.raises(ProtocolError):
        SCHEMA.decode(data)


@given(st.lists(st.integers(0, 9), unique=True))
def test_records_in_the_short_form_share_one_header(entities):
    sent = [(entity, Position, Position(entity, 0)) for entity in entities]
    joined = join([SCHEMA.encode(*record) for record in sent])
    assert sorted(SCHEMA.decode(joined)) == sorted(sent)
    short = sum(entity < 7 for entity in entities)
    assert len(joined) == bool(short) + 3 * short + 5 * (len(entities) - short)
