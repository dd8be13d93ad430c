import pytest

from components.players import Player
from game.server import occupancy
from game.server.names import NameRequest, Names
from net import limits
from net.account import Account
from net.address import LOOPBACK
from net.messages import Verb
from tests.game.server.test_lobby import ask
from tests.toy import TOY, toy


def name_of(person):
    return person.own(Player).name


def told(person):
    return " ".join(line.text for line in person.chat)


def granted(names, wanted, account=b"", origin=LOOPBACK):
    return names.request(NameRequest(wanted, frozenset(), account, origin)).result()


@pytest.mark.parametrize(
    "look_alike",
    ["Alice", "a l i c e", "\u0410li\u0441\u0435", "Al\u200bice", "AIice", "A1ice", "\uff21LICE"],
)
def test_a_name_and_its_look_alikes_belong_to_the_first_account(host, look_alike):
    match = host(TOY)
    match.join("Alice").leave()
    stranger = match.join(look_alike, account=Account())
    assert name_of(stranger).endswith(" 2") and "belongs to someone else" in told(stranger)
    alice = match.join("Alice")
    assert (name_of(alice), told(alice)) == ("Alice", "")


def test_a_name_with_a_number_is_owned_like_any_other(host):
    match, second = host(TOY), Account()
    for person in match.join("Ann"), match.join("Ann", account=second), match.join("Ann 3"):
        person.leave()
    assert name_of(match.join("Ann", account=Account())) == "Ann 4"
    assert name_of(match.join("Ann", account=second)) == "Ann 2"


def test_a_spectator_cannot_speak_or_sit_under_an_owned_name(host):
    match = host(TOY)
    match.join("Ann").leave()
    bob, stranger = match.join("Bob", lobby=True), match.join("Ann", account=Account(), spectate=True)
    stranger.say("hello")
    ask(match, stranger, Verb.SIT)
    assert bob.chat[-1].name == name_of(stranger) == "Ann 2"


def test_bots_claim_no_name_even_with_a_key(host):
    match = host(TOY)
    match.bot("Ann").leave()
    match.join("Ann", account=Account(), bot=True).leave()
    assert name_of(match.join("Ann")) == "Ann"


def test_no_kind_of_bot_gets_an_owned_name(host):
    match = host(toy(seats=5))
    match.join("Kiwi Bot").leave()
    match.join("Bob", lobby=True)
    match.server.add_bot(match.room, 0.5)
    occupancy.sit(match.room, "Kiwi Bot")
    match.bot("Kiwi Bot")
    match.join("Kiwi Bot", bot=True)
    assert [seat.player.name for seat in match.room.seats][1:] == [f"Kiwi Bot {n}" for n in range(2, 6)]


def test_a_bot_gives_up_a_name_that_is_claimed_in_another_room(host):
    match = host(TOY)
    bot, ann = match.bot("Ann", room="other"), match.join("Ann")
    match.run(1)
    assert (name_of(ann), name_of(bot)) == ("Ann", "Ann 2") and "belongs to someone else" in told(bot)


def test_two_windows_of_one_account_are_two_players(host):
    match = host(TOY)
    first, second = match.join("Ann"), match.join("Ann")
    assert (name_of(first), name_of(second)) == ("Ann", "Ann 2")
    assert told(second) == "Ann is already in this room, so you are Ann 2."


def test_an_owner_may_play_under_any_spelling_of_a_name():
    names, spellings = Names(), ["Ann", "ANN", "\u0410 nn"]
    assert [granted(names, name, b"ann").name for name in spellings] == spellings
    assert len(names.names_of(b"ann")) == 1


def test_one_whose_held_seat_has_another_spelling_is_told(host):
    match, account = host(TOY), Account()
    match.join("Z0e", account=account).frozen = True
    match.run(limits.AWAY_SECONDS + 0.1)
    assert told(match.join("Zoe", account=account)) == "You have your seat back, as Z0e."


def test_an_account_owns_only_a_few_names():
    names = Names()
    *owned, last = [granted(names, f"Kid {n}", b"family") for n in range(limits.NAMES_AN_ACCOUNT + 1)]
    assert not any(grant.notice for grant in owned) and "Kid 0 is no longer reserved" in last.notice
    assert [granted(names, name, b"stranger").name for name in ("Kid 0", "Kid 8")] == ["Kid 0", "Kid 8 2"]


def test_a_name_that_is_in_the_room_does_not_give_way(host):
    match, family = host(toy(seats=9)), Account()
    *_, last = [match.join(f"Kid {n}", account=family) for n in range(limits.NAMES_AN_ACCOUNT + 1)]
    assert "Kid 8 is not reserved for you: all 8 of your names are in this room" in told(last)


def test_a_popular_name_is_found_a_number_in_few_tries():
    names = Names()
    given = {granted(names, "Player", n.to_bytes(2)).name for n in range(300)}
    assert len(given) == 300 and max(map(len, given)) <= limits.NAME_CHARACTERS
    assert {granted(names, "Player", n.to_bytes(2)).name for n in range(300)} == given


def test_a_speaker_is_their_account_under_any_name_or_else_their_address(host):
    match, troll = host(toy(seats=5)), Account()
    ann = match.join("Ann", lobby=True)
    people = match.join("Troll", account=troll), match.join("Elf", account=troll, spectate=True)
    for person in (*people, match.bot("One"), match.bot("Two"), ann):
        person.say("hello")
        match.run(0.1)
    first, second, one, two, own = (line.speaker for line in ann.chat)
    assert (first, one) == (second, two) and len({first, one, own, b""}) == 4
    assert first not in troll.public
