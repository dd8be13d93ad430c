"""The real sockets, on loopback."""

import socket
import time
from contextlib import closing
from random import Random

import pytest

from net.address import Address
from net.conditioner import Conditions
from net.interfaces import chosen_interfaces
from net.mesh.network import ConditionedNetwork, Heard
from net.mesh.sockets import SocketNetwork
from net.tcp import Closed, Connected, Received
from tests.peers import Lan, Socket
from tests.windows import free_port

HERE = "127.0.0.1"


@pytest.fixture
def two():
    loopback, group_port = chosen_interfaces(HERE), free_port()
    with closing(SocketNetwork(loopback, None, group_port)) as a:  # noqa: SIM117
        with closing(SocketNetwork(loopback, None, group_port)) as b:
            yield a, b


def events_until(network, kind):
    events, deadline = [], time.perf_counter() + 30
    while not any(isinstance(event, kind) for event in events):
        assert time.perf_counter() < deadline
        events += network.poll(0)
        time.sleep(0.002)
    return events


def test_two_peers_on_one_machine_share_the_group_and_have_a_port_each(two):
    a, b = two
    assert a.address != b.address
    a.multicast(b"hello")
    assert events_until(b, Heard) == [Heard(b"hello", HERE)]


def test_what_was_written_before_hanging_up_still_arrives(two):
    a, b = two
    link = a.dial(b.address)
    assert events_until(a, Connected) == [Connected(link)]
    a.write(link, bytes(60_000))
    a.hang_up(link)
    events = events_until(b, Closed)
    assert events[0] == Received(events[0].link, b"", HERE)
    assert sum(len(event.data) for event in events[:-1]) == 60_000


def test_dialling_a_closed_port_gives_the_cause(two):
    two[0].dial(Address(HERE, free_port()))
    assert "refused" in events_until(two[0], Closed)[0].cause


def test_a_peer_that_stops_reading_loses_its_link_and_holds_nobody_up(two):
    with socket.create_server((HERE, 0)) as deaf:
        link = two[0].dial(Address(*deaf.getsockname()))
        events_until(two[0], Connected)
        for _ in range(1000):
            two[0].write(link, bytes(60_000))
        assert [event.link for event in events_until(two[0], Closed)] == [link]


def test_the_link_options_delay_and_lose_datagrams_each_way():
    lan = Lan()
    ours, theirs = Socket(lan), Socket(lan)
    worse = ConditionedNetwork(ours, Conditions(lag_ms=200, loss_percent=30), Random(0))
    for _ in range(200):
        worse.multicast(b"out")
        theirs.multicast(b"in")
    assert worse.poll(0) == worse.poll(0.09) == theirs.poll(0) == []
    assert 110 < len(worse.poll(0.11)) < 170
    assert 110 < len(theirs.poll(0)) < 170


def test_the_link_options_keep_a_stream_whole_and_in_order():
    lan = Lan()
    ours, theirs = Socket(lan), Socket(lan)
    worse = ConditionedNetwork(ours, Conditions(jitter_ms=50, loss_percent=30), Random(0))
    link = worse.dial(theirs.address)
    worse.poll(0)
    for number in range(50):
        worse.write(link, bytes([number]))
    worse.hang_up(link)
    worse.poll(1)
    *parts, end = theirs.poll(0)
    assert b"".join(part.data for part in parts) == bytes(range(50)) and isinstance(end, Closed)
