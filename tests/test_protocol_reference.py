"""docs/protocol.md is true: its tables are the layouts', and its prose is enough to write a client from."""

import hashlib
import hmac
import itertools
import ssl
import struct
from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from components.fruit import SwordOwner
from components.space import Position
from docs import protocol_tables
from game.catalog.fruit import NINJAS
from game.server.memory import MemoryLink

PAGE = protocol_tables.PAGE.read_text(encoding="utf-8")


def test_the_tables_are_those_of_the_layouts():
    assert protocol_tables.page() == PAGE, "run `python -m docs.protocol_tables`"


def blob(data):
    return bytes([len(data)]) + data


def test_a_client_written_from_the_page_moves_its_sword(host):
    match = host(NINJAS, password="pw")
    link = MemoryLink(match.server, "loopback")

    incoming, outgoing, context = ssl.MemoryBIO(), ssl.MemoryBIO(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    tls = context.wrap_bio(incoming, outgoing)

    def frame(number, fields):
        return struct.pack("<IB", 1 + len(fields), number) + fields

    def converse():
        link.send(0, outgoing.read())
        match.step()
        incoming.write(link.poll(0)[0])
        stream, answers = b"", {}
        with suppress(ssl.SSLWantReadError):
            while True:
                stream += tls.read()
        while stream:
            end = 4 + struct.unpack_from("<I", stream)[0]
            answers[stream[4]], stream = stream[5:end], stream[end:]
        return answers

    def exchange(number, fields):
        tls.write(frame(number, fields))
        return converse()

    link.send(0, frame(0, b"FRNJ\2\0"))
    assert link.poll(0)[0] == frame(10, b"")
    converse(), converse()
    greeting = converse()[1]
    assert tls.version() == "TLSv1.3"
    signed = hashlib.sha256(tls.getpeercert(binary_form=True)).digest() + greeting[18:]
    proof = hmac.digest(hashlib.pbkdf2_hmac("sha256", b"pw", greeting[1:17], 200_000), signed, "sha256")
    account = Ed25519PrivateKey.generate()
    public, signature = (
        account.public_key().public_bytes_raw(),
        account.sign(b"fruit-ninjas account" + signed),
    )
    join = blob(b"Ann") + blob(b"") + bytes(3) + blob(b"") + b"\0" + blob(b"") + blob(proof)
    answers = exchange(1, join + blob(public) + blob(signature) + blob(b"") + blob(b"") + bytes(3))
    assert link.connection.account == public
    up, down, counts = AESGCM(answers[2][-33:-17]), AESGCM(answers[2][-16:]), itertools.count(1)

    def send(text):
        nonce = next(counts).to_bytes(12, "little")
        link.send(0, b"", token + nonce[:2] + up.encrypt(nonce, text, token))

    def receive():
        (datagram,) = link.poll(0)[1]
        return down.decrypt(datagram[:2] + bytes(10), datagram[2:], None)

    token, serial = answers[2][6:10], answers[3][:4]
    tick, _, whole = struct.unpack_from("<II?", exchange(4, serial)[5])
    assert whole

    pointer = ((300 + 1024) << 12 | (200 + 512) << 1).to_bytes(3, "big")
    send(struct.pack("<Hb", tick + 1, 1) + b"\0" + pointer)
    challenge = receive()
    assert struct.unpack_from("<Hb", challenge) == (0, -127)
    exchange(5, blob(challenge[3:]))
    send(struct.pack("<Hb", tick + 2, 2) + b"\x10" + pointer)
    match.step()

    snapshot = receive()
    assert "`fruit/ninjas` numbers its components 0 Position" in PAGE
    sword = match.world.owned(0, SwordOwner)
    record = bytes([1 << match.world.net_ids[sword]]) + ((300 + 1024) << 12 | 200 + 1024).to_bytes(3, "big")
    assert snapshot == struct.pack("<Hb", tick + 2, 0) + record
    assert match.world.components[sword][Position] == Position(300, 200)
