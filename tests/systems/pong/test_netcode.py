import statistics
from dataclasses import replace

import pytest

from benchmarks.pong import BAD_LINK, watch_round
from components.pong import Ball, Leg, Paddle, Progress, Steer, Wall
from game import catalog
from game.catalog.pong import PONG
from game.replay.session import ReplaySession
from game.services.room_recorder import RoomRecorder
from net.conditioner import Conditions
from systems.engine.plan import plan_for
from systems.engine.system import Placement
from systems.pong.court import BALL_RADIUS_PX, PADDLE_HALF_WIDTH_PX, PADDLE_STRIDE_PX, SIDE_PX
from systems.pong.paddle_movement import PaddleMovement

FAR = Conditions(lag_ms=200, jitter_ms=20)


def test_the_paddle_is_its_owners_and_answers_in_the_next_frame(table):
    table = table(link=FAR)
    table.steer(table.ann, 30)
    table.match.step()
    assert plan_for(PONG).placements[PaddleMovement] is Placement.OWNER
    assert (table.ann.own(Paddle).x, table.paddle(0).x) == (30, 0)
    table.match.run(0.6)
    assert table.paddle(0).x == table.bob.sees(Paddle)[0].x == 30


def test_the_server_holds_a_paddle_to_the_court_and_to_its_top_speed(table):
    table = table()
    scene, places = table.ann.scene, []
    for x in [-30_000] * 3 + [30_000] * 25:
        table.ann.own(Paddle).x = x
        scene.changed(scene.owned(0, Paddle), Paddle)
        table.match.step()
        places.append(table.paddle(0).x)
    assert -min(places) == max(places) == SIDE_PX - PADDLE_HALF_WIDTH_PX
    assert sum(abs(x) < max(places) for x in places[3:]) >= 2 * max(places) // PADDLE_STRIDE_PX - 2


def test_many_inputs_in_a_tick_reach_no_further_than_one(table):
    table = table()
    table.ann.press(*[Steer(300)] * 16)
    table.match.settle()
    assert table.ball(0).x == table.paddle(0).x == PADDLE_STRIDE_PX


@pytest.mark.parametrize(("late_ticks", "returned"), [(0, True), (6, False)])
def test_a_ball_is_judged_against_the_paddle_as_its_player_saw_it(table, late_ticks, returned):
    """Ann's paddle is under the ball for just one tick, and is long gone when the server hears of it."""
    table = table(link=FAR)
    match, ann = table.match, table.ann
    arrival = table.lob(0, at=0, x=100, ticks=50)
    match.until(lambda: ann.scene.simulated == arrival - 1 + late_ticks)
    table.steer(ann, 40)
    table.steer(ann, -200, ticks=8)
    match.step()
    seen = replace(ann.own(Ball))
    assert (seen.dy > 0) is returned
    match.until(lambda: match.world.one(Progress).tick >= arrival + 12)
    assert (table.ball(0).rally, table.ball(0).dy) == (returned, seen.dy)


def test_a_serve_shows_at_once_and_needs_no_correction(table):
    table = table(link=FAR)
    table.steer(table.ann, 0, serve=True)
    table.match.step()
    seen = replace(table.ann.own(Ball))
    assert (seen.leg, table.ball(0).leg) == (Leg.FLYING, Leg.READY)
    table.match.run(0.4)
    assert (table.ball(0).dx, table.ball(0).dy) == (seen.dx, seen.dy)


@pytest.mark.parametrize("link", [Conditions(), FAR])
def test_the_servers_updates_do_not_disturb_a_ball_that_was_predicted_right(table, link):
    table = table(link=link)
    table.throw(0, -300, -200, 2, 1)
    table.match.run(0.5)
    scene, offsets = table.ann.scene, []
    for _ in range(120):
        table.match.step()
        offsets.append(scene.shown(scene.owned(0, Ball), Ball).x - 2 * scene.now)
    assert max(offsets[1:]) - min(offsets[1:]) < 0.01  # Smoothing begins with the first look.


def test_an_error_is_blended_away_over_about_three_frames(table):
    table = table()
    scene, ball = table.ann.scene, table.throw(0, 0, -200, 0, 1)

    def drawn_x():
        table.match.step()
        return scene.shown(scene.owned(0, Ball), Ball).x

    table.match.until(lambda: drawn_x() == 0 and table.ann.own(Ball).leg is Leg.FLYING)
    ball.x = 40
    path = [x for x in (drawn_x() for _ in range(45)) if x]
    assert path[0] < 25 and path[0] < path[1] < path[2] and path[3] > 34


def test_a_client_breaks_a_brick_before_the_server_has_and_only_the_server_scores_it(table):
    table = table("1......1......1", link=FAR)
    table.throw(0, 0, -260, 0, 6)
    table.match.until(lambda: not table.ann.sees(Wall)[0].left(7))
    assert (table.wall.left(7), table.ann.score) == (1, 0)
    table.match.run(0.6)
    assert (table.wall.left(7), table.ann.score) == (0, 10)


def test_on_a_bad_link_returns_are_upheld_and_near_balls_are_drawn_true():
    findings = watch_round([replace(BAD_LINK, lag_ms=200), BAD_LINK], skill=0.8, seconds=30)
    assert len(findings.upheld) > 15 and all(findings.upheld)
    assert statistics.quantiles(findings.errors_px, n=100)[-1] <= BALL_RADIUS_PX


def test_a_recorded_round_replays_to_the_same_wall_and_result(host, tmp_path):
    match = host(PONG, seconds=10, services=[RoomRecorder(tmp_path)])
    match.bot("Ann", link=BAD_LINK), match.bot("Bob")
    match.until(lambda: match.results)
    wall = replace(match.world.one(Wall))
    match.run(1)
    match.server.stop()
    (path,) = tmp_path.iterdir()
    replay = ReplaySession(path, catalog.find)
    assert replay.results() == match.results[0]
    replay.seek(replay.length)
    replay.scene.enter()
    assert replay.scene.one(Wall) == wall != replay.scene.map.wall()
    replay.leave()
