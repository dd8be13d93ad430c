import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from components.round import Phase
from game import background_writer
from game.catalog.fruit import NINJAS
from game.errors import Failure
from game.folders import data_folder
from game.services.ledger import Ledger
from game.services.scores import FILE_NAME, Board, HighScores
from tests.waiting import eventually

BRIEF = replace(NINJAS, countdown_seconds=0.1, game_over_seconds=0.1)
RESULT = {"game": "fruit", "mode": "ninjas", "room": "main", "players": [{"name": "Ann", "score": 3}]}


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_round_is_ranked_without_its_bots_and_appended_to_the_results(host, tmp_path):
    results = tmp_path / "results.jsonl"
    results.write_text(json.dumps(RESULT) + "\n")
    match = host(BRIEF, services=[Ledger(None, results)], seconds=0.2, bots=1)
    match.join("Ann")
    match.reach(Phase.OVER)
    match.server.stop()
    assert [entry.name for entry in HighScores(data_folder()).top(Board("fruit", "ninjas"))] == ["Ann"]
    assert lines(results) == [RESULT, *match.results]


def test_rounds_go_on_while_the_disk_is_stuck_and_are_all_saved_once(host, tmp_path):
    book = Ledger(tmp_path, None)
    match = host(BRIEF, services=[book], seconds=0.2, players=1, rounds=3)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        match.bot()
        match.until(lambda: match.server.done)
        assert book.unsaved == 3
    match.server.stop()
    assert HighScores(tmp_path).rounds() == match.results


def test_a_failed_write_is_logged_once_and_tried_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(background_writer, "RETRY_SECONDS", 0.01)
    results = tmp_path / "results.jsonl"
    book = Ledger(tmp_path, results)
    book.start(None)
    results.unlink()
    results.mkdir()
    for count in (1, 2):
        book.finished(None, RESULT)
        eventually(lambda count=count: caplog.messages and len(HighScores(tmp_path).rounds()) == count)
    results.rmdir()
    eventually(lambda: not book.unsaved)
    book.close()
    assert lines(results) == HighScores(tmp_path).rounds() == [RESULT] * 2
    assert sum("cannot write results" in message for message in caplog.messages) == 1


def test_what_could_never_be_saved_is_left_in_the_log(caplog):
    (data_folder() / FILE_NAME).write_text("not a database " * 20)
    book = Ledger(None, None)
    book.start(None)
    book.finished(None, RESULT)
    book.close()
    assert json.dumps(RESULT) in caplog.messages[-1]


def test_places_that_were_asked_for_must_work_from_the_start(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Failure, match="cannot keep high scores in"):
        Ledger(tmp_path / "file", None).start(None)
    with pytest.raises(Failure, match="cannot write results to"):
        Ledger(None, tmp_path).start(None)
