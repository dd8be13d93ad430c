import pytest

from components.players import Player, Presence, Tally
from components.round import Phase
from net.account import Account
from net.limits import AWAY_SECONDS, SEAT_HOLD_SECONDS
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
    match.reach(Phase.OVER)
    ask(match, ann, Verb.READY, 1), ask(match, bob, Verb.READY, 1)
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


@pytest.mark.parametrize("link_closes", [True, False])
def test_one_who_crashed_gets_their_seat_name_points_and_role_back(after_anns_win, link_closes):
    match, ann, bob = after_anns_win
    ask(match, ann, Verb.START)
    award(match.start(), 0, 4)
    ann.frozen = True
    if link_closes:
        break_link(ann)
    else:
        match.run(AWAY_SECONDS + 0.6)
    ann = match.join("Ann")
    match.run(0.2)
    assert [player.name for player in bob.sees(Player)] == ["Ann", "Bob"]
    assert (ann.seat, ann.score, hosts(bob)) == (0, 4, [True, False])
    assert ann.own(Tally).points >= 9


def test_a_family_that_crashed_gets_each_seat_back_under_the_name_it_was_given(host):
    match, family = host(TOY), Account()
    match.join("Ann", lobby=True)
    for person in [match.join(name, account=family) for name in ("Ann", "Ben")]:
        break_link(person)
    back = [match.join(name, account=family) for name in ("Ben", "Ann")]
    assert [(person.seat, person.own(Player).name) for person in back] == [(2, "Ben"), (1, "Ann 2")]


@pytest.mark.parametrize("game", [TOY, toy(keeps_seats=True), toy(lasting=True)])
@pytest.mark.parametrize("as_bot", [False, True])
def test_a_stranger_under_the_same_name_gets_neither_a_held_seat_nor_its_points(host, game, as_bot):
    match = host(game, players=1)
    ann = match.join("Ann")
    award(match.start(), 0, 4)
    break_link(ann)
    stranger = match.bot("a n n") if as_bot else match.join("a n n", account=Account())
    ann.frozen = False
    match.run(1)
    assert (ann.seat, ann.score, stranger.seat, stranger.score) == (0, 4, 1, 0)


def test_a_tally_waits_for_its_account_after_the_seat_has_run_out(after_anns_win):
    match, ann, _ = after_anns_win
    break_link(ann)
    stranger = match.join("Ann", account=Account())
    match.run(SEAT_HOLD_SECONDS + 1)
    assert (stranger.own(Tally), match.join("Ann").own(Tally)) == (Tally(), Tally(1, 9))


def test_points_of_a_round_wait_for_the_one_who_left_it(host):
    match = host(TOY)
    ann, _ = match.join("Ann"), match.join("Bob")
    award(match.start(), 0, 4)
    ann.leave()
    assert (match.join("Ann", account=Account()).score, match.join("Ann").score) == (0, 4)


def test_a_seat_that_is_taken_over_comes_without_its_tally(after_anns_win):
    match, ann, bob = after_anns_win
    ask(match, ann, Verb.START)
    match.start()
    ann.leave()
    cat, ann = match.join("Cat"), match.join("Ann")
    assert [ann.scene.of(person.seat, Tally) for person in (cat, ann)] == [Tally(), Tally(1, 9)]
    assert cat.seat == 0 and ann.scene.of(bob.seat, Presence).host
