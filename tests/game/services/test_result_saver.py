import json
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from components.round import Phase
from game import background_writer, catalog
from game.catalog.fruit import NINJAS
from game.client.client import Client
from game.errors import Failure
from game.folders import data_folder
from game.services.result_saver import SAVED_TEXT, ResultSaver
from game.services.results_file import ResultsFile
from game.services.scores import FILE_NAME, Board, HighScores
from net.address import Address
from net.messages import Join
from tests.hasty import HASTY
from tests.waiting import eventually

BRIEF = replace(NINJAS, countdown_seconds=0.1, game_over_seconds=0.1)
RESULT = {"game": "fruit", "mode": "ninjas", "room": "main", "players": [{"name": "Ann", "score": 3}]}


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_round_is_ranked_without_its_bots_and_appended_to_the_results(host, tmp_path):
    results = tmp_path / "results.jsonl"
    results.write_text(json.dumps(RESULT) + "\n")
    match = host(BRIEF, services=[ResultSaver(None, results)], seconds=0.2, bots=1)
    match.join("Ann")
    match.reach(Phase.OVER)
    match.server.stop()
    assert [entry.name for entry in HighScores(data_folder()).top(Board("fruit", "ninjas", seconds=0.2))] == [
        "Ann"
    ]
    assert lines(results) == [RESULT, *match.results]


def test_rounds_go_on_while_the_disk_is_stuck_and_are_all_saved_once(host, tmp_path):
    saver = ResultSaver(tmp_path, None)
    match = host(BRIEF, services=[saver], seconds=0.2, players=1, rounds=3)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        match.bot()
        match.until(lambda: match.server.done)
        assert saver.unsaved == 3
    match.server.stop()
    assert HighScores(tmp_path).rounds() == match.results


def chat(client):
    return [line.text for line in client.chat]


def step_until(match, condition):
    """The disk works in real time."""
    return eventually(lambda: match.step() or condition())


def test_a_round_is_called_saved_only_once_it_is_in_both_files(host, tmp_path):
    results = tmp_path / "results.jsonl"
    match = host(BRIEF, services=[ResultSaver(tmp_path, results)], seconds=0.2, players=1)
    ann = match.join("Ann")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        match.reach(Phase.OVER)
        match.run(2)
        assert SAVED_TEXT not in chat(ann) and lines(results) == []
    step_until(match, lambda: SAVED_TEXT in chat(ann))
    assert lines(results) == HighScores(tmp_path).rounds() == match.results


def test_a_kill_loses_no_round_that_was_shown_as_saved(processes, tmp_path):
    options = "--data", tmp_path, "--results", "results.jsonl", "--seconds", 0.1, "--players", 1
    server = processes.serve(*options, "--no-announce", program=HASTY)
    ann = Client(Join("Ann"), catalog.find, Address("127.0.0.1", server.port))
    eventually(lambda: ann.update(time.perf_counter()) or SAVED_TEXT in chat(ann))
    server.kill()
    server.wait()
    ann.leave()
    [saved] = HighScores(tmp_path).rounds()
    assert lines(tmp_path / "results.jsonl") == [saved] and saved["players"][0]["name"] == "Ann"


@pytest.mark.parametrize("name", [FILE_NAME, "results.jsonl"])
def test_players_and_latecomers_are_told_until_a_replaced_file_is_put_right(
    name, host, tmp_path, monkeypatch
):
    monkeypatch.setattr(background_writer, "RETRY_SECONDS", 0.01)
    results, spoilt = tmp_path / "results.jsonl", tmp_path / name
    match = host(BRIEF, services=[ResultSaver(tmp_path, results)], seconds=0.2, players=1)
    spoilt.unlink()
    spoilt.mkdir()
    ann = match.join("Ann")
    step_until(match, lambda: "Cannot save results" in str(chat(ann)))
    bob, cy = match.join("Bob"), match.join("Cy", room="other")
    match.run(1)
    assert all("Cannot save results" in str(chat(client)) for client in (bob, cy))
    assert SAVED_TEXT not in chat(ann) and str(tmp_path) not in str(chat(ann))

    spoilt.rmdir()
    step_until(match, lambda: {SAVED_TEXT, "Saving results works again."} <= set(chat(ann)))
    match.server.stop()
    assert lines(results) == HighScores(tmp_path).rounds() == match.results


def test_what_could_never_be_saved_fails_the_server_and_is_left_where_it_can_be(host, tmp_path, caplog):
    results = tmp_path / "results.jsonl"
    match = host(BRIEF, services=[ResultSaver(tmp_path, results)], seconds=0.2, players=1)
    (tmp_path / FILE_NAME).write_text("notes")
    match.join("Ann")
    match.reach(Phase.OVER)
    with pytest.raises(Failure, match=r"1 round was not saved: .* is damaged"):
        match.server.stop()
    assert json.dumps(match.results[0]) in caplog.text and lines(results) == match.results
    assert (tmp_path / FILE_NAME).read_text() == "notes"


def test_a_line_that_a_power_cut_left_unfinished_spoils_no_other(tmp_path):
    path = tmp_path / "results.jsonl"
    path.write_text('{"game": "fr')
    ResultsFile(path).prepare()
    ResultsFile(path).append(RESULT)
    assert json.loads(path.read_text().splitlines()[1]) == RESULT


def test_every_place_must_work_from_the_start(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Failure, match="cannot keep high scores in"):
        ResultSaver(tmp_path / "file", None).start(None)
    with pytest.raises(Failure, match="cannot write results to"):
        ResultSaver(None, tmp_path).start(None)
    (data_folder() / FILE_NAME).write_text("not a database " * 99)
    with pytest.raises(Failure, match="is damaged"):
        ResultSaver(None, None).start(None)
