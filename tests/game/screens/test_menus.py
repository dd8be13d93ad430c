"""The menus, worked as a player works them."""

import pytest

from game.settings import settings_path
from tests.windows import Desktop, until


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, painted=False) as desktop:
        yield desktop


def title_screen(desktop, home):
    return desktop.launch("--window", "480x270", home=home, program="tests.brief")


def test_two_friends_get_from_the_title_screen_to_a_round_and_back_to_the_lobby(desktop):
    ann, bob = title_screen(desktop, "ann"), title_screen(desktop, "bob")
    ann.press("Host Game")
    ann.press("Player")
    ann.type("Ann")
    ann.press("Host")
    ann.wait_for("★ Host")

    bob.wait_for("Join Game")
    bob.key("Down", "Down", "Return")
    bob.wait_for("1 / 5")
    bob.press("Player")
    bob.type("Bob")
    bob.press("Join")
    bob.press("Say something")
    bob.type("<b>hello</b>\n")
    bob.press("Ready")
    ann.wait_for("<b>hello</b>")
    ann.wait_for("Everyone is ready.")

    ann.press("Start")
    bob.wait_without("Lobby")
    for window in (bob, ann):
        window.press("Continue")
    for window in (bob, ann):
        window.wait_for("LAST: FRUIT NINJAS")
        assert {"Lobby", "Ann", "Bob", "YOU", "Not ready"} <= set(window.texts())

    ann.press("Leave")
    bob.wait_for("Add bot")
    ann.press("Replays")
    ann.wait_for("Ann 0, Bob 0")
    ann.press("Watch")
    ann.wait_for("Space: pause")
    ann.key("Right")
    ann.wait_for("A draw!")


def test_each_player_picks_a_team_in_the_lobby(desktop):
    def teams():
        rows = [(-y, text.split()[0]) for text, x, y in window.frame()["labels"] if x < 420 and text.strip()]
        return [text for _, text in sorted(rows) if text in ("Foxes", "Herons")]

    def step(pane):
        steppers = [
            (x, y) for text, x, y in window.frame()["labels"] if x > 920 and text in ("Foxes", "Herons")
        ]
        window.click(*sorted(steppers)[pane])

    window = title_screen(desktop, "home")
    for caption in ("Host Game", "Host", "Change game", "Teams", "Choose", "Add player 2"):
        window.press(caption)
    until(lambda: teams() == ["Foxes", "Herons"], window.texts)
    step(0)
    until(lambda: teams() == ["Herons", "Herons"])
    step(1)
    until(lambda: teams() == ["Herons", "Foxes"])


def test_typing_works_after_clicking_from_one_field_to_another_and_back(desktop):
    window = title_screen(desktop, "home")
    window.press("Join Game")
    name, server = window.wait_for("Player"), window.wait_for("A name or an address")
    for place, text in ((name, "An"), (server, "no such"), (name, "n Lee"), (server, " host")):
        window.click(960, place[1])
        window.type(text)
    assert {"Ann Lee", "no such host"} <= set(window.texts())
    window.key("Return")
    window.wait_for("is not a host")
    settings = until(lambda: next(desktop.folder.rglob("settings.toml"), None))
    until(lambda: 'name = "Ann Lee"' in settings.read_text())


def test_a_mistake_in_the_settings_is_shown_and_the_file_is_kept(desktop, monkeypatch):
    monkeypatch.setenv("FRUIT_NINJAS_HOME", str(desktop.folder / "home"))
    path, mistaken = settings_path(), "volume = 'loud'\n"
    path.parent.mkdir(parents=True)
    path.write_text(mistaken)
    window = title_screen(desktop, "home")
    until(lambda: "volume must be" in " ".join(window.texts()))
    window.press("Settings")
    window.type("Ann")
    window.key("Escape")
    window.key("Escape")
    window.hold("Return")
    assert window.status() == 0
    assert path.read_text() == mistaken
    assert "were not saved" in window.errors


def test_only_what_the_window_changed_is_written_even_after_the_file_was_broken(desktop):
    path = desktop.folder / "home" / "settings.toml"
    window = title_screen(desktop, "home")
    window.press("Settings")
    path.parent.mkdir(exist_ok=True)
    path.write_text("volume = \n")
    window.type("Ann")
    until(lambda: "saved once that is put right" in " ".join(window.texts()))
    assert path.read_text() == "volume = \n"

    edited = '# Mine.\nname = ""\nvolume = 10\nfullscreen = false\n\n[keys.pong]\nleft = "z"  # QWERTZ\n'
    path.write_text(edited)
    window.key("F11")
    until(lambda: path.read_text() == edited.replace('""', '"Ann"').replace("false", "true"), path.read_text)
