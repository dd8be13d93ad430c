"""A server's high scores as others read them, and what a guest keeps of their own."""

import json
import sqlite3
from argparse import ArgumentParser
from contextlib import closing

import pytest

from components.round import Phase
from game import catalog
from game.client.credentials import Credentials
from game.commands import scores as command
from game.errors import Failure
from game.services.boards import Board
from game.services.own_results import OwnResults
from game.services.result_saver import ResultSaver
from game.services.score_query import ScoreQuery
from game.services.score_server import ScoreServer
from game.services.scores import Entry, HighScores
from game.testing import Conditions, Match, Observed
from net.address import THIS_MACHINE
from tests.game.server.test_connections import award
from tests.game.services.test_result_saver import BRIEF
from tests.game.services.test_scores import LAPS, NINJAS, race, results
from tests.toy import TOY
from tests.waiting import eventually


class Query(Observed, ScoreQuery):
    pass


class PatientScoreServer(ScoreServer):
    """Virtual time stands still while the disk works."""

    def tick(self, now):
        eventually(lambda: all(answer.done() for _, answer in self._latest.values()))
        super().tick(now)


def ask(match, board=None, password=""):
    query = Query(board, catalog.find, THIS_MACHINE, Credentials(password=password), match.dial(Conditions()))
    return match.add(query, Conditions())


@pytest.fixture
def scores(tmp_path):
    scores = HighScores(tmp_path)
    scores.record(results(Ann=50, Zoë=70), when=1_800_000_000)
    scores.record(race("harbour", Ann=61_500), 1_800_000_000, LAPS)
    return scores


def test_a_locked_server_shows_its_scores_to_those_with_the_password_alone(host, scores):
    match = host(TOY, services=[PatientScoreServer(scores)], password="melon")
    for password in "", "lemon":
        assert "password" in (refused := ask(match, NINJAS, password)).ending.text and not refused.entries
    assert ask(match, None, "melon").boards == scores.boards()
    assert ask(match, NINJAS, "melon").entries == scores.top(NINJAS) and not match.server.rooms


def test_an_answer_is_a_second_old_at_most(host, scores):
    match = host(TOY, services=[PatientScoreServer(scores)])
    ask(match, NINJAS)
    scores.record(results(Cy=99), when=5)
    match.run(1)
    assert ask(match, NINJAS).entries[0] == Entry("Cy", 99, 5)


def test_a_locked_file_stops_no_tick_and_the_reader_is_told(scores):
    with Match(TOY, services=[ScoreServer(scores)]) as match, closing(sqlite3.connect(scores.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert ask(match, NINJAS).ending.text == "The server cannot read its high scores just now."


def test_the_command_prints_the_same_from_a_folder_an_address_and_an_invite(
    processes, tmp_path, scores, capsys
):
    def printed(*words):
        command.configure(parser := ArgumentParser())
        command.run(parser.parse_args(list(map(str, words))))
        return capsys.readouterr().out

    server = processes.serve("--data", tmp_path, "--no-announce")
    for source in ("--data", tmp_path), ("--host", server.host), ("--host", server.invite):
        assert json.loads(printed(*source, "--json")) == [
            {"game": "fruit", "mode": "ninjas", "track": "", "name": "Zoë", "best": 70},
            {"game": "fruit", "mode": "ninjas", "track": "", "name": "Ann", "best": 50},
            {"game": "race", "mode": "cup", "track": "harbour", "name": "Ann", "best": 61_500},
        ]
    heading, row = printed("--host", server.host, "--game", "race").splitlines()
    assert (heading, row.split()[:3]) == ("race/cup: lap times on harbour", ["1", "Ann", "1:01.500"])
    assert json.loads(printed("--data", tmp_path, "--json", "--details"))[-1]["ranking"] == "lap times"
    assert printed() == "No scores yet.\n"
    with pytest.raises(Failure, match="no game named 'Race'"):
        printed("--data", tmp_path, "--game", "Race")
    with pytest.raises(Failure, match="found no folder"):
        printed("--data", tmp_path / "typo")


def test_a_guest_keeps_their_own_result_and_a_host_has_it_once(tmp_path):
    homes = {"Ann": tmp_path / "host", "Bob": tmp_path / "guest"}
    with Match(BRIEF, services=[ResultSaver(homes["Ann"], None)], seconds=0.5) as match:
        people = {name: match.join(name) for name in homes}
        watcher = match.join("Cy", spectate=True)
        award(match.start(), people["Bob"].seat, 30)
        match.reach(Phase.OVER)
        match.step(3)
        for name, person in people.items():
            own, [earned] = OwnResults(homes[name]), person.earned
            own.keep(earned, person.room)
            assert own.close()
    hosts, guests = HighScores(homes["Ann"]), HighScores(homes["Bob"])
    assert hosts.rounds() == match.results and not watcher.earned
    assert guests.boards() == hosts.boards() == [Board("fruit", "ninjas", seconds=0.5)]
    assert [(entry.name, entry.value) for entry in guests.top(guests.boards()[0])] == [("Bob", 30)]
