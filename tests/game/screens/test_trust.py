"""Invites, accounts and changed keys, worked as a player works them."""

import json

import pytest

from tests.windows import Desktop, until


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, painted=False) as desktop:
        yield desktop


def test_an_account_and_an_invite_travel_by_copy_and_paste_and_the_host_removes_a_spectator(desktop):
    damaged = desktop.folder / "bob" / "account.key"
    damaged.parent.mkdir()
    damaged.write_text("half a key")
    ann, bob = (desktop.launch("--window", "480x270", home=home) for home in ("ann", "bob"))
    bob.wait_for("Your account's key")
    made = desktop.folder / "ann" / "account.key"
    until(made.exists)
    for caption in ("Settings", "Account…", "Copy", "Back", "Back", "Host Game", "Host"):
        ann.press(caption)

    bob.press("Join Game")
    bob.press("Paste")
    bob.wait_for("Copy a friend's invite")
    bob.press("A name or an address")
    bob.key("ctrl+v")
    bob.wait_for("(secret)")
    for caption in ("Back", "Settings", "Account…", "Import…", "Paste"):
        bob.press(caption)
    bob.wait_for("You join games as account")
    assert damaged.read_text() == made.read_text()
    assert damaged.with_name("account-damaged.key").read_text() == "half a key"

    ann.press("Copy invite")
    for caption in ("Back", "Back", "Join Game", "Paste"):
        bob.press(caption)
    bob.wait_for("An invite to")
    bob.press("Watch")
    bob.wait_for("★ Host")
    [recent] = json.loads(damaged.with_name("recent.json").read_text())["servers"]
    assert recent.startswith("127.0.0.1:")

    ann.press("Watching")
    ann.press("Remove")
    bob.wait_for("Disconnected")
    ann.wait_without("Watching")
    assert "account-1-" not in ann.errors + bob.errors


def test_a_changed_key_is_trusted_only_on_purpose(desktop):
    server, _ = desktop.serve("--no-announce")
    host = f"127.1:{server.port}"  # A name, to the client.
    known = desktop.folder / "home" / "known-servers.json"
    known.write_text(before := json.dumps({"version": 1, "keys": {host: "00" * 32}}))

    declining = desktop.launch("client", "--host", host, "--window", "480x270")
    declining.wait_for("Is this the same server?")
    declining.hold("Return")
    assert declining.status() == 1
    desktop.run("xdotool", "keyup", "Return")
    assert declining.errors.count("\n") == 1 and "has another key than last time" in declining.errors
    assert known.read_text() == before

    trusting = desktop.launch("client", "--window", "480x270")
    trusting.wait_for("Join Game")
    trusting.type(host)
    trusting.press("Rooms…")
    trusting.press("Trust the new key")
    trusting.wait_for("Rooms on")
    until(lambda: known.read_text() != before)
