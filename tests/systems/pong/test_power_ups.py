import math
from dataclasses import replace

import pytest

from benchmarks.pong import BAD_LINK, watch_round
from components.pong import Ball, Capsule, Leg, MatchRecord, Power, Powers, Progress, Spare, Wall
from game import catalog
from game.catalog.pong import MATCH
from game.replay.session import ReplaySession
from game.services.room_recorder import RoomRecorder
from net.conditioner import Conditions
from systems.pong import physics
from systems.pong.court import CATCH_PX, CONTACT_PX
from systems.pong.match import rules

FAR = Conditions(lag_ms=200, jitter_ms=20)
WALL = "111133333333333"
"""The plain bricks hold the power-ups."""


def release(table, power):
    """Ann breaks the brick that holds it, and her ball goes on waiting. Returns where it falls."""
    world = table.match.world
    cell = next(cell for cell, held in rules.gifts_of(world).items() if held is power)
    table.wall.strike(cell, 0)
    table.ball(0).wait_ticks = table.ball(1).wait_ticks = 2000
    return world.map[0].middle(cell)[0]


def catch(table, power):
    table.steer(table.ann, x := release(table, power), ticks=10)
    table.match.until(lambda: table.ann.own(Powers).caught)
    table.match.step(4)
    return x


def test_a_capsule_that_is_missed_does_nothing_and_takes_its_spare_balls_along(bout_table):
    table = bout_table(WALL)
    release(table, Power.MULTI)
    table.match.run(0.5)
    assert [(c.seat, c.y < 0) for c in table.bob.sees(Capsule)] == [(0, True)]
    table.match.run(2)
    assert (table.bob.sees(Capsule), table.bob.sees(Spare), table.ann.own(Powers).caught) == ([], [], 0)


def test_a_wide_paddle_returns_a_ball_that_comes_right_behind_its_capsule(bout_table):
    """The server has not heard of the catch yet when Ann sees the return."""
    table = bout_table(WALL, link=FAR)
    match, x = table.match, release(table, Power.WIDE)
    table.steer(table.ann, x, ticks=10)
    match.until(lambda: any(capsule.y <= -CONTACT_PX + 150 for _, capsule in match.world.every(Capsule)))
    arrival = table.lob(0, at=0, x=x + CATCH_PX + 25, ticks=52)
    table.ball(0).y, table.ball(0).dy = -CONTACT_PX + 3 * 52, -3
    match.until(lambda: table.ann.own(Ball).rally)
    seen = replace(table.ann.own(Ball))
    assert not rules.powers_of(match.world, 0).caught
    match.until(lambda: match.world.one(Progress).tick >= arrival + 6)
    assert (table.ball(0).rally, table.ball(0).dx, table.ball(0).dy) == (1, seen.dx, seen.dy)
    assert match.world.of(0, MatchRecord).power_ups == 1


def test_a_power_up_wears_off(bout_table):
    table = bout_table(WALL)
    x = catch(table, Power.WIDE)
    rules.powers_of(table.match.world, 0).wide_ticks = 10
    table.lob(0, at=0, x=x + CATCH_PX + 25, ticks=20)
    table.match.run(0.7)
    assert table.ball(0).leg is Leg.OUT


def test_a_fast_ball_breaks_a_tough_brick_at_once(bout_table):
    table = bout_table(WALL)
    catch(table, Power.FAST)
    table.steer(table.ann, 0, ticks=12)
    table.lob(0, at=0, x=0, ticks=20)
    table.match.until(lambda: table.ball(0).rally)
    assert math.hypot(table.ball(0).dx, table.ball(0).dy) == pytest.approx(
        physics.HASTENED_PX_A_TICK, abs=0.05
    )
    table.match.run(0.6)
    assert not table.wall.left(7)


@pytest.mark.parametrize("owner", [0, 1])
def test_a_sticky_paddle_holds_either_ball_and_serves_only_its_own(bout_table, owner):
    table = bout_table(WALL)
    table.lob(owner, at=0, x=catch(table, Power.STICKY), ticks=10)
    table.match.until(lambda: table.ball(owner).rally)
    table.steer(table.ann, 100, ticks=15)
    table.match.settle(0.2)
    ball = table.ball(owner)
    assert (ball.leg, ball.x, ball.y) == (Leg.READY, 100, -CONTACT_PX)
    table.steer(table.ann, 100, serve=True)
    table.steer(table.bob, 0, serve=True)
    table.match.settle(0.1)
    assert ball.leg is (Leg.READY if owner else Leg.FLYING)
    table.match.until(lambda: ball.leg is Leg.FLYING, seconds=2)
    assert ball.dy > 0


def test_spare_balls_leave_the_paddle_at_once_score_for_it_and_cost_nothing(bout_table):
    table = bout_table(WALL, link=FAR)
    catch(table, Power.MULTI)
    seen = [(spare.leg, spare.dx, spare.dy) for spare in table.ann.sees(Spare)]
    assert [spare.leg for _, spare in table.match.world.every(Spare)] == [Leg.READY] * 2
    table.steer(table.ann, 340, ticks=20)
    table.match.until(lambda: table.match.world.every(Spare)[0][1].leg is Leg.FLYING)
    assert {(spare.leg, spare.dy) for _, spare in table.match.world.every(Spare)} == {seen[0][::2]}
    hits = table.wall.hits
    table.match.until(lambda: not table.match.world.every(Spare))
    table.match.run(1)
    assert table.wall.hits < hits and table.bob.score == 0


def test_on_a_bad_link_bots_use_every_power_up_and_all_their_returns_are_upheld():
    findings = watch_round([replace(BAD_LINK, lag_ms=200), BAD_LINK], 0.9, MATCH, seed=2, seconds=40)
    assert set(findings.powers) == set(Power) and all(findings.upheld)


def test_a_recorded_match_replays_to_the_same_wall_and_result(host, tmp_path):
    match = host(MATCH, seconds=12, seed=2, services=[RoomRecorder(tmp_path)])
    match.bot("Ann", link=BAD_LINK), match.bot("Bob")
    match.until(lambda: match.results)
    wall = replace(match.world.one(Wall))
    match.run(1)
    match.server.stop()
    replay = ReplaySession(next(tmp_path.iterdir()), catalog.find)
    assert replay.results() == match.results[0] and match.results[0]["players"][0]["power_ups"]
    replay.seek(replay.length)
    assert replay.scene.one(Wall) == wall
    replay.leave()
