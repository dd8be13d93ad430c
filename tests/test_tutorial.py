"""Runs the tutorial's own code, from a file outside the package."""

import os
import runpy

import pytest

from components.space import Position
from net.conditioner import Conditions
from tests.processes import ROOT
from tests.windows import Desktop, until

CODE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]


@pytest.fixture
def coins(tmp_path):
    (tmp_path / "coins.py").write_text(CODE, encoding="utf-8")
    return tmp_path / "coins.py"


def test_it_is_predicted_and_scored_on_a_bad_link(coins, host, monkeypatch):
    assert len(CODE.splitlines()) <= 70
    games = []
    monkeypatch.setattr("game.kit.main", games.append)
    steer = runpy.run_path(coins)["Steer"]
    match = host(games[0], players=1)
    ann = match.join(link=Conditions(lag_ms=200, loss_percent=5))
    match.start()
    for _ in range(60):
        ann.press(steer(1, 0))
    match.step(3)
    assert ann.own(Position).x > 200
    match.settle(1)
    assert (ann.own(Position), ann.score) == (Position(620, 150), 1)


def test_it_is_played_in_a_window(coins):
    with Desktop(coins.parent) as desktop:
        desktop.environment["PYTHONPATH"] += os.pathsep + str(coins.parent)
        _, address = desktop.serve("--players", 1, program="tests.hasty coins.py")
        window = desktop.launch(
            "client", "--host", address, "--name", "Ann", "--window", "640x360", program="coins"
        )
        until(lambda: "0" in window.texts())
        window.hold("Right")
        until(lambda: "0" not in window.texts())
        assert "Ann" in window.texts()
        assert window.errors == ""
