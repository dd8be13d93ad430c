import os

import pytest

from game.folders import replace_file


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError("the disk is full")

    path = tmp_path / "new" / "world"
    replace_file(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="full"):
        replace_file(path, b"new")
    assert [(each, each.read_bytes()) for each in path.parent.iterdir()] == [(path, b"old")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor named pipes among its files")
def test_a_private_file_stays_private_and_a_pipe_is_never_replaced(tmp_path):
    private, pipe = tmp_path / "private", tmp_path / "pipe"
    private.touch(0o600)
    replace_file(private, b"new")
    assert private.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe)
    with pytest.raises(OSError, match="not an ordinary file"):
        replace_file(pipe, b"new")
