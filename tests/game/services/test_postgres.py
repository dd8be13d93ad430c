"""A fleet's names, bans and boards in a real PostgreSQL, which is sometimes slow or away."""

import json
import re
import time
from argparse import ArgumentTypeError
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from components.round import Phase
from game.errors import Failure
from game.server.names import NameRequest, decide
from game.services.admin_orders import StoredOrders
from game.services.boards import Board
from game.services.name_database import DAY_SECONDS, NameDatabase
from game.services.name_saver import NameSaver
from game.services.result_saver import ResultSaver
from game.services.scores import HighScores
from game.testing import Match
from net.account import Account
from net.address import LOOPBACK
from tests.game.server.test_names import name_of, told
from tests.game.services.test_name_saver import PatientSaver
from tests.game.services.test_result_saver import BRIEF
from tests.game.services.test_scores import LAPS, race, results
from tests.postgres import Relay, new_database, shared_postgres
from tests.toy import TOY
from tests.waiting import eventually


@pytest.fixture
def url(tmp_path_factory):
    return new_database(shared_postgres(tmp_path_factory))


@pytest.fixture
def relay(url, monkeypatch):
    monkeypatch.setattr("game.background_writer.RETRY_SECONDS", 0.02)
    with Relay(url) as started:
        yield started


def history(folder, url):
    """Uses every statement there is."""
    with closing(HighScores(folder, url)) as scores, closing(NameDatabase(folder, url)) as names:
        scores.record(results(Ann=50, Bob=2**40, Bot=900, **{"%s'; -- 🍉?": 5}), 1.25)
        scores.record(results(ANN=70, Bob=60), 1_800_000_000.123456)
        scores.record(race("harbour", Ann=31_000, Zoë=30_500), 3, LAPS)
        scores.record(race("Zandvoort", Ann=9_000), 4, LAPS)
        seen = [scores.rounds(), [(board, scores.top(board)) for board in scores.boards()]]
        for day, name in enumerate(["Ann", "Bob", "Ann", "Zoë", *"STUVWXYZ"]):
            with names.claims(day * DAY_SECONDS) as claims:
                seen.append(decide(NameRequest(name, frozenset(), b"\0" * 32, "198.51.100.7"), claims))
        orders = StoredOrders(names)
        seen += orders.ban("0" * 20, "why", {}), orders.ban("2001:db8::1", "", {}), orders.unban("Ann")
        seen += [ban["address"] for ban in orders.bans()], orders.free("Bob")
        with names.claims(100 * DAY_SECONDS) as claims:
            return [*seen, sorted(claims.expire()), [claim for _, _, claim in claims.after(0)]]


def test_both_databases_answer_alike(tmp_path, url):
    shared = history(tmp_path / "fleet", url)
    assert shared == history(tmp_path / "alone", None)
    assert [claim.name for claim in shared[-1]] == ["Ann", "Zoë"] and not (tmp_path / "fleet").exists()


def test_servers_that_start_at_once_give_no_name_twice(tmp_path, url):
    def claim(number):
        with closing(NameDatabase(tmp_path, url)) as names, names.claims(0) as claims:
            return decide(NameRequest("Ann", frozenset(), bytes([number]), LOOPBACK), claims).name

    with ThreadPoolExecutor(6) as servers:
        assert len(set(servers.map(claim, range(6)))) == 6


def test_a_ban_made_anywhere_removes_its_player_from_every_server(tmp_path, url):
    with Match(TOY, services=[PatientSaver(tmp_path, url=url)]) as match:
        ann = match.join("Ann")
        with closing(NameDatabase(tmp_path / "elsewhere", url)) as names:
            StoredOrders(names).ban("Ann", "", {})
        eventually(lambda: match.step(10) or ann.ending)
        assert ann.ending.text == "You are banned from this server."


def test_while_the_database_is_slow_nobody_gets_a_name_that_another_server_gave_out(tmp_path, url, relay):
    with Match(TOY, services=[PatientSaver(tmp_path, url=url)]) as other:
        other.join("Ann")
        with Match(TOY, services=[NameSaver(tmp_path, url=relay.url)]) as match:
            relay.flowing.clear()
            other.join("Zed")
            ann, impostor = match.join("Ann"), match.join("Zed", account=Account())
            relay.flowing.set()
            assert name_of(ann) == "Ann" and re.fullmatch(r"Zed \d{5}", name_of(impostor))
            assert "cannot check names" in told(impostor)


def test_while_the_database_is_away_rounds_go_on_and_their_results_wait(tmp_path, url, relay, caplog):
    saver = ResultSaver(tmp_path, None, relay.url)
    with Match(BRIEF, services=[saver], seconds=0.2, players=1) as match:
        relay.away = True
        relay.cut()
        ann = match.join("Ann")
        match.reach(Phase.OVER)
        eventually(lambda: match.step() or "Cannot save results" in told(ann))
        assert saver.unsaved == 1 and ann.earned
        relay.away = False
        eventually(lambda: not saver.unsaved)
    with closing(HighScores(tmp_path, url)) as scores:
        assert scores.rounds() == match.results[:1]
    assert "PostgreSQL" in caplog.text and re.search(r":(\w+)@", url)[1] not in caplog.text


def test_a_round_is_stored_once_though_the_answer_to_its_commit_is_lost(tmp_path, relay):
    with closing(HighScores(tmp_path, relay.url)) as scores:
        scores.prepare()
        relay.cut()  # An idle connection that was cut is no failure.
        scores.prepare()
        relay.loses_next_commits_answer = True
        with pytest.raises(Failure):
            scores.record(results(Ann=1), 7)
        assert scores.rounds() == [results(Ann=1)]
        scores.record(results(Ann=1), 7)
        assert scores.rounds() == [results(Ann=1)]


def test_a_server_whose_database_is_away_at_the_start_says_where_it_looked(tmp_path, relay):
    relay.away = True
    place = re.search("@(.*)/", relay.url)[1]
    with pytest.raises(Failure, match=f"^cannot connect to PostgreSQL at {place}: [^:]+$"):
        Match(TOY, services=[ResultSaver(tmp_path, None, relay.url)])


def test_a_newer_schema_and_a_narrow_encoding_are_refused(tmp_path, url):
    with closing(HighScores(tmp_path, url)) as scores, psycopg.connect(url) as connection:
        scores.prepare()
        connection.execute("UPDATE fruit_ninjas.versions SET version = 9")
    with pytest.raises(Failure, match="have schema 9"):
        HighScores(tmp_path, url).prepare()
    with pytest.raises(Failure, match="names need UTF8"):
        HighScores(tmp_path, new_database(url, "ENCODING LATIN1 TEMPLATE template0")).prepare()


@pytest.mark.parametrize(
    "typed",
    [
        "postgresql://ann:melon@seed@127.0.0.1/db",
        "postgresql://ann:melon/seed@127.0.0.1/db",
        "postgresql://ann:melon%zz@127.0.0.1/db",
        "postgresql://ann:melon",
        "postgresql://127.0.0.1/db?password=a&melon",
        "mysql://ann:melon@127.0.0.1/db",
        "",
    ],
)
def test_a_url_that_could_show_its_password_is_refused_unshown(tmp_path, typed):
    with pytest.raises(ArgumentTypeError) as refusal:
        HighScores(tmp_path, typed)
    assert "melon" not in str(refusal.value)


def test_a_real_server_keeps_all_in_the_database_and_never_shows_its_password(processes, tmp_path, url):
    data, password = tmp_path / "data", re.search(r":(\w+)@", url)[1]
    wrong = url.replace(password, "melon")
    refused = processes.start(
        "server", "--bind", "127.0.0.1", "--port", 0, "--no-announce", "--database", wrong
    )
    server = processes.serve("--data", data, "--database", url, "--no-announce", "--log-level", "debug")
    with closing(HighScores(tmp_path, url)) as scores:
        scores.record(results(Ann=5), time.time())
        assert scores.boards() == [Board("fruit", "ninjas")]
    asked = processes.start("scores", "--host", server.host, "--json")
    assert processes.run("admin", "ban", "198.51.100.7", "--data", data).returncode == 0
    assert [row["best"] for row in json.loads(processes.finish(asked).stdout)] == [5]
    server.terminate()
    ended, refused = processes.finish(server), processes.finish(refused)
    assert ended.returncode == 0 and password not in ended.stdout + ended.stderr
    assert not list(data.glob("*.sqlite3"))
    with closing(NameDatabase(tmp_path, url)) as names:
        assert [ban["address"] for ban in StoredOrders(names).bans()] == ["198.51.100.7"]
    assert refused.returncode == 1 and "melon" not in refused.stderr
    assert "password authentication failed" in refused.stderr.splitlines()[-1]
