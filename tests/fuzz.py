"""Coverage-guided fuzzing of what reads bytes from the network. It is not part of the test run.

python -m tests.fuzz -max_total_time=300
"""

import base64
import sys
import tempfile
import zlib
from contextlib import suppress
from ipaddress import IPv4Network
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["net", "game", "systems", "components", "resources"]):
    from game import catalog
    from game.account_copies import pasted_account
    from game.errors import Failure
    from game.key_files import parse_account, server_identity
    from game.server.connection import Connection
    from game.testing import Match
    from net.account import has_signed
    from net.client_stream import ClientStream
    from net.errors import ProtocolError
    from net.invite import PREFIX, host_or_invite
    from net.mesh.admission import Access, Admission
    from net.mesh.sealed_link import Callee, Caller, Content
    from net.mesh.sealed_pulses import SealedPulses
    from net.messages import DOWN, UP, StartTls
    from net.sealing import Opener
    from net.text import distinct_name
    from net.tls import TlsStream
    from systems.engine.plan import plan_for
    from tests.toy import Spot, Walk, toy, walk

    GAMES = [catalog.find(name) for name in catalog.names()]
OWNED = toy(server_lacks=[Walk], client_gains=[Walk], choices=("a",))
with tempfile.TemporaryDirectory() as folder:
    IDENTITY, CLIENT_HELLO = server_identity(Path(folder)), TlsStream().outgoing()
MAPS = [(game.maps, game.maps.pack(game.maps.names()[0])) for game in GAMES if game.maps]


def parsers(choice, data):
    for decode in (UP.decode, DOWN.decode, plan_for(GAMES[choice % len(GAMES)]).schema.decode):
        with suppress(ProtocolError):
            decode(data)


def text(choice, data):
    typed = data.decode(errors="surrogateescape")
    name = distinct_name(typed, ["Ann"])
    assert 0 < len(name) <= 16 and len(name.splitlines()) == 1
    with suppress(ValueError):
        host_or_invite(typed)
    with suppress(Failure):
        pasted_account("'" + typed.replace("/", ""))  # With no slash, it names no file.


def maps(choice, data):
    """A good map, with a stretch of it overwritten."""
    kind, good = MAPS[choice % len(MAPS)]
    at = int.from_bytes(data[:2]) % len(good)
    with suppress(ValueError):
        kind.unpack(good[:at] + data[2:] + good[at + len(data[2:]) :])


def conversation(choice, data):
    """Parts of the input go to the server and to a client, by stream and by datagram. Ann must not notice."""
    with Match(OWNED, audit=False) as match:
        ann, eve = match.join("Ann"), match.join("Eve", lobby=True)
        match.step(3)
        link = eve.link.link
        walk(ann, 1)
        for part in filter(None, data.split(b"\xfe")[:6]):
            way, body, tick = part[0] % 4, part[1:], (match.room.tick + 1).to_bytes(2, "little")
            framed = len(body).to_bytes(4, "little") + body
            if way == 0:
                eve.stream.write(framed)
            elif way == 1:
                link.send(0, b"", eve.shared.sealer.seal(tick + body))
            elif way == 2:
                link.connection.write(framed)
            else:
                link.connection.datagrams.append((link.connection.sealer.seal(tick + body), link.address))
            match.step()
        match.step(3)
        assert ann.scene.latest(ann.scene.owned(0, Spot), Spot) == Spot(1)


def outer_layers(choice, data):
    """What anyone on the path can send: to a handshake, as a datagram, and as an account's proof or text."""
    with suppress(ProtocolError):
        list(ClientStream().feed(DOWN.frame(StartTls()) * (choice % 2) + data))
    with suppress(ProtocolError):
        connection = Connection("fuzz", 0, [], set())
        connection.start_tls(IDENTITY, 0)
        at = int.from_bytes(data[:2]) % len(CLIENT_HELLO)
        list(connection.read(CLIENT_HELLO[:at] + data[2:] + CLIENT_HELLO[at + len(data[2:]) :], 0))
    assert Opener(bytes(16), data[: choice % 5]).open(data) is None
    has_signed(data[:32], data[32:], b"nonce", b"key")
    with suppress(ValueError):
        parse_account(data.decode(errors="surrogateescape"))


def invite(choice, data):
    """With its length and checksum put right, so that the rest is read."""
    body = data[:250].ljust(-(-len(data[:250]) // 5) * 5, b"\0")
    counted = bytes([len(body) // 5 + 1]) + body
    letters = base64.b32encode(counted + zlib.crc32(counted).to_bytes(4, "little")).decode()
    with suppress(ValueError):
        host_or_invite(f"{PREFIX}1-{letters}")


def peers(choice, data):
    """A link between peers, with the input at one step of its handshake or inside a record."""
    access = Access((IPv4Network("127.0.0.0/8"),))
    caller, callee = Caller(1, access), Callee(1, Admission(access), "127.0.0.1", 0)
    pulses, step = SealedPulses(1, 2, 3), choice % 5
    with suppress(ProtocolError):
        answer = callee.feed(data if step == 0 else caller.call, 0)
        callee.feed(caller.feed(data if step == 1 else answer) if step != 2 else data, 0)
        if caller.is_open:
            callee.feed(data if step == 3 else caller.seal(Content.PULSE_KEY, data), 0)
        for _, record in callee.records():
            pulses.take_over(record, 0)
    pulses.unknown_sender(data)
    assert pulses.open(data, 0) is None


TARGETS = [parsers] * 6 + [outer_layers, text, conversation, peers] * 2 + [invite, maps]


def fuzz(data):
    if data:
        TARGETS[data[0] % 16](data[0] // 16, data[1:])


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
