from dataclasses import dataclass, make_dataclass
from enum import IntEnum
from typing import NamedTuple

import pytest
from construct import BitsInteger, BitStruct, Flag, Int8ul, Int16sl, Int16ul, Int32sl, Struct
from hypothesis import given
from hypothesis import strategies as st

from game import catalog
from game.replay.budget import WorkBudget
from game.replay.file import Damaged
from game.replay.layouts import decoder, described
from net.codec import Codec
from net.errors import ProtocolError
from net.layout import Angle, Fixed, Many, Nested, Symbol, Text, Within
from net.records import Schema
from systems.engine.plan import plan_for

Hue = IntEnum("Hue", {"RED": 0, "GREEN": 1, "BLUE": 2})
BYTE = {"type": "Number", "format": "<B"}


@dataclass
class Kite:
    x: float
    hue: Hue
    tail: int
    label: str = "plain"


KITE = Struct(
    "x" / Fixed(Int32sl, 0.25), "hue" / Symbol(Hue), "tail" / Within(Int8ul, 1, 9), "label" / Text(8)
)
TODAY = Schema([Codec(Kite, KITE)])


def older(name, layout):
    members = layout.subcons if isinstance(layout, Struct) else layout.subcon.subcons
    return Codec(make_dataclass(name, [member.name for member in members]), layout)


def carried_over(old, *values, today=TODAY):
    schema = Schema([old])
    [(_, _, value)] = decoder(described(schema), today, WorkBudget())(
        schema.encode(3, old.kind, old.kind(*values))
    )
    return value


def test_fields_are_matched_by_name_whatever_their_order_size_and_scale():
    old_hue = IntEnum("Hue", {"BLUE": 0, "RED": 1})
    layout = Struct("tail" / Int16ul, "wind" / Flag, "hue" / Symbol(old_hue), "x" / Fixed(Int16sl, 0.5, 100))
    assert carried_over(older("Kite", layout), 500, True, old_hue.BLUE, -7.5) == Kite(
        -7.5, Hue.BLUE, 9, "plain"
    )


def test_a_new_field_gets_its_default_or_else_a_blank():
    old = older("Kite", BitStruct("x" / Fixed(BitsInteger(7), offset=-10), "gone" / Flag))
    assert carried_over(old, -4, True) == Kite(-4, Hue.RED, 1, "plain")


def test_lists_of_nested_values_are_converted_too():
    class Bow(NamedTuple):
        turn: float
        size: int = 5

    old_bow = make_dataclass("Bow", ["turn"])
    today = older(
        "Tail", Struct("bows" / Many(Nested(Bow, Struct("turn" / Angle(Int16ul), "size" / Int8ul)), 2))
    )
    old = older("Tail", Struct("bows" / Many(Nested(old_bow, Struct("turn" / Angle(Int8ul))), 9)))
    tail = carried_over(old, (old_bow(0),) * 3, today=Schema([today]))
    assert tail.bows == (Bow(0, 5), Bow(0, 5))


def test_components_are_renumbered_and_a_retired_one_is_passed_over():
    string, kite = older("String", Struct("words" / Text(40))), Kite(1, Hue.GREEN, 2, "box")
    schema = Schema([string, *TODAY.codecs])
    data = schema.encode(1, string.kind, string.kind("long")) + schema.encode(1, Kite, kite)
    data += schema.encode(1, string.kind) + schema.encode(2, None)
    assert decoder(described(schema), TODAY, WorkBudget())(data) == [(1, Kite, kite), (2, None, None)]


@pytest.mark.parametrize("name", catalog.names())
def test_every_layout_of_every_game_can_be_read_from_its_description(name):
    for game in catalog.modes(name):
        schema = plan_for(game).schema
        renamed = [[f"Old{kind}", layout] for kind, layout in described(schema)]
        assert decoder(renamed, schema, WorkBudget())(schema.encode(1, None)) == [(1, None, None)]


def nested(depth):
    return BYTE if not depth else {"type": "Many", "limit": 9, "of": nested(depth - 1)}


@pytest.mark.parametrize(
    "field",
    [
        ["x); import os; (", BYTE],
        ["x", {"type": "Number", "format": "<999999999s"}],
        ["x", {"type": "Many", "limit": 10**12, "of": {"type": "Struct", "fields": []}}],
        ["x", {"type": "Fixed", "of": {"type": "Flag"}, "step": 1, "offset": 0}],
        ["x", nested(50)],
        [7, BYTE],
        "x",
    ],
)
def test_a_layout_that_we_would_never_write_is_refused(field):
    with pytest.raises(Damaged):
        decoder([["Kite", {"type": "Struct", "fields": [field]}]], TODAY, WorkBudget())


@given(st.binary(max_size=30))
def test_any_bytes_under_an_old_layout_give_valid_values_or_the_one_error(data):
    old = older("Kite", Struct("label" / Many(Text(3), 200), "hue" / Int8ul, "x" / Text(4), "tail" / Int16sl))
    try:
        records = decoder(described(Schema([old])), TODAY, WorkBudget())(b"\x00" + data)
    except ProtocolError:
        return
    assert all(1 <= kite.tail <= 9 for _, _, kite in records if kite)
