import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from game.errors import Failure
from game.services.scores import Board, Entry, HighScores

NINJAS = Board("fruit", "ninjas")


def results(mode="ninjas", **points):
    players = [{"name": name, "score": score, "bot": name == "Bot"} for name, score in points.items()]
    return {"game": "fruit", "mode": mode, "room": "main", "players": players}


def race(track, **laps):
    players = [{"name": name, "score": 1, "best_lap_ms": lap} for name, lap in laps.items()]
    return {"game": "race", "mode": "cup", "room": "main", "map": track, "players": players}


@pytest.fixture
def scores(tmp_path):
    return HighScores(tmp_path / "data")


def test_looking_makes_no_file(scores):
    assert (scores.boards(), scores.top(NINJAS)) == ([], [])
    assert not scores.path.parent.exists()


def test_each_name_stands_once_with_its_best_and_bots_not_at_all(scores):
    scores.record(results(Ann=50, Bob=70, Bot=900), when=1)
    scores.record(results(ANN=70, Bob=60, Cy=10), when=2)
    scores.record(results("zen", Ann=500), when=3)
    assert scores.top(NINJAS, 2) == [Entry("Bob", 70, 1), Entry("ANN", 70, 2)]
    assert scores.boards() == [NINJAS, Board("fruit", "zen")]


def test_the_quickest_lap_leads_on_each_track(scores):
    scores.record(race("harbour", Ann=31_000, Bob=30_500, Cy=None), when=1)
    scores.record(race("harbour", Ann=29_000, Bob=40_000), when=2)
    scores.record(race("dunes", Cy=9_000), when=3)
    harbour = Board("race", "cup", "harbour", timed=True)
    assert scores.top(harbour) == [Entry("Ann", 29_000, 2), Entry("Bob", 30_500, 1)]


def test_a_name_is_only_text(scores):
    name = "'); DROP TABLE bests; -- 🍉"
    scores.record(results(**{name: 5}))
    assert [entry.name for entry in scores.top(NINJAS)] == [name]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 2", "has schema 2"), ("PRAGMA application_id = 7", "another program's")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(scores, statement, cause):
    scores.prepare()
    with closing(sqlite3.connect(scores.path)) as database:
        database.execute(statement)
    before = scores.path.read_bytes()
    with pytest.raises(Failure, match=cause):
        scores.record(results(Ann=1))
    assert scores.path.read_bytes() == before


def test_a_damaged_file_is_named(scores):
    scores.path.parent.mkdir()
    scores.path.write_text("name,score\n" * 50)
    with pytest.raises(Failure, match=r"scores\.sqlite3: file is not a database"):
        scores.boards()


def test_killed_writers_lose_no_round_that_they_had_recorded(scores):
    program = """
import itertools, pathlib, sys
from game.services.scores import HighScores
for score in itertools.count():
    players = [{"name": sys.argv[2], "score": score}]
    HighScores(pathlib.Path(sys.argv[1])).record({"game": "fruit", "mode": "ninjas", "players": players})
    print(score, flush=True)
"""
    recorded = {}
    for name in ("Ann", "Bob"):
        command = [sys.executable, "-c", program, str(scores.path.parent), name]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            lines = [writer.stdout.readline() for _ in range(5)]
            writer.kill()
            recorded[name] = int([*lines, *writer.stdout][-1])
    best = {entry.name: entry.value for entry in scores.top(NINJAS)}
    assert all(best[name] >= score for name, score in recorded.items())
    assert len(scores.rounds()) == sum(score + 1 for score in best.values())
