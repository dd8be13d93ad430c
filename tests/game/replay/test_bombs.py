"""Files that ask for far more time or memory than any round does. `benchmarks.replay_bombs` times them."""

import os

import pytest

from benchmarks.replay_bombs import BOMBS
from game.catalog.fruit import NINJAS
from game.errors import Failure
from game.replay.clips import Clips
from game.replay.library import saved_replays
from systems.engine.plan import plan_for

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")


@pytest.fixture
def path():
    path = Clips("ghosts").path("bomb")
    path.parent.mkdir()
    return path


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_one_line(name, path, watch):
    make, cause = BOMBS[name]
    path.write_bytes(make())
    with pytest.raises(Failure, match=rf"^.* is damaged.*: .*{cause}.*$"):
        watch(path).results()


@pytest.mark.parametrize("name", ["one frame of 24 MB", "a flood of records with no key frame"])
def test_so_is_one_in_a_ghosts_place(name, path):
    path.write_bytes(BOMBS[name][0]())
    with pytest.raises(ValueError, match=BOMBS[name][1]):
        Clips("ghosts").load("bomb", plan_for(NINJAS))


@posix_only
@pytest.mark.parametrize("make", [lambda path: os.mkfifo(path), lambda path: path.symlink_to("/dev/zero")])
def test_a_pipe_or_a_device_is_never_opened(make, path, watch):
    make(path)
    with pytest.raises(Failure, match="not a file"):
        watch(path)
    with pytest.raises(ValueError, match="not a file"):
        Clips("ghosts").load("bomb", plan_for(NINJAS))
    assert "not a file" in saved_replays(path.parent)[0].problem
