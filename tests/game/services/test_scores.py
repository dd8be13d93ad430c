import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from game.errors import Failure
from game.services import scores as scores_module
from game.services.boards import Board, Terms
from game.services.ranked_names import RankedNames
from game.services.scores import FILE_NAME, Entry, HighScores
from systems.engine.ranking import Ranking
from tests.disks import SPOILS
from tests.processes import ROOT

NINJAS = Board("fruit", "ninjas")
LAPS = Terms([Ranking("lap times", "best_lap_ms", timed=True)])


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
    scores.record(race("harbour", Ann=31_000, Bob=30_500, Cy=0), 1, LAPS)
    scores.record(race("harbour", Ann=29_000, Bob=40_000), 2, LAPS)
    scores.record(race("dunes", Cy=9_000), 3, LAPS)
    harbour = Board("race", "cup", "lap times", timed=True, map="harbour")
    assert scores.top(harbour) == [Entry("Ann", 29_000, 2), Entry("Bob", 30_500, 1)]


def test_a_name_is_only_text(scores):
    name = "'); DROP TABLE bests; -- 🍉"
    scores.record(results(**{name: 5}))
    assert [entry.name for entry in scores.top(NINJAS)] == [name]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 3", "has schema 3"), ("PRAGMA application_id = 7", "another program's")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(scores, statement, cause):
    scores.prepare()
    with closing(sqlite3.connect(scores.path)) as database:
        database.execute(statement)
    before = scores.path.read_bytes()
    with pytest.raises(Failure, match=cause):
        scores.record(results(Ann=1))
    assert scores.path.read_bytes() == before


@pytest.mark.parametrize("spoil", SPOILS.values(), ids=SPOILS)
def test_a_damaged_file_is_refused_in_one_line_and_left_alone(scores, spoil):
    scores.record(results(Ann=1))
    scores.path.write_bytes(spoilt := spoil(scores.path.read_bytes()))
    with pytest.raises(Failure, match=r"^[^\n]*scores\.sqlite3 is damaged [^\n]*$"):
        scores.prepare()
    assert scores.path.read_bytes() == spoilt


def test_servers_that_start_at_once_share_one_new_file(scores):
    with ThreadPoolExecutor(6) as servers:
        list(servers.map(lambda score: scores.record(results(Ann=score)), range(6)))
    assert len(scores.rounds()) == 6


def test_a_file_that_was_deleted_is_made_again(scores, caplog):
    scores.prepare()
    shutil.rmtree(scores.path.parent)
    scores.record(results(Ann=1))
    assert scores.rounds() == [results(Ann=1)] and "was deleted" in caplog.text


def test_the_ranked_names_follow_late_rounds_running_scores_and_a_new_file(scores):
    ranked = RankedNames(scores)
    scores.record(results(ANN=5, Zed=0), when=100)
    assert ranked.skeletons() == {"ann"}
    scores.record(results(B0b=5), when=50)
    scores.rank(results(Cy=5), Terms())
    assert ranked.skeletons() == {"ann", "bob", "cy"}
    scores.path.unlink()
    scores.record(results(Dee=5), when=1)
    assert ranked.skeletons() == {"dee"}


def everything(scores):
    return scores.rounds(), [(board, scores.top(board)) for board in scores.boards()]


@pytest.fixture
def old_scores(tmp_path):
    """Release 0.1.0's file, with a lap time as that release stored one."""
    path = shutil.copy(ROOT / "tests/releases/0.1.0/home" / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO bests VALUES ('race', 'race', 'glacier', 1, 'ann', 'Ann', -48451, 5)")
    return HighScores(tmp_path)


def test_schema_1_is_read_as_it_is_and_migrated_whole_by_the_first_write(old_scores):
    stored, before = old_scores.path.read_bytes(), everything(old_scores)
    assert (Board("race", "race", "lap times", True, "glacier"), [Entry("Ann", 48451, 5)]) in before[1]
    assert old_scores.path.read_bytes() == stored
    old_scores.prepare()
    assert old_scores.path.read_bytes() != stored and everything(old_scores) == before
    old_scores.record(results(Ann=999), terms=Terms(seconds=50))
    assert [entry.value for entry in old_scores.top(NINJAS)] == [190, 130]


@pytest.mark.parametrize("statements", range(1, len(scores_module.MIGRATION_FROM_1) + 1))
def test_a_kill_in_mid_migration_loses_nothing(old_scores, statements):
    program = """
import os, pathlib, sys
from game.services import scores
def until_killed(migration=scores.MIGRATION_FROM_1):
    # A tiny cache makes SQLite write to the file before it commits.
    yield "PRAGMA cache_size = 1"
    yield from migration[: int(sys.argv[2])]
    yield "CREATE TABLE ballast AS SELECT zeroblob(1000000)"
    os._exit(9)
scores.MIGRATION_FROM_1 = until_killed()
scores.HighScores(pathlib.Path(sys.argv[1])).prepare()
"""
    stored, before = old_scores.path.read_bytes(), everything(old_scores)
    killed = subprocess.run(
        [sys.executable, "-c", program, old_scores.path.parent, str(statements)], cwd=ROOT
    )
    assert killed.returncode == 9 and old_scores.path.read_bytes() != stored
    assert everything(old_scores) == before
    old_scores.prepare()
    assert everything(old_scores) == before


def test_killed_writers_lose_no_round_that_they_had_recorded(scores):
    program = """
import itertools, pathlib, sys
from game.services.ranked_names import RankedNames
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
