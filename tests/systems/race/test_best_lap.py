"""Ghosts."""

import math
from dataclasses import replace

import pytest

from components.race import Car, Pose, Standing
from game import catalog
from game.folders import data_folder
from game.replay.session import ReplaySession
from systems.race.best_lap import LapRecorder, keep_lap, load_lap
from tests.waiting import eventually


def keep(bot, *laps):
    for lap in laps:
        keep_lap(bot.scene, lap)
    eventually(lambda: not bot.scene.game.settings.ghosts.unsaved)


@pytest.fixture
def lapped(meeting):
    """A trial of one lap that has been driven, its bot, the lap as recorded, and the path that it took."""
    race = meeting("trial", players=1)
    bot = race.bot("Ann")
    recorder, path = LapRecorder(bot.scene), {}
    while not (lap := recorder.follow()):
        race.step()
        if bot.sees(Car):
            path[bot.scene.simulated - bot.scene.round.starts_at] = bot.own(Pose).x, bot.own(Pose).y
    return race, bot, lap, path


def test_a_kept_lap_comes_back_with_the_servers_time_and_the_path_that_was_driven(lapped):
    race, bot, lap, path = lapped
    assert load_lap(bot.scene) is None
    keep(bot, lap)
    ghost = load_lap(bot.scene)
    assert ghost == lap and ghost.time_ms == race.world.of(bot.seat, Standing).best_lap_ms
    between = ghost.pose_at(300.5)
    assert math.dist(path[300], (between.x, between.y)) == pytest.approx(math.dist(path[300], path[301]) / 2)
    assert ghost.pose_at(-1) is None and ghost.pose_at(10_000) is None


def test_a_ghost_is_a_replay_that_the_viewer_plays_and_a_damaged_one_says_so(lapped):
    _, bot, lap, path = lapped
    keep(bot, lap)
    (file,) = (data_folder() / "ghosts").iterdir()
    replay = ReplaySession(file, catalog.find)
    replay.seek(5)
    replay.update(0)
    pose = replay.scene.latest(replay.scene.owned(0, Car), Pose)
    assert math.dist(path[300], (pose.x, pose.y)) < 5
    replay.leave()

    file.write_bytes(file.read_bytes().replace(b"Ghost", b"Toast"))
    with pytest.raises(ValueError, match="damaged"):
        load_lap(bot.scene)


def test_of_two_players_laps_the_quicker_is_kept_in_either_order(lapped):
    _, bot, lap, _ = lapped
    keep(bot, replace(lap, time_ms=9000), replace(lap, time_ms=9001))
    assert load_lap(bot.scene).time_ms == 9000
    keep(bot, replace(lap, time_ms=8001), replace(lap, time_ms=8000))
    assert load_lap(bot.scene).time_ms == 8000
