"""Whatever an admitted peer sends, the game goes on. Nothing is sealed here, so that all of it arrives."""

from dataclasses import replace
from random import Random

import pytest

from components.astro import Helm, Shot
from net.mesh import wire
from net.mesh.network import Heard
from net.mesh.wire import MESSAGES, Chat, Introduction, PulseHeader
from net.tcp import Closed, Received
from systems.astro.impacts import Crashes
from tests.peers import Lan, without

STRANGER, LINK = "10.0.0.77", 10**6


@pytest.fixture
def pair():
    with Lan(game=without(Crashes), frame_seconds=1 / 30, sealed=False) as lan:
        yield lan, *lan.join("Ann", "Bob")


def deliver(lan, machine, *events):
    machine.socket.events += events
    lan.step()


def call(data, link=LINK):
    return Received(link, b"", STRANGER), Received(link, data, STRANGER)


def header_of(machine, **changes) -> PulseHeader:
    return replace(wire.HEADER.unpack(machine.socket.sent[-1])[0], notes=0, **changes)


def greeting_of(records, peer=7):
    return MESSAGES.frame(Introduction(peer, 9574, 0, 0, (), records))


def test_foreign_and_malformed_datagrams_are_dropped_without_a_trace(pair):
    lan, ann, bob = pair
    pulse = wire.HEADER.pack(header_of(bob, peer=7, time_ms=10**9))
    junk = [b"", b"M-SEARCH * HTTP/1.1\r\n", b"\x80\x04cos\nsystem\n.", pulse[:-1], pulse + b"\x00\x01"]
    deliver(lan, ann, *(Heard(data, STRANGER) for data in [*junk, pulse + bytes(2000), bytes(60_000)]))
    assert list(ann.peer.mesh.remotes) == [bob.peer.id]
    assert lan.agrees() and lan.clock_spread_ticks() < 2


def test_a_pulse_that_arrives_twice_or_late_fires_one_shot_and_moves_no_ship_back(pair):
    lan, ann, bob = pair
    bob.hold(Helm(1, True, True), seconds=0.1)
    lan.run(0.3)
    deliver(lan, ann, *(Heard(pulse, bob.address.host) for pulse in reversed(bob.socket.sent[-20:])))
    assert len(ann.sees(Shot)) == 1 and lan.agrees()


@pytest.mark.parametrize("data", [b"GET / HTTP/1.1\r\n\r\n", b"\x01\0\0\0\x63", MESSAGES.frame(Chat("hi"))])
def test_a_link_that_does_not_begin_with_a_greeting_is_hung_up(pair, data):
    lan, ann, _ = pair
    deliver(lan, ann, *call(data))
    assert LINK in ann.socket.hung_up and lan.agrees()


def test_silent_links_are_hung_up_when_old_or_too_many_and_real_ones_stay(pair):
    lan, ann, _ = pair
    links = set(range(LINK, LINK + 500))
    before = set(ann.socket.hung_up)
    deliver(lan, ann, *(Received(link, b"", STRANGER) for link in links))
    assert len(links - ann.socket.hung_up) < 100
    lan.run(5.1)
    assert ann.socket.hung_up - before == links


def test_a_crowd_of_made_up_peers_is_bounded_and_takes_no_seat(pair):
    lan, ann, bob = pair
    deliver(lan, ann, *(Heard(wire.HEADER.pack(header_of(bob, peer=n)), STRANGER) for n in range(500)))
    assert len(ann.peer.mesh.remotes) == wire.MOST_PEERS
    assert lan.agrees()
    lan.run(1.6)
    assert len(ann.peer.mesh.remotes) == 1


@pytest.mark.parametrize("seed", range(3))
def test_damaged_copies_of_real_traffic_never_stop_a_peer(pair, seed):
    lan, ann, bob = pair
    rng = Random(seed)
    bob.hit(1)
    bob.hold(Helm(1, True, True), seconds=0.6)
    greeting = greeting_of(bob.world.everything())

    def damaged(data):
        data = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data)) if rng.random() < 0.5 else -rng.randrange(1, 19)] = rng.choice(
                (0, 255, rng.randrange(256))
            )
        return bytes(data)

    for link in range(LINK, LINK + 60):
        pulses = (Heard(damaged(rng.choice(bob.socket.sent)), STRANGER) for _ in range(5))
        deliver(lan, ann, *pulses, *call(damaged(greeting), link), Closed(link, "it hung up"))
    assert ann.ending is None and "Ann" in ann.scores()
