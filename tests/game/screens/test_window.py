"""What a real window does to the pointer and the keys, whatever happens to it."""

import signal

import pytest
from PIL import Image

from tests.windows import Desktop, until


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, size=(1400, 800)) as desktop:
        yield desktop


def probe(desktop):
    window = desktop.launch(
        "play", "--mode", "probe", "--bots", "0", "--window", "640x360", program="tests.brief"
    )
    window.wait_for("pane 0 rests")
    return window


def reading(window, name):
    window.settle()
    return [float(word) for text in window.texts() if text.startswith(name) for word in text.split()[1:]]


def assert_pointer_is_true(window):
    for x, y in ((40, 680), (1200, 150)):
        window.point(x, y)
        window.settle()
        assert reading(window, "pointer") == pytest.approx([x, y], abs=4)


@pytest.mark.parametrize("percent", [125, 200])
def test_the_field_is_under_the_pointer_on_a_scaled_display(desktop, percent):
    desktop.set_scaling(percent)
    window = probe(desktop)
    assert window.frame()["size"] == [640 * percent // 100, 360 * percent // 100]
    assert_pointer_is_true(window)


def test_the_field_is_under_the_pointer_at_any_shape_and_in_full_screen(desktop):
    window = probe(desktop)
    for size in ((500, 700), (1300, 400)):
        window.resize(*size)
        assert_pointer_is_true(window)
    window.key("F11")
    until(lambda: window.frame()["size"] == [1400, 800])
    assert_pointer_is_true(window)

    window.key("F12")
    window.wait_for("Saved")
    (picture,) = desktop.folder.rglob("*.png")
    assert Image.open(picture).size == (1400, 788)
    window.key("F11")
    until(lambda: window.frame()["size"] != [1400, 800])


def test_a_stroke_ends_where_the_pointer_leaves_or_the_window_stalls(desktop):
    window = probe(desktop)
    window.point(100, 100)
    (before,) = reading(window, "stroke")
    desktop.run("xdotool", "mousemove", 1300, 700)
    window.point(1100, 600)
    (after,) = reading(window, "stroke")
    assert after > before

    window.process.send_signal(signal.SIGSTOP)
    window.swipe([(1000, 600), (100, 100), (900, 500)], step_seconds=0.25)
    window.process.send_signal(signal.SIGCONT)
    assert reading(window, "stroke")[0] >= after + 3


def test_a_held_key_is_released_when_the_focus_or_the_chat_takes_the_keyboard(desktop):
    _, address = desktop.serve("--mode", "probe", "--players", 1, "--no-announce", program="tests.brief")
    window = desktop.launch("client", "--host", address, "--window", "640x360", program="tests.brief")
    window.wait_for("pane 0 rests")
    window.hold("space")
    window.wait_for("pane 0 jumps")
    window.blur()
    window.wait_for("pane 0 rests")
    window.desktop.run("xdotool", "keyup", "space")

    window.hold("space")
    window.wait_for("pane 0 jumps")
    window.key("Return")
    window.wait_for("pane 0 rests")


def test_two_players_share_a_keyboard_and_rebind_it(desktop):
    window = probe(desktop)
    window.key("Escape")
    window.press("Add player 2")
    window.wait_for("pane 1 rests")
    window.hold("w")
    window.wait_for("pane 1 jumps")
    assert "pane 0 rests" in window.texts()
    window.release("w")

    window.key("Escape")
    for caption in ("Settings", "Keys…", "Jump"):
        window.press(caption)
    window.key("j", "Escape", "Escape", "Escape")
    window.hold("j")
    window.wait_for("pane 0 jumps")
    settings = until(lambda: next(desktop.folder.rglob("settings.toml"), None))
    assert 'jump = ["J"]' in settings.read_text()
