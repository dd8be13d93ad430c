from arcade import key
from hypothesis import given
from hypothesis import strategies as st

from game.screens.widgets.draft import Draft

MOTIONS = [value for name, value in vars(key).items() if name.startswith("MOTION_")]


def test_typing_replaces_the_selection():
    draft = Draft("hello big world", 50)
    draft.move(key.MOTION_PREVIOUS_WORD)
    draft.move(key.MOTION_PREVIOUS_WORD, select=True)
    draft.type("small ")
    assert draft.text == "hello small world"


def test_backspace_and_delete_erase_on_either_side():
    draft = Draft("abcd", 50)
    draft.place(2)
    draft.move(key.MOTION_BACKSPACE)
    draft.move(key.MOTION_DELETE)
    assert (draft.text, draft.caret) == ("ad", 1)


def test_a_paste_is_one_line_and_no_longer_than_the_limit():
    assert Draft("one\ntwo\x1bthree" * 10_000, 11).text == "one two thr"


@given(st.lists(st.text() | st.tuples(st.sampled_from(MOTIONS), st.booleans())))
def test_any_editing_keeps_the_caret_within_a_bounded_text(edits):
    draft = Draft("", 12)
    for edit in edits:
        draft.type(edit) if isinstance(edit, str) else draft.move(*edit)
        assert 0 <= draft.span[0] <= draft.span[1] <= len(draft.text) <= 12
