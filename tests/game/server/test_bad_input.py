import logging
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.players import Player
from game import catalog
from game.client.client import Client
from game.server.connection import ConnectionState
from game.testing import Match
from net import limits
from net.datagrams import header
from net.framing import Reader
from net.messages import DOWN, UP, Goodbye, Hello, Join, Loaded, Reason, Say
from systems.engine.server_world import ServerSystem
from tests.raw_client import RawClient, knock
from tests.toy import TOY, Note, Spot, Walk, toy, walk

noise = st.lists(st.integers(0, 4) | st.integers(0, 255), max_size=24).map(bytes)
frames = st.tuples(st.integers(0, 11), noise).map(
    lambda parts: (len(parts[1]) + 1).to_bytes(4, "little") + bytes([parts[0]]) + parts[1]
)


@given(st.lists(st.tuples(st.booleans(), frames | noise), max_size=12))
def test_whatever_one_client_sends_the_others_play_on(sent):
    with Match(toy(server_lacks=[Walk], client_gains=[Walk])) as match:
        ann, eve = match.join("Ann"), match.join("Eve")
        match.step(5)
        link, eve.frozen = eve.link.link, True
        walk(ann, *[1] * 12)
        for on_stream, data in sent:
            if on_stream:
                eve.stream.write(data)
                link.send(0, eve.stream.outgoing())
                RawClient(match).write(data)
                answer_in_the_clear(match, UP.frame(Hello()) + data)
            else:
                link.send(0, b"", eve.shared.sealer.seal((match.room.tick + 1).to_bytes(2, "little") + data))
                link.send(0, b"", link.connection.token + data)
            match.step()
        match.settle(0.2)
        assert ann.scene.latest(ann.scene.owned(0, Spot), Spot) == Spot(12)


@given(st.lists(st.tuples(st.booleans(), frames | noise), max_size=12))
def test_whatever_a_server_sends_the_client_goes_on_or_ends_with_one_line(sent):
    with Match(TOY) as match:
        ann = match.join(predict=True)
        link = ann.link.link
        for on_stream, data in sent:
            if on_stream:
                link.connection.write(data)
            else:
                link.connection.datagrams.append(
                    (
                        link.connection.sealer.seal((match.room.tick + 1).to_bytes(2, "little") + data),
                        link.address,
                    )
                )
            match.step()
        assert ann.scene.ready if not ann.ending else len(ann.ending.text.splitlines()) <= 1


def answer_in_the_clear(match, data, origin="loopback"):
    connection = match.server.accept(origin)
    match.server.receive(connection, data)
    return connection


def last_words(connection):
    assert connection.state is ConnectionState.CLOSED
    return next(Reader(DOWN).feed(bytes(connection.unsent)))


@pytest.mark.parametrize("message", [Say("hi"), Hello(magic=1), Join(), Goodbye()])
def test_nothing_but_hello_is_taken_in_the_clear(host, message):
    assert last_words(answer_in_the_clear(host(TOY), UP.frame(message))).reason is Reason.FAULT


def test_there_is_no_plain_mode(host):
    match = host(TOY)
    connection = answer_in_the_clear(match, UP.frame(Hello()) + UP.frame(Join("Eve")))
    assert (connection.state, match.server.rooms) == (ConnectionState.CLOSED, {})


@pytest.mark.parametrize("messages", [[Say("hi")], [Loaded(1)], [Join(), Hello()], [Goodbye()]])
def test_a_message_out_of_turn_costs_the_connection(host, messages):
    assert knock(host(TOY), *messages).farewell.reason is Reason.FAULT


def test_another_version_is_told_so(host):
    refusal = last_words(answer_in_the_clear(host(TOY), UP.frame(Hello(version=99))))
    assert refusal.reason is Reason.VERSION and "protocol 2 and this client 99" in refusal.text


def test_a_flood_of_messages_costs_the_connection(host):
    connection = knock(host(TOY), Join(), *[Loaded(0)] * limits.MESSAGE_BURST)
    assert "too many messages" in connection.farewell.text


def test_a_flood_of_datagrams_from_elsewhere_gets_few_answers_and_does_not_hinder_the_player(host):
    match = host(TOY)
    ann = match.join()
    match.run(1)
    connection = ann.link.link.connection
    for _ in range(1000):
        match.server.datagram(ann.shared.sealer.seal(bytes(3)), ("stranger", 1))
    assert 0 < len(connection.datagrams) <= limits.TICK_HZ + 1
    walk(ann, 3)
    match.step(5)
    assert ann.own(Spot) == Spot(3)


def test_a_clients_own_flood_of_datagrams_is_not_read(host):
    match = host(TOY)
    ann = match.join()
    match.run(1)
    link = ann.link.link
    inbox, now = match.room.members[link.connection].sender.inbox, match.room.tick
    for lead in range(1000):  # Each that is read leaves its tick as the one that came too early.
        link.send(0, b"", ann.shared.sealer.seal(header(now + 100 + lead, -1000)))
    assert 0 < inbox.too_early - now - 100 <= limits.DATAGRAMS_A_SECOND


def test_unfinished_handshakes_are_limited_and_time_out(host):
    match = host(TOY)
    silent = [answer_in_the_clear(match, b"", "192.0.2.1") for _ in range(limits.HANDSHAKES_AN_ADDRESS + 1)]
    assert "from your address" in last_words(silent.pop()).text
    assert match.join(origin="192.0.2.2").scene.ready
    match.run(limits.HANDSHAKE_SECONDS + 1)
    assert {last_words(connection).text for connection in silent} == {"The handshake took too long."}


def test_a_lan_party_fits_behind_one_address_and_a_load_test_on_loopback(host):
    match = host(toy(seats=250), audit=False)
    for origin, admitted in (("192.0.2.1", limits.CONNECTIONS_AN_ADDRESS), ("loopback", 300)):
        guests = [knock(match, Join(room=f"{origin} {n // 10}"), origin=origin) for n in range(300)]
        assert sum(guest.state is ConnectionState.INSIDE for guest in guests) == admitted


def test_rooms_are_limited(host):
    match = host(TOY, max_rooms=1)
    match.join(room="One")
    assert "limit of 1 rooms" in match.join(room="two").ending.text
    assert match.join(room=" oNE\u200b").room == "One"


def test_a_server_near_the_end_of_its_core_opens_no_room_but_fills_those_it_has(host):
    match = host(TOY)
    match.join(room="one")
    match.server.budget.measure(0.9)
    assert "too busy" in match.join(room="two").ending.text
    assert match.join(room="one").scene.ready


def test_a_fault_closes_one_room_and_is_logged(host, caplog):
    class Fragile(ServerSystem):
        def process(self, tick):
            assert not any(Note in components for components in self.world.components.values()), "snapped"

    match = host(replace(TOY, server=[*TOY.server[:-1], Fragile, TOY.server[-1]]), strict=False)
    ann, bob = match.join("Ann", room="one"), match.join("Bob", room="two")
    match.world.spawn(Note(1))
    walk(bob, 4)
    match.settle()
    assert ann.ending.reason is Reason.FAULT and not ann.ending.normal
    assert bob.own(Spot) == Spot(4)
    assert "snapped" in caplog.text and list(match.server.rooms) == ["two"]


def test_names_are_made_distinct_and_stay_one_line_in_the_log(host, caplog):
    caplog.set_level(logging.INFO)
    match = host(toy(seats=9))
    people = [
        match.join(name, room="../x\n")
        for name in ("Ann", "a\u200bNN", "", "x" * 1000, "a\n\x1b[2Jb", "李 🍉")
    ]
    match.settle()
    names = [player.name for player in people[0].sees(Player)]
    assert names == ["Ann", "aNN 2", "Player", "x" * 16, "a b", "李 🍉"]
    assert caplog.messages and all(message.isprintable() for message in caplog.messages)


@pytest.mark.parametrize("answer", [b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\1\0\0\0\x63", b""])
def test_something_else_that_answers_is_named(answer):
    class Stranger:
        def poll(self, now):
            return answer, []

        def send(self, *_): ...

        def close(self): ...

    client = Client(Join(), catalog.find, dial=lambda _: Stranger())
    for frame in range(60):
        client.update(frame / 10)
    assert "localhost:9876" in client.ending.text and "Fruit Ninjas server" in client.ending.text
