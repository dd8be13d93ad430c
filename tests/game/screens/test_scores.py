"""The High Scores screen, with the scores of release 0.1.0 and of today."""

import shutil

from game import catalog
from game.maps import load_map
from game.services.boards import Terms
from game.services.scores import HighScores
from tests.processes import ROOT
from tests.windows import Desktop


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
