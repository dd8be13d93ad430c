from dataclasses import dataclass

import pytest

from components.players import Choice, Player, Presence, Tally
from components.round import Phase
from game import catalog
from game.client.client import Client
from net.conditioner import Conditions
from net.messages import ListRooms, Reason, Said, Verb
from tests.toy import TOY, Spot, Step, toy


@dataclass(frozen=True)
class Words:
    """Maps of one word."""

    known: tuple = ("hill", "dale")

    def names(self):
        return self.known

    def pack(self, name):
        return name.upper().encode()

    def unpack(self, data):
        return data.decode()


@pytest.fixture
def lobby(host):
    match = host(toy(choices=("red", "blue"), maps=Words(), fewest_players=2), seconds=1)
    return match, match.join("Ann", lobby=True), match.join("Bob")


def ask(match, person, verb, number=0, text=""):
    """The room's objection, if it has one."""
    person.chat.clear()
    person.request(verb, number, text)
    match.run(0.15)
    return "".join(line.text for line in person.chat)


def test_the_host_starts_and_all_come_back_with_a_tally(lobby):
    match, ann, bob = lobby
    assert not ask(match, bob, Verb.READY, 1) + ask(match, bob, Verb.CHOOSE, text="blue")
    assert ann.scene.round.phase is Phase.LOBBY
    assert ann.scene.of(1, Presence).ready and ann.scene.of(1, Choice) == Choice("blue")
    assert ask(match, bob, Verb.START) == "Only the host can do that."
    ask(match, ann, Verb.START)
    assert ann.scene.round.starts_at == bob.scene.round.starts_at == match.world.round.starts_at
    assert ask(match, ann, Verb.START) == "The round has already begun."
    match.reach(Phase.OVER)
    ask(match, ann, Verb.READY, 1), ask(match, bob, Verb.READY, 1)
    assert bob.scene.round.phase is Phase.LOBBY and not bob.scene.of(1, Presence).ready
    assert (bob.scene.of(1, Tally).wins, bob.scene.of(1, Choice)) == (1, Choice("blue"))


def test_the_start_waits_for_those_who_load_but_not_for_ever(lobby):
    match, ann, bob = lobby
    bob.frozen = True
    ask(match, ann, Verb.SET_MAP, text="dale")
    ask(match, ann, Verb.START)
    match.run(5)
    assert ann.scene.round.phase is Phase.LOADING
    match.until(lambda: ann.scene.round.phase is Phase.COUNTDOWN, seconds=6)


def test_the_host_adds_bots_removes_players_and_passes_on_the_role(lobby):
    match, ann, bob = lobby
    ask(match, ann, Verb.ADD_BOT, 50)
    assert ask(match, ann, Verb.ADD_BOT, 50) == "No seat is free."
    ann.leave()
    match.run(0.1)
    assert bob.scene.of(1, Presence).host
    cat = match.join("Cat")
    ask(match, bob, Verb.REMOVE, 0)
    ask(match, bob, Verb.REMOVE, 2)
    assert cat.ending.reason is Reason.REMOVED and bob.sees(Player) == [Player(1, "Bob")]
    assert "It takes 2" in ask(match, bob, Verb.START)


def test_the_host_changes_the_game(lobby):
    match, ann, bob = lobby
    match.games.append(toy(name="duel", seats=2))
    cat = match.join("Cat")
    assert "no game named" in ask(match, ann, Verb.SET_GAME, text="../x")
    bob.leave()
    ask(match, ann, Verb.SET_GAME, text="duel/classic")
    assert (cat.scene.game.name, cat.seat, ann.scene.of(0, Presence).host) == ("duel", 1, True)


def test_a_map_is_chosen_by_name_and_sent_to_those_who_lack_it(lobby, host):
    match, ann, bob = lobby
    assert "no such map" in ask(match, ann, Verb.SET_MAP, text="/etc/passwd")
    ask(match, ann, Verb.SET_MAP, text="dale")
    assert bob.scene.map == "DALE"
    assert host(toy(maps=Words()), map="maps/moor.txt").join().scene.map == "MAPS/MOOR.TXT"


def test_chat_is_plain_and_limited(lobby):
    match, ann, bob = lobby
    ann.say("Привет\n\x1b[31m<b>🍉")
    for _ in range(9):
        ann.say("again")
    match.run(0.1)
    assert bob.chat[0] == Said(0, "Ann", "Привет <b>🍉", ann.chat[0].speaker)
    assert len(bob.chat) == 5 and "too fast" in ann.chat[-1].text


def test_a_spectator_cannot_play_until_a_seat_comes_free(host):
    match = host(TOY, seats=2)
    ann, bob, eve = match.join("Ann"), match.join("Bob"), match.join("Eve", spectate=True)
    eve.scene.outbox.add(eve.scene.simulated + 1, [Step(9)])
    assert ask(match, eve, Verb.READY, 1) == "Spectators cannot do that."
    assert ask(match, eve, Verb.SIT) == "No seat is free."
    assert eve.sees(Spot) == ann.sees(Spot) == [Spot(0), Spot(0)]
    bob.leave()
    ask(match, eve, Verb.SIT)
    eve.press(Step(3))
    match.settle()
    assert (eve.seat, eve.own(Spot)) == (1, Spot(3))


def test_a_password_keeps_out_players_and_spectators_and_never_travels(host, monkeypatch):
    match, sent = host(TOY, password="öpen sesame", bots=1), bytearray()
    receive = type(match.server).receive
    monkeypatch.setattr(
        type(match.server), "receive", lambda *given: (sent.extend(given[-1]), receive(*given))
    )
    assert match.join("Ann", password="o\u0308pen sesame").scene.ready
    for outsider in (match.join("Eve", spectate=True), match.join("Eve", password="guess")):
        assert outsider.ending.reason is Reason.PASSWORD and outsider.scene is None
    assert len(sent) > 1000 and b"sesame" not in sent and "sesame" not in repr(match.server.options)

    lister = Client(ListRooms(), catalog.find, dial=match.dial(Conditions()))
    while not lister.ending:
        lister.update(match.now)
    assert [(room.room, room.players, room.locked) for room in lister.listings] == [("main", 2, True)]


def test_wrong_guesses_are_slowed_for_their_address_alone(host):
    match = host(TOY, password="right")
    answers = [match.join(password="wrong", origin="192.0.2.1").ending.text for _ in range(4)]
    assert answers[:3] == ["Wrong password."] * 3 and "Too many" in answers[3]
    assert "Too many" in match.join(password="right", origin="192.0.2.1").ending.text
    assert match.join(password="right", origin="192.0.2.2").scene.ready
    match.run(5)
    assert match.join(password="right", origin="192.0.2.1").scene.ready


def test_the_host_alone_abandons_a_round_and_nobody_wins_it(lobby):
    match, ann, bob = lobby
    ask(match, ann, Verb.START)
    assert ask(match, bob, Verb.ABANDON) == "Only the host can do that."
    assert ask(match, ann, Verb.ABANDON) == "Ann ended the round."
    assert bob.scene.round.phase is Phase.LOBBY
    assert [bob.scene.of(seat, Tally).wins for seat in (0, 1)] == [0, 0]


def test_the_host_alone_restarts_a_round_on_the_same_map_with_its_bots(lobby):
    match, ann, bob = lobby
    assert ask(match, ann, Verb.RESTART) == "There is no round to restart."
    ask(match, ann, Verb.ADD_BOT, 50)
    ask(match, ann, Verb.START)
    match.reach(Phase.PLAYING)
    began, map = match.world.round.starts_at, match.world.map
    assert ask(match, bob, Verb.RESTART) == "Only the host can do that."
    assert ask(match, ann, Verb.RESTART) == "Ann restarted the round."
    match.reach(Phase.PLAYING)
    assert bob.scene.round.starts_at > began and bob.scene.map == map and not match.results
    assert len(match.world.inboxes) == 3


def test_without_a_host_only_one_who_plays_alone_restarts(host):
    match = host(toy(maps=Words(known=tuple("abcdefgh"))), players=2, bots=1, seconds=5, seed=None)
    ann = match.join("Ann")
    began, map = match.start().world.round.starts_at, match.world.map
    assert ask(match, ann, Verb.RESTART) == ""
    assert match.start().world.round.starts_at > began and match.world.map == map
    match.join("Bob")
    assert ask(match, ann, Verb.RESTART) == "Only the host can do that."
