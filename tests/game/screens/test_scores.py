"""The High Scores screen, with the scores of release 0.1.0 and of today."""

import shutil

from game import catalog
from game.maps import load_map
from game.services.boards import Terms
from game.services.scores import HighScores
from tests.processes import ROOT
from tests.windows import Desktop, until


def test_old_and_new_boards_are_all_shown_and_told_apart(tmp_path):
    scores = HighScores(shutil.copytree(ROOT / "tests/releases/0.1.0/home", tmp_path / "home"))
    race = catalog.find("race")
    for digest, lap_ms in ((load_map(race.maps, "meadow").digest[:8].hex(), 61_500), ("ffffffff", 9_000)):
        players = [{"name": "Cy", "score": 10, "time_ms": 0, "best_lap_ms": lap_ms}]
        results = {"game": "race", "mode": "race", "map": "meadow", "players": players}
        scores.record(results, terms=Terms(race.boards, map_digest=digest))

    with Desktop(tmp_path) as desktop:
        window = desktop.launch("--window", "640x360")
        window.press("High Scores")
        window.wait_for("Points, earlier release")
        assert {"Fruit Ninjas: Arcade", "Ann", "355", "Zoë", "210"} <= set(window.texts())
        window.key("Left", "Down")
        for shown in (
            {"NetRace: Race", "Lap times on Meadow", "Cy", "1:01.500"},
            {"Lap times on Meadow (own map ffff)", "0:09.000"},
            {"Points, earlier release", "Ann", "10"},
        ):
            assert shown <= set(window.texts())
            window.key("Right")
        assert window.errors == ""


def test_a_guest_finds_their_round_on_their_own_computer_and_on_the_locked_server(tmp_path):
    players = [{"name": "Champion", "score": 999}]
    HighScores(tmp_path / "server").record(
        {"game": "fruit", "mode": "probe", "players": players}, terms=Terms(seconds=0.2)
    )
    with Desktop(tmp_path) as desktop:
        options = "--data", tmp_path / "server", "--players", 1, "--seconds", 0.2, "--no-announce"
        _, address = desktop.serve(
            *options, "--mode", "probe", program="tests.brief", FRUIT_NINJAS_PASSWORD="melon"
        )
        desktop.environment["FRUIT_NINJAS_PASSWORD"] = "melon"
        words = "client", "--host", address, "--name", "Gus", "--window", "640x360"
        guest = desktop.launch(*words, program="tests.brief")
        [stored] = until(HighScores(tmp_path / "home").rounds)
        assert [line["name"] for line in stored["players"]] == ["Gus"]
        guest.process.terminate()

        window = desktop.launch("--window", "640x360")
        window.press("High Scores")
        window.wait_for("Gus")
        assert "Champion" not in window.texts()
        window.press("On a server")
        window.press(address)
        window.wait_for("This server needs a password.")
        window.type("melon\n")
        window.wait_for("Champion")
        assert {f"High Scores on {address}", "999", "Gus"} <= set(window.texts())
        assert window.errors == ""
