from hypothesis import given
from hypothesis import strategies as st

from systems.view.marks import shortened, text_width, wrapped
from systems.view.theme import PLAIN

TEXT = st.text("iW é你😀", max_size=80)


@given(TEXT)
def test_wrapped_lines_fit_and_lose_nothing_but_spaces(text):
    lines = wrapped(text, 20, PLAIN, 100)
    assert all(text_width(line, 20, PLAIN) <= 100.001 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_lines_break_between_words():
    assert wrapped("slice the fruit", 20, PLAIN, 90) == ["slice the", "fruit"]


@given(TEXT)
def test_a_shortened_text_fits_and_says_that_it_was_cut(text):
    short = shortened(text, 20, PLAIN, 100)
    assert text_width(short, 20, PLAIN) <= 100.001
    assert short == text or (short.endswith("…") and text.startswith(short[:-1]))
