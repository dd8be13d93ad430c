import errno
import logging
import os
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from components.minicraft import Miner, Origin
from game.catalog.minicraft import MINICRAFT
from game.errors import Failure
from game.folders import data_folder
from game.services.metrics import Metrics
from game.services.minicraft.world_database import FILE_NAME, WorldDatabase
from game.testing import Match
from net.address import Address
from systems.minicraft.grid import faced
from systems.minicraft.land import Land
from systems.minicraft.terrain import new_world
from tests.disks import PAGE_BYTES, SPOILS
from tests.minicraft import GOLD, SMASH, TNT, WOOD
from tests.waiting import eventually


def saved(folder):
    with closing(WorldDatabase(folder)) as database:
        return database.saved


@pytest.fixture
def world_file(tmp_path):
    with closing(WorldDatabase(tmp_path)) as database:
        database.save(new_world(1))
    return tmp_path / FILE_NAME


def test_a_clean_stop_loses_nothing(tmp_path):
    with Match(MINICRAFT, data=tmp_path, audit=False) as match:
        ann = match.join("Ann")
        land, seed = Land(match.world), match.world.one(Origin).seed
        land.put(faced(match.world.of(ann.seat, Miner)), bytes([GOLD]))
        ann.press(SMASH)
        match.settle(0.1)
        land.put((3, 199), bytes([WOOD, TNT + 9, GOLD]))
    with Match(MINICRAFT, data=tmp_path, seed=2, audit=False) as match:
        assert Land(match.world).stack((3, 199)) == bytes([WOOD, TNT + 9, GOLD])
        assert match.world.one(Origin).seed == seed
        assert (match.join("Bob").score, match.join("ANN").score) == (0, 1)
        match.until(lambda: Land(match.world).stack((3, 199)) == b"", 10)


def test_a_disk_that_hangs_does_not_hold_up_the_tick(tmp_path, monkeypatch):
    free, save = threading.Event(), WorldDatabase.save
    monkeypatch.setattr(
        WorldDatabase, "save", lambda database, saved_world: free.wait(60) and save(database, saved_world)
    )
    with Match(MINICRAFT, data=tmp_path, audit=False) as match:
        match.run(3)
        Land(match.world).put((0, 0), b"")
        free.set()
    assert saved(tmp_path).strips[0][0] == b""


def test_a_save_that_fails_is_logged_once_and_made_good(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    full, save = threading.Event(), WorldDatabase.save

    def save_if_there_is_room(database, saved_world):
        if full.is_set():
            raise Failure("the disk is full")
        save(database, saved_world)

    monkeypatch.setattr(WorldDatabase, "save", save_if_there_is_room)
    full.set()
    with Match(MINICRAFT, data=tmp_path, audit=False) as match:
        Land(match.world).put((0, 0), b"")
        match.run(3)
        eventually(lambda: "the disk is full" in caplog.text)
        full.clear()
    assert caplog.text.count("the disk is full") == 1 and "works again" in caplog.text
    assert saved(tmp_path).strips[0][0] == b""


def test_a_room_that_opens_again_after_a_fault_goes_on_with_its_world(tmp_path):
    with Match(MINICRAFT, data=tmp_path, strict=False, audit=False) as match:
        Land(match.world).put((0, 0), b"")
        match.world.commands.append(None)
        match.step()
        assert not match.server.rooms
        match.join("Ann")
        assert Land(match.world).stack((0, 0)) == b""


def test_two_servers_cannot_share_a_world(world_file, monkeypatch):
    monkeypatch.setattr("game.services.minicraft.world_database.LOCK_WAIT_SECONDS", 0)
    with closing(WorldDatabase(world_file.parent)), pytest.raises(Failure, match="another server is using"):
        WorldDatabase(world_file.parent)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 3", "has schema 3, and this program reads 2"),
        ("INSERT INTO journeys VALUES ('ann', 200, 0, 0, zeroblob(13))", "place is out of range"),
        ("INSERT INTO journeys VALUES ('ann', 0, 0, 4, zeroblob(13))", "damaged"),
        ("INSERT INTO journeys VALUES ('ann', 0, 0, 0, 'all')", "place is out of range"),
        ("PRAGMA application_id = 7", "another program's database"),
        ("DELETE FROM strips WHERE number = 5", "1999 strips of 2000"),
        ("UPDATE strips SET stacks = x'ff' WHERE number = 5", "damaged"),
        ("UPDATE strips SET stacks = 7 WHERE number = 5", "damaged"),
        ("INSERT INTO fortunes VALUES ('ann', 'lots')", "a score is out of range"),
        ("DELETE FROM origin", "no seed"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(world_file, statement, cause):
    with closing(sqlite3.connect(world_file, isolation_level=None)) as database:
        database.execute(statement)
    before = world_file.read_bytes()
    with pytest.raises(Failure, match=cause):
        WorldDatabase(world_file.parent)
    assert world_file.read_bytes() == before


@pytest.mark.parametrize("spoil", SPOILS.values(), ids=SPOILS)
def test_a_file_that_is_cut_short_or_damaged_is_refused_in_one_line_and_left_alone(world_file, spoil):
    world_file.write_bytes(spoilt := spoil(world_file.read_bytes()))
    with pytest.raises(Failure, match=r"^[^\n]*minicraft\.sqlite3 is damaged [^\n]*$"):
        WorldDatabase(world_file.parent)
    assert world_file.read_bytes() == spoilt


def test_whichever_page_is_zeroed_the_file_is_refused(world_file):
    whole = world_file.read_bytes()
    for at in range(0, len(whole), PAGE_BYTES):
        world_file.write_bytes(whole[:at] + bytes(PAGE_BYTES) + whole[at + PAGE_BYTES :])
        with pytest.raises(Failure, match="is damaged"):
            WorldDatabase(world_file.parent)


def test_a_new_world_appears_whole_and_what_a_kill_left_is_cleared_away(tmp_path):
    draft = tmp_path / f".{FILE_NAME}.123.tmp"
    draft.write_bytes(b"half a wor")
    with closing(WorldDatabase(tmp_path)) as database:
        assert not (draft.exists() or database.path.exists())
        database.save(new_world(1))
    assert saved(tmp_path) == new_world(1)


def test_a_plain_copy_of_a_running_world_is_a_backup(tmp_path):
    live, backup = tmp_path / "live", tmp_path / "backup"

    def copy_has_the_change():
        match.step()
        copied = (live / FILE_NAME).exists() and shutil.copy(live / FILE_NAME, backup)
        return copied and saved(backup).strips[0][0] == b""

    backup.mkdir()
    with Match(MINICRAFT, data=live, audit=False) as match:
        match.run(2)
        Land(match.world).put((0, 0), b"")
        eventually(copy_has_the_change)


@pytest.mark.parametrize("in_place", [True, False])
def test_a_file_that_replaces_the_world_is_set_aside_and_the_world_saved_whole(world_file, in_place, caplog):
    with closing(WorldDatabase(world_file.parent)) as database:
        if not in_place:
            world_file.unlink()
        world_file.write_bytes(b"someone's only copy")
        database.save(new_world(1))
    [aside] = world_file.parent.glob("minicraft-found-*.sqlite3")
    assert aside.read_bytes() == b"someone's only copy" and str(aside) in caplog.text
    assert saved(world_file.parent) == new_world(1)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file in its place")
def test_a_deleted_folder_is_written_again_unless_another_server_has_it_now(world_file, monkeypatch, caplog):
    monkeypatch.setattr("game.services.minicraft.world_database.LOCK_WAIT_SECONDS", 0)
    folder = world_file.parent
    with closing(WorldDatabase(folder)) as database:
        shutil.rmtree(folder)
        with closing(WorldDatabase(folder)), pytest.raises(Failure, match="another server is using"):
            database.save(new_world(1))
        database.save(new_world(1))
    assert saved(folder) == new_world(1) and "was deleted" in caplog.text


def test_a_world_that_cannot_be_saved_shows_in_health_the_chat_and_the_exit(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("game.services.minicraft.world_database.replace_file", full)
    monkeypatch.setattr("game.services.metrics.STALL_SECONDS", 600)
    metrics = Metrics(Address("127.0.0.1", 0))
    with (
        pytest.raises(Failure, match=r"last changes to the world are lost: .* No space left"),
        Match(MINICRAFT, services=[metrics], data=tmp_path, audit=False) as match,
    ):
        eventually(lambda: match.step() or metrics.page("/health") == (503, b"cannot save the world\n"))
        assert b'saving_fails{what="the world"} 1.0' in metrics.page("/metrics")[1]
        match.run(1)
        ann = match.join("Ann")
        match.run(1)
        assert sum("Cannot save the world" in line.text for line in ann.chat) == 1


def test_a_data_folder_that_cannot_be_made_is_named(world_file):
    with pytest.raises(Failure, match="cannot keep the world in"):
        WorldDatabase(world_file / "below")


def test_a_match_leaves_the_users_own_world_alone():
    with Match(MINICRAFT, audit=False) as match:
        match.join("Ann")
    assert not list(data_folder().glob("*minicraft*"))
