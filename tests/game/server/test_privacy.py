"""What someone on the path can learn and do, in virtual time."""

import tempfile
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from random import Random

import pytest

from game.client.credentials import Credentials
from game.key_files import server_identity
from game.known_servers import changes_hands, known_key
from game.server.connection import ConnectionState
from game.server.memory import MemoryLink
from game.testing import Conditions, Person, Script
from net import limits
from net.account import Account
from net.address import Address
from net.client_stream import ClientStream
from net.messages import DOWN, Farewell, Greeting, Join, Reason
from tests.raw_client import RawClient
from tests.toy import TOY, Spot, walk


class Tap(MemoryLink):
    """Keeps all that passes, and lets a test meddle with it."""

    def __init__(self, server):
        super().__init__(server, "192.0.2.1")
        self.up, self.down, self.stream = [], [], b""
        self.meddle, self.extra = bytes, []

    def send(self, now, stream, datagram=b""):
        self.stream += stream
        self.up += [datagram] * bool(datagram)
        super().send(now, stream and self.meddle(stream), datagram)

    def poll(self, now):
        stream, datagrams = super().poll(now)
        self.stream += stream
        self.down += datagrams
        extra, self.extra = self.extra, []
        return stream, extra + datagrams


def tapped(match, join=None, address=Address("192.168.1.2"), **credentials):  # noqa: B008
    taps = []

    def dial(_):
        taps.append(Tap(match.server))
        return taps[-1]

    person = Person(
        join or Join("Ann"), match.find_game, address, dial=dial, credentials=Credentials(**credentials)
    )
    person.pilot = Script()
    return match.add(person, Conditions()), taps


@pytest.fixture
def other_identity():
    with tempfile.TemporaryDirectory() as folder:
        return server_identity(Path(folder))


def test_a_listener_sees_no_name_room_chat_game_or_proof(host):
    match, account = host(TOY, password="open sesame"), Account()
    ann, [tap] = tapped(match, Join("Annabel", "hideout"), password="open sesame", account=account)
    ann.say("meet at noon")
    walk(ann, *[7] * 30)
    match.settle()
    assert ann.chat[-1].text == "meet at noon" and len(tap.down) > 20
    overheard, connection = tap.stream + b"".join(tap.up + tap.down), tap.connection
    for secret in (
        b"Annabel",
        b"hideout",
        b"noon",
        b"classic",
        match.server.access.salt,
        connection.nonce,
        connection.secret,
    ):
        assert secret not in overheard
    assert account.public not in overheard


def test_datagrams_that_are_repeated_reflected_altered_or_from_an_earlier_link_do_nothing(host):
    match = host(TOY)
    ann, taps = tapped(match)
    match.run(1)
    walk(ann, *[1] * 20)
    match.settle()
    first = ann.scene
    taps[0].close()
    match.until(lambda: ann.scene and ann.scene is not first and ann.scene.ready)
    walk(ann, *[1] * 20)
    match.settle()

    tap, rng, heard = taps[1], Random(1), []
    sender = match.room.members[tap.connection].sender
    sender.heard, ann.receiver.hear_datagram = 0, lambda *given, **_: heard.append(given)
    recorded = [data for each in taps for data in each.up + each.down]
    recorded += [tap.connection.token + data for data in recorded] + [data[4:] for data in recorded]
    recorded += [tap.connection.token + data[4:] for data in taps[0].up]
    fresh = [ann.shared.sealer.seal(b"\0\0\0"), tap.connection.sealer.seal(b"\0\0\0")]
    recorded += [
        (int.from_bytes(data) ^ 1 << rng.randrange(8 * len(data))).to_bytes(len(data)) for data in fresh * 99
    ]
    for data in recorded:
        match.server.datagram(data, tap.address)
        match.server.datagram(data, ("198.51.100.7", 9))
    assert tap.connection.datagrams == []  # Not even a challenge.
    tap.extra = recorded
    ann.receive(match.now)
    assert heard == [] and sender.heard == 0
    assert ann.own(Spot) == Spot(40)


def test_a_changed_byte_of_the_stream_costs_the_link_but_not_the_seat(host):
    match = host(TOY)
    ann, taps = tapped(match)
    walk(ann, 5)
    match.settle()
    taps[0].meddle = lambda data: data[:-1] + bytes([data[-1] ^ 1])
    ann.say("lost")
    match.until(lambda: len(taps) == 2 and not ann.lost)
    match.settle()
    assert (ann.own(Spot), list(ann.chat)) == (Spot(5), [])


def test_a_proof_made_for_one_server_is_worthless_at_another(host, other_identity):
    """An impostor hands its victim the real server's greeting, and passes the answer on."""
    match = host(TOY, password="pw")
    real = match.server.options.identity.key
    for password_for, account_for in product((other_identity.key, real), repeat=2):
        thief = RawClient(match)
        join = Credentials(password="pw", server_key=password_for).proving(Join("Ann"), thief.heard()[0])
        thief.send(Credentials(account=Account(), server_key=account_for).proving(join, thief.heard()[0]))
        assert (thief.state is ConnectionState.INSIDE) is (password_for == account_for == real)


def test_a_proof_does_not_work_twice(host):
    match = host(TOY, password="pw")
    first, second = RawClient(match), RawClient(match)
    join = Credentials(password="pw", server_key=first.connection.server_key).proving(
        Join(), first.heard()[0]
    )
    for client in (first, second):
        client.send(join)
    assert (first.state, second.farewell.reason) == (ConnectionState.INSIDE, Reason.PASSWORD)


@pytest.mark.parametrize("where", ["example.org", "Bobs-PC.local", "198.51.100.7", "2001:db8::1"])
def test_a_changed_key_is_told_nothing_until_the_player_trusts_it(host, other_identity, where):
    address, real, impostor = Address.parse(where), host(TOY), host(TOY, identity=other_identity)
    assert tapped(real, address=address)[0].room
    ann, [tap] = tapped(impostor, address=address, password="pw", account=Account())
    assert "has another key than last time" in ann.ending.text
    assert (ann.ending.new_key, tap.connection.account, impostor.server.rooms) == (
        other_identity.key,
        b"",
        {},
    )
    assert known_key(address) == real.server.options.identity.key

    assert tapped(impostor, address=address, trusted_key=other_identity.key)[0].room
    assert tapped(impostor, address=address)[0].room
    assert tapped(real, address=address, trusted_key=other_identity.key)[0].ending.new_key


@pytest.mark.parametrize(
    "where", ["localhost", "127.0.0.2", "::1", "192.168.1.20", "10.0.0.3", "fe80::1%eth0"]
)
def test_on_loopback_and_the_lan_another_server_raises_no_alarm(host, other_identity, where):
    assert changes_hands(where)
    for match in (host(TOY), host(TOY, identity=other_identity)):
        assert tapped(match, address=Address(where))[0].room


def test_a_key_that_came_with_an_invite_is_checked_from_the_first_contact(host, other_identity):
    match = host(TOY)
    ann, _ = tapped(match, server_key=other_identity.key)
    assert "Another server answers" in ann.ending.text and not ann.ending.new_key
    assert tapped(match, server_key=match.server.options.identity.key)[0].room


def test_a_lost_seats_secret_goes_to_no_other_server_even_on_the_lan(host, other_identity):
    match = host(TOY)
    ann, taps = tapped(match)
    match.server.options = replace(match.server.options, identity=other_identity)
    taps[0].close()
    match.until(lambda: ann.ending)
    assert "Another server answers" in ann.ending.text


@pytest.mark.parametrize("message", [Greeting(b"salt", b"nonce"), Farewell(Reason.PASSWORD, "Type it here.")])
def test_what_comes_in_the_clear_gets_no_proof_and_no_password_prompt(message):
    class Stranger:
        told = b""

        def poll(self, now):
            return DOWN.frame(message), []

        def send(self, now, stream, datagram=b""):
            self.told += stream

        def close(self): ...

    stranger = Stranger()
    ann = Person(Join("Annabel"), None, dial=lambda _: stranger, credentials=Credentials(password="pw"))
    ann.update(0)
    assert ann.ending.reason is None and b"Annabel" not in stranger.told


def test_a_crowd_at_the_door_waits_its_turn_and_keeps_nobody_else_out(host):
    match = host(TOY)
    match.step()
    crowd = [match.server.accept("loopback") for _ in range(300)]
    for connection in crowd:
        match.server.receive(connection, ClientStream().outgoing())
    ann, served = match.join(origin="192.0.2.1", wait=False), []
    for _ in range(10):
        served.append(sum(connection.exchanged_keys for connection in crowd))
        match.step()
    assert ann.scene.ready
    assert 0 < served[0] <= limits.KEY_EXCHANGE_BURST + 1
    assert max(b - a for a, b in pairwise(served)) <= limits.KEY_EXCHANGE_BURST + 1
    match.run(2)
    assert all(connection.exchanged_keys for connection in crowd)


def test_joining_takes_three_round_trips(host):
    match = host(TOY)
    ann = match.join(link=Conditions(lag_ms=600), wait=False)
    match.until(lambda: ann.room)
    assert 3 * 0.6 <= match.now < 3.5 * 0.6
