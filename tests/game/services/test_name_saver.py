import base64
import json
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from components.players import Player
from components.round import Phase
from game import catalog
from game.client.client import Client
from game.client.credentials import Credentials
from game.errors import Failure
from game.server.local import LocalServer
from game.server.names import NameRequest, decide
from game.server.options import Options
from game.services.announcer import Announcer
from game.services.name_database import DAY_SECONDS, FILE_NAME, NameDatabase
from game.services.name_saver import NameSaver
from game.services.result_saver import ResultSaver
from game.services.scores import HighScores
from game.testing import Match
from net import limits
from net.account import Account
from net.address import LOOPBACK, Address
from net.messages import Join
from tests.game.server.test_connections import award
from tests.game.server.test_names import name_of, told
from tests.hasty import HASTY
from tests.processes import PATIENCE_SECONDS, ROOT
from tests.toy import TOY, toy

LONG_AFTER = (limits.UNEARNED_NAME_DAYS + 1) * DAY_SECONDS


class PatientSaver(NameSaver):
    """Virtual time stands still while the disk works."""

    def tick(self, now):
        wait([answer for _, _, answer in self._asked], PATIENCE_SECONDS)
        super().tick(now)


def serve(folder, game=TOY, later=0, **options):
    return Match(game, services=[PatientSaver(folder, lambda: time.time() + later)], **options)


def claim(folder, name, account, origin=LOOPBACK, now=0):
    with NameDatabase(folder).claims(now) as claims:
        return decide(NameRequest(name, frozenset(), account, origin), claims)


def owned(folder):
    with NameDatabase(folder).claims(0) as claims:
        return [claim.name for _, _, claim in claims.after(0)]


def test_a_claim_is_on_the_disk_before_its_player_is_in_and_outlasts_the_server(tmp_path):
    with serve(tmp_path) as match:
        match.join("Kiwi Bot")
        assert owned(tmp_path) == ["Kiwi Bot"]
    with serve(tmp_path, bots=1) as match:
        for account in Account(), None:
            match.join("Kiwi Bot", account=account)
        assert [seat.player.name for seat in match.room.seats] == ["Kiwi Bot 2", "Kiwi Bot 3", "Kiwi Bot"]


def test_two_servers_on_one_folder_give_a_name_once(tmp_path):
    with serve(tmp_path) as one, serve(tmp_path) as other:
        assert [name_of(match.join("Ann", account=Account())) for match in (one, other)] == ["Ann", "Ann 2"]


def test_claims_made_at_the_same_moment_give_no_name_twice(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        names = list(pool.map(lambda n: claim(tmp_path, "Ann", bytes([n])).name, range(12)))
    assert len(set(names)) == 12 and sorted(owned(tmp_path)) == sorted(names)


def test_two_of_one_account_who_come_in_the_same_tick_get_two_names(tmp_path):
    with serve(tmp_path) as match:
        people = [match.join("Ann", wait=False) for _ in range(2)]
        match.run(1)
        assert sorted(map(name_of, people)) == ["Ann", "Ann 2"]


def test_while_the_file_is_locked_play_goes_on_and_nobody_gets_anothers_name(tmp_path):
    ann = Account()
    claim(tmp_path, "Ann", ann.public, now=time.time())
    with (
        Match(TOY, services=[NameSaver(tmp_path)]) as match,
        closing(sqlite3.connect(tmp_path / FILE_NAME)) as other,
    ):
        other.execute("BEGIN EXCLUSIVE")
        people = [match.join("Ann", account=account) for account in (Account(), ann)]
        assert list(map(name_of, people)) == ["Ann 2", "Ann"]
        assert "cannot save names" in told(people[0]) and not told(people[1])


def test_claims_from_one_address_are_limited_for_a_day(tmp_path):
    def notice(number, origin="198.51.100.7", now=0):
        return claim(tmp_path, f"Pupil {number}", number.to_bytes(2), origin, now).notice

    assert not any(map(notice, range(limits.CLAIMS_AN_ADDRESS_A_DAY)))
    assert "too many new names" in notice(500) and not notice(0)
    assert not notice(501, "198.51.100.8") and not notice(502, now=DAY_SECONDS + 1)


def test_only_unused_names_that_earned_nothing_expire(tmp_path):
    with serve(tmp_path, toy(lasting=True)) as match:
        miner, *_ = [match.join(name) for name in ("Miner", "Ranked", "Idle", "Regular")]
        award(match, miner.seat, 1)
        miner.leave()
    players = [{"name": "RANKED", "score": 5}, {"name": "Idle", "score": 0}]
    HighScores(tmp_path).record({"game": "fruit", "mode": "ninjas", "players": players})
    with serve(tmp_path, later=LONG_AFTER / 2) as match:
        match.join("Regular")
    assert len(owned(tmp_path)) == 4
    with serve(tmp_path, later=LONG_AFTER) as match:
        assert owned(tmp_path) == ["Miner", "Ranked", "Regular"]
        assert name_of(match.join("Idle", account=Account())) == "Idle"
    assert origins(tmp_path) == [None, None, None, LOOPBACK]


def rank(folder, names):
    players = [{"name": name, "score": 5} for name in names]
    HighScores(folder).record({"game": "fruit", "mode": "ninjas", "players": players})


def test_at_the_limit_the_least_recently_used_name_that_earned_nothing_gives_way(tmp_path):
    family, names = Account(), ["Miner", "Ranked", "Regular", "Idle", *"WXYZ"]
    rank(tmp_path, ["Ranked"])
    with serve(tmp_path, toy(lasting=True)) as match:
        for name in (*names, "Regular", "New"):
            person = match.join(name, account=family)
            award(match, person.seat, int(name == "Miner"))
            person.leave()
        assert told(person) == "To make room for New, Idle is no longer reserved for you."
        assert set(owned(tmp_path)) == {*names, "New"} - {"Idle"} and not match.server.names.find("Idle")


def test_an_account_whose_names_have_all_earned_something_is_told_them_all(tmp_path):
    family, names = Account(), [f"A long name no {n}" for n in range(limits.NAMES_AN_ACCOUNT)]
    rank(tmp_path, names)
    for name in names:
        claim(tmp_path, name, family.public)
    with serve(tmp_path) as match:
        notice = told(match.join("A newcomer", account=family))
    assert ", ".join(names) in notice and notice.endswith("operator can free one.")
    assert owned(tmp_path) == names


def test_gold_from_before_accounts_is_reached_by_whoever_claimed_a_look_alike(tmp_path):
    home, account = shutil.copytree(ROOT / "tests/releases/0.1.0/home", tmp_path / "home"), Account()
    with serve(home, catalog.find("minicraft"), data=home, audit=False) as match:
        match.join("Z0ë", account=account).leave()
        zoe = match.join("Zoë", account=account)
        assert (name_of(zoe), zoe.score) == ("Zoë", 4)


def origins(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return [origin for (origin,) in database.execute("SELECT origin FROM names ORDER BY id")]


def test_a_damaged_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"notes" * 200)
    with pytest.raises(Failure, match="is damaged"):
        serve(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"notes" * 200


def test_single_player_neither_claims_names_nor_is_kept_from_them(tmp_path):
    claim(tmp_path, "Ann", b"a guest")
    local = LocalServer(Options(game=TOY, data=tmp_path), [ResultSaver(tmp_path, None)])
    people = [local.join(Join(name)) for name in ("Ann", "Ben")]
    for frame in range(30):
        for person in people:
            person.update(frame / 60)
    assert [seat.player.name for seat in local.server.rooms["main"].seats] == ["Ann", "Ben"]
    for person in people:
        person.leave()
    assert owned(tmp_path) == ["Ann"]


@pytest.mark.parametrize(("password", "announced"), [("", ["Ann's party"]), ("melon", ["main"])])
def test_a_locked_server_announces_no_rooms_name(host, password, announced):
    match, announcer = host(TOY, password=password), Announcer()
    match.join("Ann", room="Ann's party", password=password)
    announcer.server = match.server
    assert [listing.room for listing in announcer._rooms()] == announced


def visit(server, account, until=lambda client: True):
    """The name that this account gets when it asks a real server for "Ann"."""
    address, credentials = Address("127.0.0.1", server.port), Credentials(account=account)
    client = Client(Join("Ann"), catalog.find, address, credentials=credentials)
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not (client.scene and client.scene.ready and until(client)):
        assert not client.ending and time.perf_counter() < deadline, client.ending
        client.update(time.perf_counter())
        time.sleep(0.005)
    name = client.scene.of(client.scene.seat, Player).name
    client.say("bye")
    client.leave()
    return name


def test_a_name_survives_a_kill_and_is_freed_while_the_server_runs(processes, tmp_path):
    ann, other, data = Account(), Account(), tmp_path / "data"
    server = processes.serve("--data", data, "--no-announce")
    assert visit(server, ann) == "Ann"
    server.kill()
    server = processes.serve("--data", data, "--no-announce")
    assert visit(server, other) == "Ann 2"
    freed, again = (processes.run("admin", "free", "a n n", "--data", data) for _ in range(2))
    assert (freed.returncode, freed.stdout.partition(".")[0]) == (0, "Ann is free")
    assert (again.returncode, again.stderr) == (1, "nobody owns the name 'a n n'\n")
    assert (visit(server, other), visit(server, ann)) == ("Ann", "Ann 3")


def test_freeing_a_name_in_the_wrong_folder_makes_nothing_there(processes, tmp_path):
    refused = processes.run("admin", "free", "Ann", "--data", tmp_path / "typo")
    assert refused.returncode == 1 and "--data" in refused.stderr and not (tmp_path / "typo").exists()


def test_no_key_gets_into_a_log_a_replay_or_a_result(processes, tmp_path):
    ann, files = Account(), ("--record", tmp_path / "replays", "--results", tmp_path / "results.jsonl")
    options = "--players", 1, "--seconds", 0.2, "--rounds", 1, "--log-level", "debug", "--no-announce"
    server = processes.serve("--data", tmp_path, *files, *options, program=HASTY)
    visit(server, ann, lambda client: client.scene.round.phase is Phase.OVER)
    ended, [replay] = processes.finish(server), (tmp_path / "replays").iterdir()
    result = (tmp_path / "results.jsonl").read_bytes()
    assert json.loads(result)["players"][0]["name"] == "Ann" and b'"bye"' in replay.read_bytes()
    written = b"".join([(ended.stdout + ended.stderr).encode(), result, replay.read_bytes()])
    for key in ann.public, ann.seed:
        spellings = key, key.hex().encode(), base64.b64encode(key), repr(key)[2:-1].encode()
        assert not any(spelling in written for spelling in (*spellings, b"speaker"))
