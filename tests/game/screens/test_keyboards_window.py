"""Other keyboard layouts in a real window. Numbers are X's key codes, which name places."""

import pytest

from tests.windows import Desktop, until

AT_W, AT_E, AT_A, AT_Q, AT_BRACKET, AT_2 = "25", "26", "38", "24", "34", "11"


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, painted=False) as desktop:
        desktop.environment["LC_ALL"] = "C.UTF-8"
        yield desktop


def test_a_default_key_is_in_its_place_and_any_key_can_be_bound(desktop):
    desktop.run("setxkbmap", "ru")
    window = desktop.launch(
        "play", "--mode", "probe", "--bots", "0", "--window", "640x360", program="tests.brief"
    )
    window.wait_for("pane 0 rests")
    window.hold(AT_W)
    window.wait_for("pane 0 jumps")
    window.release(AT_W)
    window.key("Escape")
    for caption in ("Settings", "Keys…", "Space / Ц"):
        window.press(caption)
    window.key(AT_A, "Escape", "Escape", "Escape")
    window.hold(AT_A)
    window.wait_for("pane 0 jumps")
    settings = until(lambda: next(desktop.folder.rglob("settings.toml"), None))
    assert 'jump = ["AT_A"]' in settings.read_text()


def test_a_dead_key_accents_the_next_letter_under_the_pointer_and_in_full_screen(desktop):
    desktop.run("setxkbmap", "fr")
    window = desktop.launch("--window", "640x360")
    window.press("Settings")
    window.click(800, window.wait_for("Your name")[1])
    window.key(AT_BRACKET, AT_E, AT_2)
    window.wait_for("êé")
    window.key("F11")
    until(lambda: window.frame()["size"] == list(desktop.size))
    window.point(640, 360)
    window.key(f"ctrl+{AT_Q}", AT_BRACKET, AT_Q)
    until(lambda: "â" in window.texts(), lambda: str(window.texts()))
