from dataclasses import replace
from types import SimpleNamespace

import pytest

from game.catalog.fruit import NINJAS
from game.screens.chat import Conversation
from game.screens.connecting import JoinRequest
from game.settings import Settings
from net.account import Account
from net.conditioner import Conditions
from net.messages import NO_SEAT, Join, Said, Verb
from systems.view import sound, theme


@pytest.fixture
def talk(host):
    match = host(NINJAS)
    ann, bob = match.join("Ann"), match.join("Bob")
    conversations = Conversation(ann), Conversation(bob)

    def talk(speaker, text):
        """Returns what Ann and Bob then see."""
        conversations[speaker].say(text)
        match.settle()
        for conversation in conversations:
            conversation.listen()
        return [[entry.said.text for entry in each.entries() if entry.said.name] for each in conversations]

    with sound.hushed():
        yield talk


def test_a_line_is_heard_once_however_often_it_is_said(talk):
    talk(0, "hi")
    assert talk(0, "hi") == [["hi", "hi"], ["hi", "hi"]]


def test_a_notice_that_comes_after_each_round_pushes_no_talk_out(host):
    match = host(NINJAS)
    conversation = Conversation(match.join("Ann"))
    for name, text in (("", "Saved."), ("Ann", "hi"), ("", "Saved.")):
        match.room.tell(Said(NO_SEAT, name, text))
    match.settle()
    with sound.hushed():
        conversation.listen()
    assert [entry.said.text for entry in conversation.entries()][-3:] == ["hi", "Saved."]


def test_muting_is_local_and_can_be_undone(talk):
    talk(0, "/mute BOB")
    assert talk(1, "buy fruit") == [[], ["buy fruit"]]
    assert talk(0, "/unmute bob") == [["buy fruit"], ["buy fruit"]]


def test_a_line_has_the_colour_of_its_speakers_team(host):
    match = host(replace(NINJAS, teams=("Foxes", "Herons")), players=4)
    ann, _, cat = match.join("Ann"), match.join("Bob"), match.join("Cat")
    conversation = Conversation(ann)

    def colour_after(act):
        act()
        match.settle()
        with sound.hushed():
            conversation.listen()
        (said,) = (entry.said for entry in conversation.entries() if entry.said.name)
        return conversation.colour_of(said)

    assert colour_after(lambda: cat.say("hi")) == theme.seat_colour(0)
    edition = conversation.edition
    assert colour_after(lambda: cat.request(Verb.TEAM, 1)) == theme.seat_colour(1)
    assert conversation.edition > edition


def test_a_second_player_gets_the_next_free_number_and_the_first_reads_of_it(host):
    match, account, link = host(NINJAS), Account(), Conditions()
    match.join("Ann 2").leave()
    request, window = JoinRequest(Join("Ann"), dial=match.dial(link)), SimpleNamespace(settings=Settings())
    first, second = (request.client(window, account) for _ in range(2))
    for client in first, second:
        client.frozen, client.clock_rate = False, 1
        match.add(client, link)
    match.room.tell(Said(NO_SEAT, "", "For all."))
    match.run(0.1)
    conversation = Conversation(first)
    conversation.overhear(second)
    conversation.listen()
    assert [entry.said.text for entry in conversation.entries()] == [
        "Player 2: Ann is already in this room, so you are Ann 3.",
        "For all.",
    ]
