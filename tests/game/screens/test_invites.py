"""Invites, private rooms and Quick Play, worked as a player works them."""

import json

import pytest

from tests.windows import Desktop


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, painted=False) as desktop:
        yield desktop


def title_screen(desktop, home):
    return desktop.launch("--window", "480x270", home=home, program="tests.brief")


def press(window, *captions):
    for caption in captions:
        window.press(caption)


def test_from_host_game_to_a_round_by_copy_and_paste_alone(desktop):
    ann, bob = title_screen(desktop, "ann"), title_screen(desktop, "bob")
    press(ann, "Host Game", "None")
    ann.type("sesame\n")
    press(ann, "Copy invite", "Revoke invite")

    bob.press("Join Game")
    bob.wait_for("shows no names")
    bob.press("Paste")
    bob.wait_without("shows no names")
    bob.wait_for("An invite to 127.0.0.1:")
    assert next(text for text in bob.texts() if "invite-" in text).rstrip("•") == "fruit-ninjas-invite-"
    bob.press("Join")
    bob.wait_for("has been revoked")

    ann.press("Copy invite")
    press(bob, "Back", "Paste", "Join", "Ready")
    ann.wait_for("Everyone is ready.")
    ann.press("Start")
    bob.wait_without("Lobby")
    [recent] = json.loads((desktop.folder / "bob" / "recent.json").read_text())["servers"]
    assert recent.startswith("127.0.0.1:") and "invite" not in ann.errors + bob.errors


def test_quick_play_passes_over_a_private_room_that_host_game_opened_on_a_server(desktop):
    _, address = desktop.serve("--no-announce", program="tests.brief")
    ann, bob = title_screen(desktop, "ann"), title_screen(desktop, "bob")
    press(ann, "Host Game", "This computer")
    ann.type(address)
    press(ann, "Anyone: it is listed", "Host", "Copy invite")

    press(bob, "Join Game", "A name or an address")
    bob.type(address)
    press(bob, "Quick Play…", "Play")
    bob.wait_for("Quick fruit brief 1")
    press(bob, "Leave", "Paste", "Join")
    ann.wait_for("Not ready")
