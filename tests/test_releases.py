"""What users have from release 0.1.0 goes on working.

`releases/0.1.0/home` is a FRUIT_NINJAS_HOME that the release wrote, `expected.json` is what it read from
there, and `coins.py.txt` is its tutorial. None of them is ever edited.
"""

import hashlib
import json
import shutil
from dataclasses import replace

import pytest

from components.minicraft import STACKS, TILES, Origin
from game import catalog
from game.folders import HOME_VARIABLE
from game.recent import recent_servers
from game.replay.library import saved_replays
from game.replay.session import ReplaySession
from game.services.scores import HighScores
from game.settings import load_settings
from game.testing import Match
from net.account import Account
from systems.minicraft.land import Land
from systems.race import course
from systems.race.best_lap import load_lap
from systems.race.tracks import Tracks
from tests.game.services.test_name_saver import PatientSaver, name_of
from tests.hasty import HASTY
from tests.processes import ROOT

RELEASE = ROOT / "tests/releases/0.1.0"
EXPECTED = json.loads((RELEASE / "expected.json").read_text(encoding="utf-8"))
WORLD_SEED = 3031963040
WORLD_SHA256 = "99e17fee586820b73272f0e030480acfd0f4150ee432c69bcdae969235b5211c"


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = shutil.copytree(RELEASE / "home", tmp_path / "home")
    monkeypatch.setenv(HOME_VARIABLE, str(home))
    return home


def within(expected, actual):
    """`actual` without the keys that later releases have added."""
    if isinstance(expected, dict):
        return {key: within(value, actual[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [within(*pair) for pair in zip(expected, actual, strict=True)]
    return actual


def test_its_settings_and_recent_servers_are_read(home):
    settings = load_settings()
    assert (settings.name, settings.volume, settings.predict) == ("Zoë", 40, False)
    assert settings.bindings("pong", {"left": ["A"]}) == {"left": ("LEFT", "J")}
    assert recent_servers() == ["[::1]:9876", "localhost:9901"]


def test_its_high_scores_are_all_shown(home):
    scores = HighScores(home)
    shown = [
        {"game": board.game, "mode": board.mode, "name": entry.name, "best": entry.value}
        for board in scores.boards()
        for entry in scores.top(board)
    ]
    assert shown == EXPECTED["high scores"]
    assert len(scores.rounds()) == 5


def test_its_world_is_played_on_and_opens_again(home):
    for _ in range(2):
        with Match(catalog.find("minicraft"), data=home, audit=False) as match:
            land = Land(match.world)
            cells = b"".join(STACKS.to_wire(s.stacks) for tile in range(TILES) for s in land.strips(tile))
            assert hashlib.sha256(cells).hexdigest() == WORLD_SHA256
            assert match.world.one(Origin).seed == WORLD_SEED
            scores = {name: match.join(name).score for name in EXPECTED["minicraft scores"]}
            assert scores == EXPECTED["minicraft scores"]


def test_its_names_are_unclaimed_until_someone_plays_under_them(home):
    name, gold = max(EXPECTED["minicraft scores"].items(), key=lambda pair: pair[1])
    first, second = Account(), Account()
    for accounts in ([first, second], [second, first]):
        with Match(catalog.find("minicraft"), services=[PatientSaver(home)], data=home, audit=False) as match:
            people = {account: match.join(name, account=account) for account in accounts}
            assert (name_of(people[first]), people[first].score) == (name, gold)
            assert (name_of(people[second]), people[second].score) == (f"{name} 2", 0)


@pytest.mark.parametrize("commits", range(3))
def test_a_kill_in_its_first_start_loses_no_score_no_gold_and_no_name(home, processes, commits):
    """The server dies just before it would migrate the scores, make the file of names, or first use that."""
    program = f"""
import os, sqlite3, sys
from game import cli
left, connect = [{commits}], sqlite3.connect
def watch(statement):
    if statement == "COMMIT" or statement.lstrip().startswith("CREATE INDEX by_account"):
        left[0] -= 1
        if left[0] < 0:
            os._exit(9)
def traced(*arguments, **keywords):
    database = connect(*arguments, **keywords)
    database.set_trace_callback(watch)
    return database
sqlite3.connect = traced
cli.main()
"""
    options = "--game", "minicraft", "--data", home, "--bind", "127.0.0.1", "--port", 0, "--no-announce"
    assert processes.run("server", *options, program=("-c", program)).returncode == 9
    HighScores(home).prepare()
    test_its_high_scores_are_all_shown(home)
    test_its_names_are_unclaimed_until_someone_plays_under_them(home)
    test_its_world_is_played_on_and_opens_again(home)


@pytest.mark.parametrize(("name", "expected"), EXPECTED["replay --json"].items(), ids=lambda v: str(v)[:32])
def test_each_replay_plays_to_its_end(home, name, expected):
    session, now = ReplaySession(home / name, catalog.find), 0
    while not (session.paused or session.ending):
        session.update(now := now + 0.1)
    assert (session.ending, session.position) == (None, session.length)
    assert within(expected, session.results()) == expected
    session.leave()


def test_its_replays_are_listed(home):
    assert [replay.problem for replay in saved_replays()] == [None] * 7


def test_its_ghost_is_found_for_its_track(home, host):
    class OneLap(Tracks):
        def pack(self, name):
            return course.pack(replace(course.unpack(super().pack(name)), laps=1))

    trial = replace(catalog.find("race", "trial"), maps=OneLap(lambda: home / "tracks"))
    ghost = load_lap(host(trial, map="meadow", players=1).join("Ann").scene)
    [expected] = EXPECTED["replay --json"]["ghosts/d2b2e4d658d2b234.replay"]["players"]
    assert ghost.time_ms == expected["best_lap_ms"]
    assert ghost.pose_at(600) != ghost.pose_at(1200)


def test_its_tutorial_hosts_and_plays_a_round(home, processes):
    coins = shutil.copy(RELEASE / "coins.py.txt", processes.folder / "coins.py")
    options = "--players", 1, "--seconds", 0.3, "--rounds", 1, "--results", "results.jsonl", "--no-announce"
    server = processes.serve(*options, program=[*HASTY, coins])
    bot = processes.run("bot", "--host", server.host, "--name", "Ann", "--json", program=[coins])
    assert (bot.returncode, processes.finish(server).returncode) == (0, 0), bot.stderr
    result = json.loads((processes.folder / "results.jsonl").read_text())
    assert (result["game"], [player["name"] for player in result["players"]]) == ("coins", ["Ann"])


def test_its_tutorials_runner_is_predicted_and_takes_a_coin(host, monkeypatch):
    games, script = [], {"__name__": __name__}
    monkeypatch.setattr("game.kit.main", games.append)
    exec((RELEASE / "coins.py.txt").read_text(encoding="utf-8"), script)
    match = host(games[0], players=1)
    ann = match.join("Ann")
    match.start()
    for _ in range(60):
        ann.press(script["Steer"](1, 0))
    match.step(3)
    assert ann.own(script["Position"]).x > 200
    match.settle(1)
    assert ann.score == 1
