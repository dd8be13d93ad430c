import logging
import sqlite3
import threading
from contextlib import closing

import pytest

from components.minicraft import Miner, Origin
from game.catalog.minicraft import MINICRAFT
from game.errors import Failure
from game.services.minicraft.world_database import FILE_NAME, WorldDatabase
from game.testing import Match
from systems.minicraft.grid import faced
from systems.minicraft.land import Land
from systems.minicraft.terrain import new_world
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
        ("PRAGMA user_version = 2", "has schema 2, and this program reads 1"),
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


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"my notes\n" * 99])
def test_a_file_that_is_cut_short_or_no_database_is_refused(world_file, spoil):
    world_file.write_bytes(spoil(world_file.read_bytes()))
    with pytest.raises(Failure, match="cannot use the world in"):
        WorldDatabase(world_file.parent)


def test_a_data_folder_that_cannot_be_made_is_named(world_file):
    with pytest.raises(Failure, match="cannot keep the world in"):
        WorldDatabase(world_file / "below")
