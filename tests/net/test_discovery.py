from contextlib import ExitStack, suppress
from dataclasses import replace
from ipaddress import IPv4Interface

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net import discovery
from net.beacon import Beacon
from net.browser import MOST_SERVERS, QUERIES_REMEMBERED, Browser, Sightings
from net.discovery import Responder, query, read_answer
from net.errors import ProtocolError
from net.interfaces import chosen_interfaces, facing, lan_addresses
from net.listing import Listing
from tests.waiting import eventually

DOJO = Listing("dojo", "fruit", "ninjas", "lobby", 2, 5, True)
QUERY = query(b"12345678")


def server(port=9876, rooms=(DOJO,), name="attic"):
    responder = Responder(port, name)
    responder.rooms = tuple(rooms)
    return responder


def test_a_server_heard_twice_is_listed_once_at_its_lan_address_with_its_ping():
    sightings = Sightings()
    answer = server().answer(sightings.ask(now=1), "192.0.2.7", now=1)
    sightings.hear(answer, "127.0.0.1", now=1.001)
    sightings.hear(answer, "192.0.2.1", now=1.004)
    [game] = sightings.games()
    assert (game.address, game.server, game.room, game.locked) == ("192.0.2.1:9876", "attic", "dojo", True)
    assert game.ping_ms == pytest.approx(4)


def test_a_silent_server_drops_out_and_a_late_answer_does_not_bring_it_back():
    sightings = Sightings()
    answer = server().answer(sightings.ask(now=0), "192.0.2.7", now=0)
    sightings.hear(answer, "192.0.2.1", now=0)
    for now in range(QUERIES_REMEMBERED):
        assert sightings.games()
        sightings.ask(now)
    sightings.hear(answer, "192.0.2.1", now=9)
    assert sightings.games() == []


def test_the_list_is_bounded():
    sightings = Sightings()
    question = sightings.ask(now=0)
    for port in range(1, MOST_SERVERS + 9):
        sightings.hear(server(port).answer(question, "192.0.2.7", now=0), "192.0.2.1", now=0)
    assert len(sightings.games()) == MOST_SERVERS


def test_an_answer_follows_the_rooms_and_is_never_larger_than_its_query():
    attic = server()
    assert read_answer(attic.answer(QUERY, "192.0.2.7", now=0))[1].rooms == (DOJO,)
    attic.rooms = tuple(replace(DOJO, room=f"комната {number}") for number in range(300))
    answer = attic.answer(QUERY, "192.0.2.7", now=0)
    listed = read_answer(answer)[1].rooms
    assert len(QUERY) - 60 < len(answer) <= len(QUERY)
    assert listed == attic.rooms[: len(listed)]
    assert attic.answer(QUERY[:100], "192.0.2.7", now=0) is None
    assert attic.answer(bytes(len(QUERY)), "192.0.2.7", now=0) is None


def test_one_noisy_host_is_slowed_and_so_is_a_crowd():
    attic = server()

    def answers(hosts, now):
        return sum(attic.answer(QUERY, host, now) is not None for host in hosts)

    assert answers(["192.0.2.7"] * 100, now=1) == discovery.ANSWERS_A_SECOND_TO_ONE_HOST
    assert answers(["192.0.2.8"], now=1) == 1
    assert answers([f"192.0.2.{n % 250}" for n in range(1000)], now=3) == discovery.ANSWERS_A_SECOND


def test_a_servers_words_arrive_as_plain_text():
    answer = server(name="at\x1b[2J\ntic", rooms=[replace(DOJO, room="do\rjo")]).answer(QUERY, "192.0.2.7", 0)
    _, heard = read_answer(answer)
    assert (heard.server + heard.rooms[0].room).isprintable()


@given(st.integers(0, 50), st.binary(max_size=40))
def test_a_damaged_answer_is_dropped_or_read_and_never_raises(cut, noise):
    whole = server().answer(QUERY, "192.0.2.7", now=0)
    with pytest.raises(ProtocolError):
        read_answer(whole[:cut])
    with suppress(ProtocolError):
        assert read_answer(whole[:cut] + noise + whole[cut + len(noise) :])[1].server.isprintable()


def test_only_neighbours_are_faced():
    interfaces = [IPv4Interface("192.0.2.1/24"), IPv4Interface("127.0.0.1/8")]
    assert facing("192.0.2.200", interfaces) == interfaces[0]
    assert facing("198.51.100.1", interfaces) is None


def test_a_host_beyond_a_router_gets_no_answer(monkeypatch):
    answered = []
    monkeypatch.setattr("net.beacon.send", lambda sender, data, address: answered.append(address))
    with Beacon(server()) as beacon:
        eventually(lambda: beacon.senders)
        beacon.hear(QUERY, ("198.51.100.1", 5000), now=0)
        beacon.hear(QUERY, ("127.0.0.1", 5000), now=0)
    assert answered == [("127.0.0.1", 5000)]


def test_the_pin_leaves_loopback_alone_and_a_foreign_address_is_refused():
    assert lan_addresses() == []
    with pytest.raises(ValueError, match=r"not an address of this machine, which has .*127\.0\.0\.1"):
        chosen_interfaces("192.0.2.99")


def test_every_server_on_one_machine_is_found():
    with ExitStack() as stack:
        for port in (7001, 7002, 7003):
            stack.enter_context(Beacon(server(port)))
        browser = stack.enter_context(Browser())
        eventually(lambda: len(browser.games()) == 3)
        assert [game.address for game in browser.games()] == [f"127.0.0.1:{p}" for p in (7001, 7002, 7003)]
