"""`admin` against servers in virtual time, whose channel is the real one."""

import json
import os
import socket
import sqlite3
from argparse import ArgumentParser, ArgumentTypeError
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from game import catalog
from game.client.client import Client
from game.commands import admin as command
from game.errors import Failure
from game.server.bans import Ban, Bans, address_range
from game.services.admin_channel import running_servers
from game.services.admin_service import AdminService
from game.services.minicraft.sexp_listener import SexpListener
from game.services.name_database import FILE_NAME
from game.testing import Conditions, Match
from net.account import Account
from net.messages import ListRooms
from tests.game.server.test_names import name_of, told
from tests.game.server.test_voice import join, talk
from tests.game.services.test_name_saver import PatientSaver, owned
from tests.processes import ROOT
from tests.toy import TOY
from tests.waiting import eventually

HOME, OTHER = "198.51.100.7", "203.0.113.9"


def serve(folder, game=TOY, **options):
    names = PatientSaver(folder)
    return Match(game, services=[names, AdminService(folder, names)], data=folder, **options)


@pytest.fixture
def admin(tmp_path, capsys):
    """Gives what the command prints. The matches that are named run meanwhile."""

    def run(*words, on=()):
        command.configure(parser := ArgumentParser())
        with ThreadPoolExecutor(1) as terminal:
            done = terminal.submit(command.run, parser.parse_args([*words, "--data", str(tmp_path)]))
            eventually(lambda: any(match.step() for match in on) or done.done())
        done.result()
        for match in on:
            match.step(3)
        return capsys.readouterr().out

    return run


def test_who_lists_the_people_of_every_server_on_the_folder(tmp_path, admin):
    with serve(tmp_path, bots=1, port=1001) as one, serve(tmp_path, port=1002) as two:
        ann = Account()
        one.join("Ann", account=ann, origin=HOME), two.join("Cy", spectate=True, room="Dojo")
        people = json.loads(admin("who", "--json", on=[one, two]))
        assert [(each["name"], each["role"], each["room"], each["port"]) for each in people] == [
            ("Ann", "player", "main", 1001),
            ("Cy", "spectator", "Dojo", 1002),
        ]
        _, row = admin("who", "--port", "1001", on=[one]).splitlines()
        assert row.split()[-2:] == [ann.public.hex()[:20], HOME]


def test_a_notice_reaches_every_room_as_one_plain_line(tmp_path, admin):
    with serve(tmp_path) as match:
        people = match.join("Ann"), match.join("Bob", room="Dojo")
        assert admin("say", "Back in\n\x1b[31m5", "minutes", on=[match]) == "Told 2 people.\n"
        assert {told(person) for person in people} == {"Operator: Back in 5 minutes"}
        with pytest.raises(ArgumentTypeError, match="190 characters"):
            admin("say", "x" * 191)


def test_one_who_is_removed_reads_why_and_may_come_back(tmp_path, admin):
    with serve(tmp_path) as match:
        ann, bob = match.join("Ann"), match.join("Bob")
        assert admin("remove", "ANN", "--reason", "Calm down", on=[match]) == "Removed Ann.\n"
        assert ann.ending.text == "The server's operator removed you. Reason: Calm down" and not bob.ending
        with pytest.raises(Failure, match="nobody with the name 'Ann' is on"):
            admin("remove", "Ann", on=[match])
        assert name_of(match.join("Ann")) == "Ann"


def test_one_who_is_silenced_is_heard_in_no_room_and_under_no_name_until_that_is_lifted(tmp_path, admin):
    with serve(tmp_path) as match:
        eve = Account()
        (ann,), (first,) = join(match, "Ann"), join(match, "Eve", account=eve)
        assert admin("silence", "EVE", on=[match]) == "Silenced Eve.\n"
        assert first.voice.rules.refusal == "The server's operator has silenced you."
        first.leave()
        (angel,), _ = (
            join(match, "Angel", account=eve, room="Dojo", lobby=True),
            join(match, "Cy", room="Dojo"),
        )
        angel.voice.rules = ann.voice.rules  # A client that takes no notice.
        assert not any(talk(match, angel))
        for verb, cause in ("silence", "'Zed' is on"), ("unsilence", "'Zed' is silenced"):
            with pytest.raises(Failure, match=cause):
                admin(verb, "Zed", on=[match])
        assert admin("unsilence", "Eve", on=[match]) == "Eve may speak again.\n"
        assert talk(match, angel)[-1] == ["Angel"]


def test_a_banned_account_stays_out_under_any_name_and_after_a_restart(tmp_path, admin):
    eve = Account()
    with serve(tmp_path) as match:
        playing, watching = match.join("Eve", account=eve), match.join("Evie", account=eve, spectate=True)
        assert admin("ban", "Eve", "--reason", "Spam", on=[match]).startswith("Banned Eve (account ")
        assert playing.ending.text == watching.ending.text == "You are banned from this server. Reason: Spam"
    assert "Spam" in admin("bans")
    with serve(tmp_path) as match:
        assert "banned" in match.join("Angel", account=eve, origin=OTHER).ending.text
        assert not match.join("Bob").ending
        admin("unban", eve.public.hex()[:20], on=[match])
        assert name_of(match.join("Eve", account=eve)) == "Eve"
        with pytest.raises(Failure, match="there is no ban"):
            admin("unban", "Eve", on=[match])


def test_a_ban_takes_the_seat_that_is_held_for_its_player(tmp_path, admin):
    with serve(tmp_path) as match:
        match.join("Bob"), (eve := match.join("Eve"))
        eve.frozen = True
        match.server.hang_up(list(match.room.members)[1])
        assert "away" in admin("who", on=[match])
        admin("ban", "Eve", on=[match])
        eve.frozen = False
        match.until(lambda: eve.ending)
        assert "banned" in eve.ending.text and len(match.room.seats) == 1


def test_a_ban_that_an_idle_server_has_not_read_yet_holds_and_claims_no_name(tmp_path, admin):
    with Match(TOY, services=[PatientSaver(tmp_path)]) as match:
        admin("ban", HOME)
        assert "banned" in match.join("Eve", origin=HOME).ending.text
    assert owned(tmp_path) == []


def test_a_banned_network_can_neither_play_nor_list_the_rooms(tmp_path, admin):
    with serve(tmp_path) as match:
        eve, bob = match.join("Eve", origin=HOME), match.join("Bob", origin=OTHER)
        assert admin("ban", "198.51.100.1/24", on=[match]) == "Banned the address 198.51.100.0/24.\n"
        lister = Client(ListRooms(), catalog.find, dial=match.dial(Conditions(), "198.51.100.200"))
        lister.frozen, lister.clock_rate = False, 1
        match.add(lister, Conditions())
        assert eve.ending.text == lister.ending.text == "Your address is banned from this server."
        assert not bob.ending


@pytest.mark.parametrize(
    ("typed", "origin", "banned"),
    [
        ("[2001:DB8::5]", "2001:db8::/64", True),
        ("2001:db8::/32", "2001:db8:7::/64", True),
        ("2001:db8::5", "2001:db8:7::/64", False),
        ("::ffff:198.51.100.7", HOME, True),
        ("::/0", HOME, False),
        ("0.0.0.0/0", "loopback", False),
        ("127.0.0.1", "loopback", True),
    ],
)
def test_addresses_are_banned_as_connections_are_counted(typed, origin, banned):
    assert bool(Bans([Ban(address=address_range(typed))]).find(b"", origin)) == banned


def test_a_ban_reaches_the_port_for_racket(tmp_path, admin):
    own = {"sexp": True, "sexp_port": 0}
    with serve(tmp_path, catalog.find("minicraft"), audit=False, bind="127.0.0.1", own=own) as match:
        [listener] = [each for each in match.server.services if isinstance(each, SexpListener)]
        with socket.create_connection(listener.address, 60) as guest:
            guest.sendall(REGISTRATION)
            eventually(lambda: match.step() or match.room.seats)
            with pytest.raises(Failure, match="ban the address with `admin ban loopback`"):
                admin("ban", "λ Eve", on=[match])
            admin("ban", "127.0.0.1", on=[match])
            assert not match.room.seats
        with socket.create_connection(listener.address, 60) as again:
            match.step(3)
            assert again.recv(1) == b""


def test_only_the_servers_user_can_give_orders(tmp_path):
    with serve(tmp_path):
        [server], [folder] = running_servers(tmp_path), tmp_path.glob(".admin-*")
        assert os.name != "posix" or folder.stat().st_mode & 0o077 == 0
        with pytest.raises(Failure, match="does not answer"):
            replace(server, secret="0" * 64).ask("ban", HOME, "", {})
        assert server.ask("bans") == []
    assert not folder.exists()


def test_what_a_killed_server_left_is_cleared_and_a_plain_one_has_no_psycopg(processes, tmp_path, admin):
    absent = tmp_path / "absent"
    absent.mkdir()
    (absent / "psycopg.py").write_text("raise SystemExit('psycopg was imported')")
    server = processes.serve("--data", tmp_path, "--no-announce", PYTHONPATH=f"{ROOT}{os.pathsep}{absent}")
    assert admin("who") == "Nobody is on.\n"
    server.kill()
    server.wait()
    with pytest.raises(Failure, match="no server is running"):
        admin("who")
    assert not list(tmp_path.glob(".admin-*"))


def test_names_of_schema_1_are_all_kept_when_the_file_gains_its_bans(tmp_path, admin):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(SCHEMA_1)
        before = database.execute("SELECT * FROM names").fetchall()
        assert admin("ban", "Ann") == "Banned Ann (account 0a0b0c).\n"
        assert database.execute("SELECT * FROM names").fetchall() == before
        assert database.execute("PRAGMA user_version").fetchone() == (2,)


REGISTRATION = b'(REGISTER ((name "Eve")))\n'
SCHEMA_1 = """
    CREATE TABLE names (
        id INTEGER PRIMARY KEY AUTOINCREMENT, skeleton TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        account BLOB NOT NULL, origin TEXT, claimed REAL NOT NULL, played REAL NOT NULL,
        earned INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX by_account ON names (account);
    CREATE INDEX by_origin ON names (origin) WHERE origin IS NOT NULL;
    PRAGMA user_version = 1;
    PRAGMA application_id = 1179541859;
    INSERT INTO names VALUES (4, 'ann', 'Ann', x'0a0b0c', 'loopback', 5, 6, 1);
"""


def test_the_log_says_whom_an_order_was_about_and_shows_no_key(tmp_path, admin, caplog):
    caplog.set_level("INFO")
    key = (eve := Account()).public.hex()[:20]
    with serve(tmp_path) as match:
        match.join("Eve", account=eve)
        for order in ("ban", "Eve"), ("unban", key), ("ban", OTHER):
            admin(*order, on=[match])
    for line in "bans the name 'Eve'", "unbans an account", f"bans the address {OTHER}":
        assert f"operator: {line}" in caplog.text
    assert key not in caplog.text
