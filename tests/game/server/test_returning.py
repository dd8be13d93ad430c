import pytest

from components.players import Presence, Tally
from components.round import Phase
from net.limits import SEAT_HOLD_SECONDS
from net.messages import Verb
from tests.game.server.test_connections import award
from tests.game.server.test_lobby import ask
from tests.toy import TOY, toy


def break_link(person):
    person.frozen = True
    person.link.link.close()


def hosts(person):
    return [presence.host for presence in person.sees(Presence)]


@pytest.fixture
def after_anns_win(host):
    match = host(toy(keeps_seats=True), seconds=2)
    ann, bob = match.join("Ann", lobby=True), match.join("Bob")
    ask(match, ann, Verb.START)
    award(match.start(), 0, 9)
    match.until(lambda: match.room.world.round.phase is Phase.LOBBY)
    match.run(0.2)
    return match, ann, bob


def test_a_host_whose_link_breaks_only_lends_the_role(host):
    match = host(TOY)
    ann, bob = match.join("Ann", lobby=True), match.join("Bob")
    break_link(ann)
    match.run(3)
    assert hosts(bob) == [False, True]
    ann.frozen = False
    match.run(1)
    assert hosts(bob) == [True, False] and not ask(match, ann, Verb.START)


def test_a_host_who_is_alone_with_bots_gets_the_lobby_back(host):
    match = host(TOY)
    ann = match.join("Ann", lobby=True)
    ask(match, ann, Verb.ADD_BOT)
    break_link(ann)
    match.run(10)
    ann.frozen = False
    match.run(1)
    assert hosts(ann) == [True, False]


def test_one_who_leaves_and_returns_keeps_the_tally_but_not_the_role(after_anns_win):
    match, ann, _ = after_anns_win
    ann.leave()
    cat, ann = match.join("Cat"), match.join("ann")
    assert [ann.scene.of(person.seat, Tally) for person in (cat, ann)] == [Tally(), Tally(1, 9)]
    assert not ann.scene.of(ann.seat, Presence).host


def test_one_who_crashed_gets_the_tally_once_the_old_seat_is_given_up(after_anns_win):
    match, ann, bob = after_anns_win
    break_link(ann)
    ann = match.join("Ann")
    match.run(SEAT_HOLD_SECONDS + 1)
    assert bob.scene.of(ann.seat, Tally) == Tally(1, 9)


def test_a_seat_that_is_taken_over_comes_without_its_tally(after_anns_win):
    match, ann, bob = after_anns_win
    ask(match, ann, Verb.START)
    match.start()
    ann.leave()
    cat, ann = match.join("Cat"), match.join("Ann")
    assert [ann.scene.of(person.seat, Tally) for person in (cat, ann)] == [Tally(), Tally(1, 9)]
    assert cat.seat == 0 and ann.scene.of(bob.seat, Presence).host
