import errno
import os
import shutil
import threading

import pytest

from game import background_writer
from game.errors import Failure
from game.replay import appender
from game.replay.appender import Block, ReplayAppender
from tests.waiting import eventually

open_files_can_go = pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file in its place")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "replays" / "round-0123abcd.replay"


@pytest.fixture
def begun(path):
    writer = ReplayAppender()
    writer.append([Block(path, b"first ")])
    eventually(lambda: path.exists() and path.read_bytes())
    return writer


def test_a_write_that_a_full_disk_cut_short_is_made_whole(begun, path, monkeypatch):
    def half(file, data):
        file.write(data[:3])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(background_writer, "RETRY_SECONDS", 0.001)
    with monkeypatch.context() as full:
        full.setattr(appender, "_write_all", half)
        begun.append([Block(path, b"second "), Block(path, b"third", last=True)])
        assert "No space left" in eventually(lambda: begun.trouble)
    begun.close()
    assert path.read_bytes() == b"first second third"


def test_a_stuck_disk_costs_the_rest_of_the_recording_and_no_wait(path, monkeypatch):
    monkeypatch.setattr(appender, "BACKLOG_BYTES", 10)
    disk = threading.Event()
    writer = ReplayAppender(before_new_file=disk.wait)
    for _ in range(100):
        writer.append([Block(path, b"block ")])
    assert writer.trouble
    disk.set()
    with pytest.raises(Failure, match="1 replay is cut short"):
        writer.close()
    assert path.read_bytes() == b"block block "


@open_files_can_go
def test_a_file_that_is_deleted_with_its_folder_is_written_again_whole(begun, path):
    shutil.rmtree(path.parent)
    begun.append([Block(path, b"second", last=True)])
    begun.close()
    assert path.read_bytes() == b"first second"


@open_files_can_go
def test_a_file_that_takes_its_place_is_left_alone(begun, path):
    path.unlink()
    path.write_bytes(b"another")
    begun.append([Block(path, b"second", last=True)])
    begun.close()
    assert sorted(each.read_bytes() for each in path.parent.iterdir()) == [b"another", b"first second"]


@open_files_can_go
def test_a_file_that_is_renamed_to_keep_it_gets_the_rest(begun, path):
    kept = path.rename(path.with_name("my best.replay"))
    begun.append([Block(path, b"second", last=True)])
    begun.close()
    assert [(each, each.read_bytes()) for each in path.parent.iterdir()] == [(kept, b"first second")]


def test_a_file_that_is_written_over_is_reported(begun, path):
    path.write_bytes(b"x")
    begun.append([Block(path, b"second", last=True)])
    with pytest.raises(Failure, match="1 replay is cut short"):
        begun.close()
    assert path.read_bytes() == b"x"
