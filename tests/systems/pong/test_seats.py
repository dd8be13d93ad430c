from dataclasses import replace

import pytest

from components.players import Player
from components.pong import NEXT_STATES, Ball, Paddle, Play, State
from components.round import Phase, Timer
from game.catalog.pong import PONG
from net.conditioner import Conditions
from net.messages import Reason
from systems.pong import umpire


def states(table, until):
    seen = [table.state]

    def note():
        seen.extend({table.state} - {seen[-1]})
        return table.state is until

    table.match.until(note)
    return seen


def test_it_does_not_start_with_one(host):
    match = host(PONG, players=1)
    ann = match.join("Ann")
    match.run(5)
    assert ann.scene.round.phase is Phase.WAITING and ann.sees(Play) == [Play(State.WAITING)]


def test_a_third_client_is_refused_and_may_watch(table):
    table = table(players=5)
    refused = table.match.join("Cy").ending
    assert refused.reason is Reason.FULL and "may watch" in refused.text
    watcher = table.match.join("Cy", spectate=True)
    table.throw(0, -100, -100, 1, 1)
    table.match.run(0.5)
    assert watcher.seat is None and any(ball.dx == 1 and ball.x > -80 for ball in watcher.sees(Ball))
    table.match.assert_in_sync(watcher)


def test_a_drop_stops_the_balls_and_the_clock(table):
    table = table()
    table.throw(0, 0, -100, 1, 1)
    table.bob.leave()
    table.match.run(0.5)
    before = replace(table.ann.own(Ball)), replace(table.ball(1)), table.ann.sees(Timer)[0].left
    table.match.run(10)
    assert table.ann.sees(Play) == [Play(State.PAUSED)]
    assert (table.ann.own(Ball), table.ball(1), table.ann.sees(Timer)[0].left) == before


@pytest.mark.parametrize("absence_seconds", [1, 35])
def test_anyone_may_take_over_the_paddle_with_its_score(table, absence_seconds):
    table = table("1......1......1")
    match = table.match
    table.throw(1, 0, 25, 0, -1)
    table.steer(table.bob, 120, ticks=4)
    match.settle()
    table.bob.leave()
    match.run(absence_seconds)
    cy, y = match.join("Cy"), table.ball(1).y
    match.run(2.5)
    assert (table.state, table.ball(1).y) == (State.RESUMING, y)
    assert (cy.seat, cy.score, cy.own(Paddle).x) == (1, 10, 120)
    table.steer(cy, 100)
    match.run(1)
    assert table.state is State.PLAYING and table.ball(1).y > y
    assert [paddle.x for paddle in table.ann.sees(Paddle)] == [0, 100]
    assert [player.name for player in table.ann.sees(Player)] == ["Ann", "Cy"]


def test_a_player_whose_link_failed_gets_their_own_paddle_back(table):
    table = table(link=Conditions())
    match, link = table.match, table.ann.link_conditions
    match.run(0.1)
    link.loss_percent = 100
    match.run(10)
    assert table.state is State.PAUSED
    link.loss_percent = 0
    assert states(table, until=State.SERVING) == [State.PAUSED, State.RESUMING, State.SERVING]
    table.steer(table.bob, -30)
    match.settle()
    assert (table.bob.seat, [paddle.x for paddle in table.ann.sees(Paddle)]) == (1, [0, -30])
    assert table.ann.sees(Timer)[0].left > PONG.seconds - 5


def test_a_drop_during_the_countdown_pauses_again(table):
    table = table()
    table.bob.leave()
    cy = table.match.join("Cy")
    table.match.until(lambda: table.state is State.RESUMING)
    cy.leave()
    table.match.run(5)
    assert table.state is State.PAUSED


def test_a_pause_that_nobody_ends_ends_the_round(table, monkeypatch):
    monkeypatch.setattr(umpire, "PATIENCE_TICKS", 120)
    table = table()
    table.bob.leave()
    assert states(table, until=State.OVER) == [State.SERVING, State.PAUSED, State.OVER]
    assert table.match.now < 5 and len(table.match.results) == 1


def test_every_state_can_be_reached_and_can_end():
    assert set().union(*NEXT_STATES.values()) == set(State) - {State.WAITING}
    assert all(State.OVER in NEXT_STATES[state] for state in State if state is not State.OVER)
