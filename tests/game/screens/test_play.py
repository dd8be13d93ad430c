"""`python -m game client` and `play` in real windows."""

import signal
import sys

import psutil
import pytest

from game import catalog
from tests.windows import Desktop, free_port, until

SMALL = ("--window", "480x270")


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, painted=False) as desktop:
        yield desktop


def score_of(name, window):
    """The number below the name on its card, along the top of the field."""
    top = [(text, x) for text, x, y in window.frame()["labels"] if y > 640]
    names = [x for text, x in top if text == name]
    return next((int(text) for text, x in top if text.isdigit() and names and abs(x - names[0]) < 60), 0)


def test_a_swipe_in_one_window_scores_in_both(desktop):
    server, address = desktop.serve("--seconds", 600, "--seed", 1, program="tests.hasty")
    ann = desktop.launch("client", "--host", address, "--name", "Ann", *SMALL)
    bob = desktop.launch("client", "--host", address, "--name", "Bob", *SMALL)
    ann.wait_for("Bob")
    bob.wait_for("Ann")

    def swipe_scores():
        ann.settle()
        ann.wait_without("Dull!")  # A blade that never rests stays dull.
        ann.swipe([(x, 330) for x in (*range(300, 1000, 50), *range(1000, 300, -50))])
        return score_of("Ann", ann) > 0

    until(swipe_scores)
    until(lambda: score_of("Ann", bob) == score_of("Ann", ann) > 0)
    assert score_of("Bob", ann) == score_of("Bob", bob) == 0

    bob.key("F3")
    bob.wait_for("UDP")
    server.send_signal(signal.SIGINT)
    for window in (ann, bob):
        assert window.status() == 0
        assert "The server has stopped." in window.texts()
    assert ann.errors == "The server has stopped.\n"


def test_a_player_goes_again_and_leaves_with_the_last_round(desktop):
    server, address = desktop.serve("--players", 1, "--rounds", 2, "--seconds", 0.2, program="tests.brief")
    ann = desktop.launch("client", "--host", address, *SMALL, program="tests.brief")
    ann.press("Play again")
    assert (ann.status(), server.wait(60)) == (0, 0)
    assert len(list(desktop.folder.rglob("replays/*"))) == 2


def test_a_locked_and_full_room_asks_for_its_password_and_offers_a_view(desktop):
    secret = {"FRUIT_NINJAS_PASSWORD": "open sesame"}
    _, address = desktop.serve("--seats", 1, "--mode", "probe", program="tests.brief", **secret)
    desktop.environment |= secret
    bot = desktop.start([sys.executable, "-m", "tests.brief", "bot", "--host", address, "--style", "idle"])
    until(lambda: "1/1" in desktop.run(sys.executable, "-m", "game", "find", "--seconds", 0.3).decode())
    del desktop.environment["FRUIT_NINJAS_PASSWORD"]

    eve = desktop.launch("client", "--host", address, "--name", "Eve", *SMALL, program="tests.brief")
    eve.wait_for("This server needs a password.")
    eve.type("guess\n")
    eve.wait_for("Wrong password.")
    eve.type("open sesame\n")
    eve.wait_for("The room is full")
    eve.press("Watch")
    eve.wait_for("Watching")
    eve.key("Escape")
    eve.press("Take a seat")
    eve.wait_for("No seat is free")
    bot.terminate()
    eve.wait_for("A seat is free")
    eve.key("Escape")
    eve.press("Take a seat")
    eve.wait_for("YOU")


@pytest.mark.parametrize("game", catalog.names())
def test_a_game_against_bots_opens_no_socket_and_pauses(desktop, game):
    window = desktop.launch("play", "--game", game, *SMALL)
    window.wait_for("Player")
    window.key("Escape")
    window.wait_for("Paused")
    assert psutil.Process(window.process.pid).net_connections("inet") == []


def test_a_server_that_is_not_there_is_one_line(desktop):
    window = desktop.launch("client", "--host", f"127.0.0.1:{free_port()}", *SMALL)
    assert window.status() == 1
    assert window.errors.startswith("Cannot reach") and window.errors.count("\n") == 1


def test_a_makers_mistake_on_a_client_ends_in_one_line(desktop):
    _, address = desktop.serve("--mode", "forgetful", "--players", 1, "--no-announce", program="tests.brief")
    for words in (["client", *SMALL], ["bot"]):
        client = desktop.launch(*words, "--host", address, program="tests.brief")
        assert client.status() == 1
        assert client.errors == "Forgetful.inputs must return a list, and not None\n"


def test_a_makers_sound_that_cannot_be_played_is_named_on_screen(desktop):
    _, address = desktop.serve("--mode", "noisy", "--players", 1, "--no-announce", program="tests.brief")
    window = desktop.launch("client", "--host", address, *SMALL, program="tests.brief")
    window.wait_for("Cannot use the sound pew.wav: no such file")
    assert window.errors.count("pew.wav") == 1
