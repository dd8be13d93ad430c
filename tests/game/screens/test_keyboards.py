"""Keys go by their places, and are shown and stored by what they type."""

import pytest
from arcade import key

from game.screens.desktops.base import fitted
from game.screens.desktops.fragments import Surrogates, Wheel
from game.screens.key_names import placed, stored_key, stored_name
from systems.view import keyboard
from systems.view.actions import KEY_NAMES, keys_caption


def layout(alone, shifted):
    return keyboard.Layout(dict(zip(keyboard.PLACES.values(), zip(alone, shifted, strict=True), strict=True)))


FRENCH = layout(
    "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<", "1234567890°+AZERTYUIOP¨£QSDFGHJKLM%~µWXCVBN?./§>"
)
RUSSIAN = layout(
    "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю./", '!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЁ/ЯЧСМИТЬБЮ,|'
)


@pytest.fixture
def use(monkeypatch):
    return lambda layout: monkeypatch.setattr(keyboard, "layout", layout)


@pytest.mark.parametrize(
    ("layout", "caption"),
    [
        (keyboard.US, "W / A / 2 / M / Up"),
        (FRENCH, "Z / Q / 2 / Comma / Up"),
        (RUSSIAN, "Ц (W) / Ф (A) / 2 / Ь (M) / Up"),
    ],
)
def test_keys_are_shown_as_the_players_keyboard_has_them(use, layout, caption):
    use(layout)
    assert keys_caption(["W", "A", "KEY_2", "M", "UP"]) == caption


@pytest.mark.parametrize("layout", [keyboard.US, FRENCH, RUSSIAN])
def test_every_key_comes_back_from_the_settings(use, layout):
    use(layout)
    assert all(stored_key(stored_name(name)) == name for name in map(KEY_NAMES.get, keyboard.PLACES.values()))
    assert [stored_key(stored_name(name)) for name in ("LSHIFT", "CODE_135")] == ["LSHIFT", "CODE_135"]


def test_a_stored_letter_is_still_the_key_that_types_it(use):
    use(FRENCH)
    assert [stored_key(name) for name in ("Z", "AMPERSAND", "KEY_1")] == ["W", "KEY_1", "KEY_1"]
    use(RUSSIAN)
    assert (stored_key("J"), stored_name("J")) == ("J", "AT_J")


def test_a_default_gives_way_to_a_stored_letter_in_its_place(use):
    bindings = {"up": ("UP", "W"), "fire": ("Z",), "up_2": ("W",), "zoom": ("EXCLAMATION",)}
    use(FRENCH)
    assert placed(bindings, {"fire"}) == {"up": ("UP",), "fire": ("W",), "up_2": ("W",), "zoom": ("SLASH",)}


def test_shortcuts_go_by_the_letter_where_the_layout_has_it():
    assert (FRENCH.letter(key.Q), FRENCH.letter(key.M), RUSSIAN.letter(key.V)) == (key.A, 0, key.V)


def test_a_touchpads_small_steps_add_up():
    wheel = Wheel()
    assert sum(wheel.turn(0.1) for _ in range(35)) == 3
    assert [wheel.turn(steps) for steps in (-1, -2, 0, 1)] == [-1, -2, 0, 1]


def test_the_halves_of_an_emoji_become_one_character():
    halves = Surrogates()
    assert [halves.join(each) for each in "\ud83c\udf49é\udf49\ud83ca"] == ["", "🍉", "é", "", "", "a"]


def test_the_default_window_leaves_a_margin_on_a_small_or_scaled_screen():
    assert fitted((1280, 720), (1920, 1080)) == (1280, 720)
    assert fitted((1280, 720), (1920 / 1.5, 1080 / 1.5)) == (1088, 612)
