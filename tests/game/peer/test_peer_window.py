"""A real window, from the title screen into a game and on to its replay."""

import json

import psutil

from game.folders import config_folder, replay_folder
from game.peer.lan import PORT_VARIABLE
from net.password import VARIABLE
from tests.windows import Desktop, free_port, until

KITE = '<ship colour="#0f0"><hull><polygon points="9,0 -9,9 -9,-9"/></hull></ship>'


def green_pixels(window):
    return sum(count for count, (r, g, b) in window.screenshot().getcolors(2**24) if g > 90 and r + b < 12)


def test_a_player_picks_their_own_ship_flies_it_beside_a_bot_and_has_a_replay(
    tmp_path, monkeypatch, processes
):
    monkeypatch.setenv("FRUIT_NINJAS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv(PORT_VARIABLE, str(free_port()))
    (config_folder() / "ships").mkdir(parents=True)
    (config_folder() / "ships" / "kite.xml").write_text(KITE)
    with Desktop(tmp_path) as desktop:
        window = desktop.launch()
        for caption in ("Host Game", "Astro-MultiX", "Classic", "Host"):
            window.press(caption)
        window.wait_for("Dart")
        assert green_pixels(window) < 1000
        window.press("Kite")
        until(lambda: green_pixels(window) > 3000)
        window.press("None")
        window.press("Launch")
        window.wait_for("Bot")
        for camera in ("Follow", "Chase"):
            window.key("c")
            window.wait_for(camera)
        window.key("Escape")
        window.press("Leave")
        window.wait_for("Launch")
    (replay,) = replay_folder().iterdir()
    results = json.loads(processes.run("replay", replay, "--json").stdout)
    assert (results["game"], sorted(each["bot"] for each in results["players"])) == ("astro", [False, True])


def test_a_password_from_the_menu_is_hidden_and_only_the_right_one_joins(tmp_path, processes):
    with Desktop(tmp_path) as desktop:
        processes.start(
            "peer", "--bot", "--name", "Keeper", **desktop.environment | {VARIABLE: "open sesame"}
        )
        window = desktop.launch()
        for caption in ("Join Game", "Astro-MultiX", "anyone on your network"):
            window.press(caption)
        window.type("open ses\n")
        window.wait_for("You cannot play")
        window.key("Escape")
        window.press("Leave")
        window.press("•" * 8)
        window.key("End")
        window.type("ame")
        assert "•" * 11 in window.texts() and "sesame" not in str(window.texts())
        window.press("Launch")
        window.wait_for("Keeper")
        assert "sesame" not in window.errors


def test_single_player_opens_no_socket_pauses_and_shows_the_way_to_the_lan(tmp_path):
    with Desktop(tmp_path) as desktop:
        window = desktop.launch("--window", "640x360")
        for caption in ("Single Player", "Astro-MultiX", "Classic", "Play"):
            window.press(caption)
        window.wait_for("Manta Bot")
        assert psutil.Process(window.process.pid).net_connections("inet") == []
        window.key("Escape")
        window.wait_for("Paused")
        for caption in ("Leave", "Back", "Host Game", "Astro-MultiX", "Classic", "Host"):
            window.press(caption)
        window.wait_for("Join address")
        window.press("Launch")
        window.wait_for("Your join address")
