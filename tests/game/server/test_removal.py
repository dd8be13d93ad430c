import pytest

from net.account import Account
from net.limits import REMOVAL_SECONDS
from net.messages import Reason, Verb
from tests.game.server.test_lobby import ask
from tests.game.server.test_returning import break_link
from tests.toy import TOY, toy

TROLL = Account()


@pytest.fixture
def lobby(host):
    match = host(TOY)
    return match, match.join("Ann", lobby=True), match.join("Troll", account=TROLL)


def removed(person):
    return bool(person.ending) and person.ending.reason is Reason.REMOVED


@pytest.mark.parametrize("asked", [{}, {"spectate": True}, {"bot": True}, {"origin": "198.51.100.7"}])
def test_a_removed_account_is_not_back_under_any_name(lobby, asked):
    match, ann, troll = lobby
    ask(match, ann, Verb.REMOVE, troll.seat)
    again = match.join("Angel", account=TROLL, **asked)
    assert removed(troll) and removed(again) and "10 minutes" in again.ending.text


def test_leaving_the_key_at_home_is_no_way_back_but_neighbours_come_in(lobby):
    match, ann, troll = lobby
    ask(match, ann, Verb.REMOVE, troll.seat)
    assert removed(match.bot("Angel")) and not match.join("Bob").ending
    assert not ask(match, ann, Verb.ADD_BOT) and not ask(match, ann, Verb.START)
    assert len(match.start().room.seats.present()) == 3


def test_a_removal_is_for_one_room_and_for_a_while(lobby):
    match, ann, troll = lobby
    ask(match, ann, Verb.REMOVE, troll.seat)
    assert not match.join("Troll", account=TROLL, room="other").ending
    until = match.room.removals.seconds_left(TROLL.public, "", match.now)
    assert REMOVAL_SECONDS - 1 < until <= REMOVAL_SECONDS
    assert not match.room.removals.seconds_left(TROLL.public, "", match.now + REMOVAL_SECONDS)


def test_one_who_is_removed_while_their_seat_is_held_stays_out(lobby):
    match, ann, troll = lobby
    break_link(troll)
    ask(match, ann, Verb.REMOVE, 1)
    assert removed(match.join("Troll", account=TROLL))


def test_a_removed_player_does_not_stay_as_a_spectator(lobby):
    match, ann, troll = lobby
    spy, bob = match.join("Spy", account=TROLL, spectate=True), match.join("Bob", spectate=True)
    ask(match, ann, Verb.REMOVE, troll.seat)
    assert removed(spy) and not bob.ending


def test_the_host_sees_spectators_and_removes_one(lobby):
    match, ann, troll = lobby
    bob, _ = match.join("Bob", spectate=True), match.join("Cat", spectate=True)
    match.run(0.6)
    assert ann.spectators == troll.spectators == ("Bob", "Cat")
    assert ask(match, troll, Verb.REMOVE_SPECTATOR, text="Bob") == "Only the host can do that."
    assert "Nobody else" in ask(match, ann, Verb.REMOVE_SPECTATOR, text="Troll")
    assert not ask(match, ann, Verb.REMOVE_SPECTATOR, text="Bob")
    match.run(0.6)
    assert removed(bob) and removed(match.join("Bob")) and ann.spectators == ("Cat",)


def test_one_who_waits_for_the_next_round_is_listed_and_removed_as_a_spectator(host):
    match = host(toy(latecomers=False))
    ann, _ = match.join("Ann", lobby=True), match.join("Bob")
    ask(match, ann, Verb.START)
    late = match.start().join("Cat")
    match.run(0.6)
    assert ann.spectators == ("Cat",) and not ask(match, ann, Verb.REMOVE_SPECTATOR, text="Cat")
    assert removed(late) and len(match.room.seats) == 2


def test_a_host_who_removes_their_own_second_player_shuts_nobody_out(host):
    match, family = host(TOY), Account()
    ann, ben = match.join("Ann", account=family, lobby=True), match.join("Ben", account=family)
    ask(match, ann, Verb.REMOVE, ben.seat)
    assert removed(ben) and not match.join("Ben", account=family).ending
