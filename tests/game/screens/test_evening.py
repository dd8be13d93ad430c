"""A game night, as its players work it."""

import psutil
import pytest

from game.server.standings import POINTS
from tests.windows import Desktop, until

BOTS = ("Kiwi Bot", "Yuzu Bot", "Mango Bot")


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, painted=False) as desktop:
        yield desktop


def title_screen(desktop, home):
    return desktop.launch("--window", "480x270", home=home, program="tests.short_rounds")


def host_and_guest(desktop):
    """Neither has a name until the lobby asks."""
    ann, bob = title_screen(desktop, "ann"), title_screen(desktop, "bob")
    ann.press("Host Game")
    ann.press("Host")
    ann.wait_for("What's your name?")
    ann.type("Ann\n")
    bob.press("Join Game")
    bob.wait_for("1 / 5")
    bob.press("Join")
    bob.wait_for("What's your name?")
    bob.type("Bob\n")
    ann.wait_for("Bob")
    return ann, bob


def go_on(window):
    """Presses what leads on from the results or the standings. Returns the labels that were there."""
    labels = window.frame()["labels"]
    texts = [text for text, _, _ in labels]
    if not any("champion" in text or "share the cup" in text for text in texts):
        for text, x, y in labels:
            if text == "Ready" or text.startswith("Continue"):
                window.click(x, y)
    return texts


def standings(window):
    """Each name in the last table, with the total at the end of its row."""
    right = sorted((-y, x, text) for text, x, y in window.frame()["labels"] if x > 664 and 230 < y < 610)
    rows = {y: [text for other, _, text in right if other == y] for y, _, _ in right}
    return {row[1]: int(row[-1]) for row in rows.values()}


def test_two_windows_and_three_bots_play_a_cup_of_three_games_to_its_champion(desktop):
    ann, bob = host_and_guest(desktop)
    for name in BOTS:
        ann.press("Add bot")
        bob.wait_for(name)
    ann.press("Play a cup")
    for card in ("Zen", "PongOut", "Classic", "NetRace", "Race"):
        ann.press(card)
    ann.press("Done")
    bob.wait_for("Fruit Ninjas, PongOut, NetRace")
    ann.press("Start the cup")

    seen = {ann: set(), bob: set()}

    def crowned():
        for window in seen:
            seen[window].update(go_on(window))
        return all(
            "★ GOOD SPORT" in texts or "★ MOST WINS" in texts or "★ STEADY HAND" in texts
            for texts in seen.values()
        )

    for progress in ("Game 2 of 3", "Game 3 of 3"):
        until(lambda wanted=progress: crowned() or wanted in seen[ann], ann.texts)
    until(crowned, ann.texts)
    assert all(
        {"Game 2 of 3", "Semi-final", "Game 3 of 3", "Up next".upper()} <= texts for texts in seen.values()
    )

    champions = next(text for text, x, y in bob.frame()["labels"] if x < 664 and y == 300).split(" & ")

    def the_champion_leads_once_the_totals_have_counted_up():
        table = standings(ann)
        return (
            table == standings(bob)
            and set(table) == {"Ann", "Bob", *BOTS}
            and sum(table.values()) >= 2 * sum(POINTS[:5]) + 34
            and {table[name] for name in champions} == {max(table.values())}
        )

    until(
        the_champion_leads_once_the_totals_have_counted_up,
        lambda: f"{champions} {standings(ann)} {standings(bob)}",
    )
    bob.press("Continue")
    bob.wait_for("LAST: GAME NIGHT")
    assert ann.errors == bob.errors == ""


def test_a_host_is_warned_before_quitting_and_told_at_once_when_the_server_dies(desktop):
    ann, bob = host_and_guest(desktop)
    ann.wait_for("Swipe to slice")
    ann.key("Escape")
    ann.press("Quit to desktop")
    ann.wait_for("it ends for Bob")
    ann.press("Stay")
    ann.press("Resume")
    bob.press("Leave")
    ann.wait_for("Bob left.")
    (server,) = psutil.Process(ann.process.pid).children()
    server.kill()
    ann.wait_for("The server on this computer has stopped")
    assert 'name = "Ann"' in (desktop.folder / "ann" / "settings.toml").read_text()


def test_single_player_asks_once_and_starts_a_championship_with_no_lobby(desktop):
    window = title_screen(desktop, "home")
    for caption in ("Single Player", "NetRace", "Championship", "Flea", "Play", "Continue"):
        window.press(caption)
        assert "Lobby" not in window.texts()
        assert caption != "Flea" or "Meadow" in window.texts(), "the garage shows the first track"
    window.wait_for("Game 2 of 6")
    assert "Car: Flea" in window.texts()
