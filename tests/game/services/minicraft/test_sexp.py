import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.minicraft import Burial, Direction
from game.services.minicraft.cells import Square, read_cells, write_cells
from game.services.minicraft.protocol import read_action, read_registration
from game.services.minicraft.sexp import SexpError, read
from systems.minicraft.stacks import SUPPLY, burnt, placed, with_gold
from tests.minicraft import GOLD, GRASS, LEFT, ROCK, SMASH, TNT, WATER, parsed, place

FOUR_CELLS = (
    "(((0 0) (grass (tnt 22)) ()) ((1 0) () ((0 left))) ((0 1) (rock gold) ((1 up))) ((1 1) (water) ()))"
)
ONE_CELL = "(((0 0) () ((0 down) (1 right))))"


def test_cells_are_read_from_the_top_down():
    assert read_cells(read(FOUR_CELLS)) == [
        Square(0, 0, bytes([GRASS, TNT + 22])),
        Square(1, 0, b"", ((0, Direction.LEFT),)),
        Square(0, 1, bytes([ROCK, GOLD]), ((1, Direction.UP),)),
        Square(1, 1, bytes([WATER])),
    ]


@pytest.mark.parametrize("text", [FOUR_CELLS, ONE_CELL, "()"])
def test_cells_are_written_as_they_were_read(text):
    assert write_cells(read_cells(read(text))) == text


@given(st.lists(st.sampled_from([*SUPPLY, GOLD]), max_size=25))
def test_whatever_play_can_stack_survives_both_ways(materials):
    stack = b""
    for material in materials:
        stack = burnt((with_gold(stack) if material is GOLD else placed(stack, material)) or stack)
    text = write_cells([Square(19, 3, stack)])
    assert read(text) == parsed(text)
    assert read_cells(read(text)) == [Square(19, 3, stack)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("grass", "the cells must be a list"),
        ("(((0 0) ()))", "a cell must be"),
        ("(((0 20) () ()))", "from 0 to 19, not 20"),
        ("(((0 1.0) () ()))", "from 0 to 19, not 1.0"),
        ("(((0 0) () ()) ((0 0) () ()))", "cell (0 0): it is listed twice"),
        ("(((0 0) nil ()))", "the materials must be a list, not nil"),
        ("(((2 3) (lava) ()))", "cell (2 3): a material other than TNT must be one of"),
        ('(((0 0) ("grass") ()))', 'not "grass"'),
        ("(((0 0) (tnt) ()))", "TNT must be (tnt FUSE)"),
        ("(((0 0) ((tnt 0)) ()))", "from 1 to 30, not (tnt 0)"),
        ("(((0 0) ((tnt 31)) ()))", "from 1 to 30"),
        ("(((0 0) (grass rock) ()))", "only rock may lie on rock, not grass"),
        ("(((0 0) (water water) ()))", "only rock may lie on water"),
        (f"(((0 0) ({'wood ' * 17}) ()))", "at most 16 items, not 17"),
        ("(((0 0) () ((t up))))", "a player must be (ID DIR)"),
        ("(((0 0) () ((-1 up))))", "natural number"),
        ("(((0 0) () ((1 north))))", "a direction must be one of left, right, up, down, not north"),
        ("(((0 0) () ((1 up))) ((1 0) () ((1 up))))", "player 1 is listed twice"),
    ],
)
def test_a_bad_cell_is_refused_by_name(text, fault):
    with pytest.raises(SexpError, match=re.escape(fault)):
        read_cells(read(text))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("world123", "world123"),
        ("t", "t"),
        ("nil", "nil"),
        ("nan", "nan"),
        ("|a b|", "a b"),
        ("|42|", "42"),
        ("||", ""),
        (r"a\|b\ c", "a|b c"),
        ("|(;'|x", "(;'x"),
        ('"Zoë (2)"', "Zoë (2)"),
        (r'"\"\\\n\u00E9\U0001F600"', '"\\\né😀'),
    ],
)
def test_a_name_is_any_symbol_or_string(written, name):
    assert read_registration(f"(REGISTER ((name {written})))") == name


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("(move left)", LEFT),
        (" ( smash )\r", SMASH),
        ("(place tnt)", place(TNT)),
        ("(burygold 0 19)", Burial(0, 19)),
    ],
)
def test_actions(line, action):
    assert read_action(line) == action


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("", "one value, not 0"),
        ("(smash) (smash)", "one value, not 2"),
        ("(smash", "never closed"),
        ("(smash))", "closes nothing"),
        ('(place "rock)', "column 8"),
        ("'(smash)", "column 1"),
        ("(" * 900, "nested more than 8"),
        ("(smash 1)", "expected (move DIR)"),
        ('("smash")', "expected (move DIR)"),
        ("(move LEFT)", "a direction must be"),
        ("(place gold)", "one of grass, rock, wood, water, tnt, not gold"),
        ("(burygold 20 0)", "not 20"),
        ("(burygold -1 0)", "not -1"),
        ("(burygold ٣ 0)", "whole number"),
        (f"(burygold {'9' * 900} 0)", "999..."),
        ("(move |\x1b[2J|)", r"not \x1b[2J"),
    ],
)
def test_a_bad_line_is_refused_by_name(line, fault):
    with pytest.raises(SexpError, match=re.escape(fault)):
        read_action(line)


@given(
    st.lists(st.sampled_from([*"()|\\\"' \n\0é1", "\\u", "\\U00FFFFFF", "move", "(burygold "]), max_size=12)
)
def test_any_other_line_raises_one_kind_of_error_that_is_safe_to_log(parts):
    with pytest.raises(SexpError) as refusal:
        read_registration("".join(parts))
    assert str(refusal.value).isprintable()
