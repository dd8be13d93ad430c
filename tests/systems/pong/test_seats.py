from dataclasses import replace

import pytest

from components.players import Player, Tally
from components.pong import NEXT_STATES, Ball, Paddle, Play, State
from components.round import Phase, Timer
from game.catalog.pong import MATCH, PONG
from net.conditioner import Conditions
from net.messages import Reason, Verb
from systems.pong import umpire
from systems.view import theme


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


def ask(table, verb):
    """What Ann is told in reply."""
    table.ann.request(verb, 55)
    table.match.run(0.3)
    return table.ann.chat[-1].text


@pytest.mark.parametrize("mode", ["table", "bout_table"])
def test_the_one_who_stays_may_claim_the_win_from_behind(request, mode):
    table = request.getfixturevalue(mode)("1" * 15)
    table.throw(1, 0, 25, 0, -1)
    assert "not waiting" in ask(table, Verb.CLAIM)
    table.bob.leave()
    assert ask(table, Verb.CLAIM) == "Ann claims the win."
    lines = [(line["name"], line["score"], "forfeited" in line) for line in table.match.results[0]["players"]]
    assert lines == [("Ann", 0, False), ("Bob", 10, True)]
    assert [tally.wins for tally in table.ann.sees(Tally)] == [1, 0]


@pytest.mark.parametrize("verb", [Verb.CLAIM, Verb.STAND_IN])
def test_one_whose_link_has_failed_gets_ten_seconds(table, verb):
    table = table()
    table.bob.frozen = True
    table.match.run(5)
    assert ask(table, verb).startswith("Bob may be right back")
    table.match.run(6)
    assert ask(table, verb) in ("Ann claims the win.", "A bot takes over from Bob.")


def test_a_bot_plays_on_for_one_who_left_and_gives_the_paddle_back(bout_table):
    table = bout_table("1" * 15)
    table.bob.leave()
    ask(table, Verb.STAND_IN)
    table.match.until(lambda: table.ball(1).dy, seconds=6)
    assert [player.bot for player in table.ann.sees(Player)] == [False, True]
    bob = table.match.join("Bob")
    table.match.run(0.2)
    assert bob.seat == 1 and [player.name for player in table.ann.sees(Player)] == ["Ann", "Bob"]


def test_a_bot_that_took_over_leaves_with_its_round(table):
    table = table(seconds=1, game=replace(PONG, countdown_seconds=0.5, game_over_seconds=0.2))
    table.bob.leave()
    ask(table, Verb.STAND_IN)
    table.match.reach(Phase.OVER)
    ask(table, Verb.READY)
    assert [player.name for player in table.ann.sees(Player)] == ["Ann"]


@pytest.mark.parametrize("verb", [Verb.CLAIM, Verb.STAND_IN])
def test_a_bracket_goes_on_after_a_heat_that_someone_dropped_out_of(host, verb):
    match = host(replace(MATCH, countdown_seconds=0.2), seconds=1)
    people = [match.join(name, room="cup", lobby=True, seats=4) for name in ("Ann", "Bob", "Cy", "Di")]
    for _ in range(2):  # The first draws the bracket.
        people[0].request(Verb.START)
        match.run(0.3)
    match.until(lambda: people[0].scene.round.phase is Phase.PLAYING)
    stays, goes = (person for person in people if person.seat is not None)
    name = stays.own(Player).name
    goes.leave()
    stays.request(verb, 55)
    match.until(lambda: match.results, seconds=8)
    assert verb is Verb.STAND_IN or match.results[0]["players"][0]["name"] == name
    for person in people:
        person.request(Verb.READY, 1)
    match.until(lambda: stays.scene.round.phase is not Phase.OVER)
    match.run(0.3)
    assert len(stays.sees(Player)) == 2 and not any(player.bot for player in stays.sees(Player))


def test_one_whose_paddle_was_taken_over_wears_neither_players_colour(table):
    table = table("1......1......1")
    table.throw(1, 0, 25, 0, -1)
    table.match.run(0.5)
    table.bob.leave()
    ask(table, Verb.STAND_IN)
    scene = table.ann.scene
    assert len({theme.player_colour(scene, key) for key in scene.entrants}) == 3
