import pytest

from components.fruit import Points, Sliced, Toss
from components.round import Phase
from game.catalog.fruit import NINJAS
from net.conditioner import Conditions
from net.limits import REWIND_TICKS
from systems.fruit.flight import place
from tests.systems.fruit.dojo import far, slash, swipe, wait


def at_tick(person, tick):
    """What the person is given next is played on that tick of the shared clock."""
    wait(person, tick - person.scene.simulated - 1)


def contest(match, first, second, ticks_apart=2):
    fruit = match.throw()
    start = match.world.tick.number + 30
    for person, tick in ((first, start), (second, start + ticks_apart)):
        at_tick(person, tick)
        slash(person)
    return fruit


def test_a_far_player_cuts_a_fast_fruit_where_they_saw_it(dojo):
    match = dojo(bob=far(300))
    fruit = match.throw(0, speed=(1200, 0))
    tick = match.world.tick.number + 30
    x, _ = place(match.world.components[fruit], tick + 2)
    at_tick(match.bob, tick)
    swipe(match.bob, (x, 330), (x, 470), ticks=3)
    match.settle(1)
    assert match.bob.score == 10


@pytest.mark.parametrize("link", [far(200), Conditions(lag_ms=200, jitter_ms=30, loss_percent=5)])
def test_a_contested_fruit_goes_to_the_first_cut_and_not_the_first_packet(dojo, link):
    match = dojo(bob=link, seconds=6)
    match.run(1.5)  # After a loss in the handshake, the clocks need as long as a countdown.
    contest(match, match.bob, match.ann)
    scores = set()
    while match.ann.scene.round.phase is not Phase.OVER:
        match.step()
        scores.add(match.ann.score)
    assert scores == {0}, "a score that has been shown is never taken back"
    winner = match.results[0]["players"][0]
    assert (winner["name"], winner["score"], winner["snatched"]) == ("Bob", 10, 1)


def test_the_split_is_shown_at_once_and_then_credited_to_the_winner(dojo):
    match = dojo(bob=far())
    contest(match, match.bob, match.ann)
    match.until(lambda: match.ann.sees(Sliced))
    assert (match.ann.sees(Sliced)[0].seat, match.ann.sees(Points)) == (match.ann.seat, [])
    match.until(lambda: match.ann.sees(Points))
    assert match.ann.sees(Sliced)[0].seat == match.ann.sees(Points)[0].seat == match.bob.seat


def test_the_near_player_keeps_a_fruit_that_they_did_cut_first(dojo):
    match = dojo(bob=far())
    contest(match, match.ann, match.bob)
    match.settle()
    assert (match.ann.score, match.bob.score) == (10, 0)


def test_on_a_lan_points_follow_the_split_within_a_tenth_of_a_second(dojo):
    match = dojo()
    match.throw()
    slash(match.ann)
    match.until(lambda: match.ann.sees(Sliced))
    match.run(0.1)
    assert match.ann.score == 10


def test_a_miss_is_not_charged_while_a_cut_could_still_be_on_its_way(dojo):
    match = dojo(bob=far(300))
    match.give(match.ann, 100)
    match.throw(seconds=1)
    at_tick(match.bob, match.world.tick.number + 53)
    slash(match.bob)
    match.settle(1)
    assert (match.ann.score, match.bob.score) == (100, 10)


def test_fruit_is_known_on_a_bad_link_before_it_flies(host):
    match = host(NINJAS, players=1)
    bob = match.join(link=Conditions(lag_ms=400, jitter_ms=30, loss_percent=5))
    notice = []
    for _ in range(12 * 60):
        match.step()
        notice += [toss.at - bob.scene.now for _, toss in bob.scene.arrivals(Toss)]
    assert len(notice) >= 9
    assert min(notice) > 0


def test_a_near_player_who_holds_inputs_back_cannot_date_a_cut_before_anothers(dojo):
    match = dojo()
    match.run(1)
    contest(match, match.bob, match.ann)
    match.step(28)
    match.bob.link_conditions.lag_ms = 400
    match.settle(1)
    assert (match.ann.score, match.bob.score) == (10, 0)


def test_one_very_far_player_delays_the_others_points_by_the_cap_at_most(dojo):
    match = dojo(bob=far(1500))
    match.throw()
    slash(match.ann)
    match.until(lambda: match.ann.sees(Sliced))
    match.step(REWIND_TICKS + 2)
    assert match.ann.score == 10
