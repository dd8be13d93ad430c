import pytest

from components.pong import Ball, Leg, Record, State
from components.round import Phase
from game.catalog.pong import PONG
from systems.pong.court import CONTACT_PX, OUT_TICKS, PADDLE_FACE_PX, SERVE_TICKS


def test_a_brick_scores_for_the_balls_owner_whoever_hit_it_last(table):
    table = table("1.....111.....1")
    table.lob(1, at=0, x=0)
    table.match.until(lambda: table.bob.score)
    assert (table.ann.score, table.bob.score) == (0, 10)
    assert table.ann.sees(Record) == [Record(returns=1), Record(bricks=1)]


def test_a_tough_brick_goes_whole_to_whoever_finishes_it(table):
    table = table("1......2......1")
    table.throw(0, 0, -60, 0, 6)
    table.throw(1, 0, 120, 0, -6)
    table.match.run(0.7)
    assert (table.ann.score, table.bob.score) == (0, 20)


def test_two_balls_on_one_brick_in_one_tick_score_it_once(table):
    table = table("1......1......1")
    table.throw(0, -15, -60, 0, 6)
    table.throw(1, 15, 60, 0, -6)
    table.match.run(0.7)
    assert table.ann.score + table.bob.score == 10


@pytest.mark.parametrize("end", [0, 1])
def test_a_ball_that_leaves_at_either_end_comes_back_to_its_owner(table, end):
    table = table()
    match, ball = table.match, table.ball(0)
    table.steer(table.ann, -200, ticks=6)
    table.lob(0, at=end, x=200)
    match.until(lambda: ball.leg is Leg.OUT)
    table.steer(table.ann, -200, serve=True, ticks=OUT_TICKS - 10)
    match.step(OUT_TICKS - 5)
    assert ball.leg is Leg.OUT, "the serve is not enabled yet"
    match.run(0.5)
    for seen in (ball, table.ann.own(Ball)):
        assert (seen.leg, seen.x, seen.y) == (Leg.READY, -200, -CONTACT_PX)
    assert [record.balls_lost for record in table.bob.sees(Record)] == [1, 0]


def test_a_player_serves_their_own_ball_only(table):
    table = table()
    assert table.state is State.SERVING
    table.steer(table.bob, 0, serve=True)
    table.match.settle(0.2)
    assert (table.ball(0).leg, table.ball(1).leg, table.state) == (Leg.READY, Leg.FLYING, State.PLAYING)
    assert table.ball(1).dy < 0


def test_a_ball_serves_itself_after_some_seconds(table):
    table = table()
    table.match.until(lambda: table.ball(0).leg is Leg.FLYING)
    assert table.match.room.tick - table.match.world.round.starts_at == pytest.approx(SERVE_TICKS, abs=8)


def test_nobody_serves_during_the_countdown(host):
    match = host(PONG)
    bots = match.bot("A"), match.bot("B")
    match.reach(Phase.COUNTDOWN)
    bots[0].pilot = type("Eager", (), {"inputs": lambda *_: [PONG.input(0, serve=True)]})()
    match.run(2)
    assert bots[0].own(Ball).leg is Leg.READY
    match.start().run(0.2)
    assert bots[1].sees(Ball)[0].leg is Leg.FLYING


def test_a_paddle_that_slides_into_a_ball_scoops_it_back(table):
    table = table()
    ball = table.throw(0, 90, -PADDLE_FACE_PX, 0, -0.5)
    table.steer(table.ann, 40)
    table.match.settle(0.3)
    assert ball.rally == 1 and ball.dx > 0 and ball.dy > 0


def test_the_round_ends_with_the_last_brick(table):
    table = table(".......1.......")
    table.throw(1, 0, 60, 0, -6)
    table.match.reach(Phase.OVER, seconds=1)
    table.match.run(0.3)
    players = table.match.results[0]["players"]
    assert [(p["name"], p["score"], p["bricks"]) for p in players] == [("Bob", 10, 1), ("Ann", 0, 0)]
    assert table.state is State.OVER
    table.match.assert_in_sync(table.ann)


def test_the_round_ends_at_its_time_limit_and_the_balls_stop(table):
    table = table(seconds=1)
    table.throw(0, 0, 0, 3, 1)
    table.match.reach(Phase.OVER, seconds=1)
    x = table.ball(0).x
    table.match.run(0.5)
    assert 0 < x == table.ball(0).x == table.ann.own(Ball).x
    assert table.wall.hits and [player["score"] for player in table.match.results[0]["players"]] == [0, 0]
