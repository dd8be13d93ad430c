"""docs/protocol.md is true: its tables are the layouts', and its prose is enough to write a client from."""

import hashlib
import hmac
import struct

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

    def exchange(number, fields):
        link.send(0, struct.pack("<IB", 1 + len(fields), number) + fields)
        match.step()
        stream, answers = link.poll(0)[0], {}
        while stream:
            end = 4 + struct.unpack_from("<I", stream)[0]
            answers[stream[4]], stream = stream[5:end], stream[end:]
        return answers

    greeting = exchange(0, b"FRNJ\2\0")[1]
    proof = hmac.digest(
        hashlib.pbkdf2_hmac("sha256", b"pw", greeting[1:17], 200_000), greeting[18:], "sha256"
    )
    answers = exchange(1, blob(b"Ann") + blob(b"") + bytes(3) + blob(b"") + b"\0" + blob(b"") + blob(proof))
    token, serial = answers[2][6:10], answers[3][:4]
    tick, _, whole = struct.unpack_from("<II?", exchange(4, serial)[5])
    assert whole

    pointer = ((300 + 1024) << 12 | (200 + 512) << 1).to_bytes(3, "big")
    link.send(0, b"", token + struct.pack("<Hb", tick + 1, 1) + b"\0" + pointer)
    (challenge,) = link.poll(0)[1]
    assert struct.unpack_from("<Hb", challenge) == (0, -127)
    exchange(5, blob(challenge[3:]))
    link.send(0, b"", token + struct.pack("<Hb", tick + 2, 2) + b"\x10" + pointer)
    match.step()

    (snapshot,) = link.poll(0)[1]
    assert "`fruit/ninjas` numbers its components 0 Position" in PAGE
    sword = match.world.owned(0, SwordOwner)
    record = bytes([1 << match.world.net_ids[sword]]) + ((300 + 1024) << 12 | 200 + 1024).to_bytes(3, "big")
    assert snapshot == struct.pack("<Hb", tick + 2, 0) + record
    assert match.world.components[sword][Position] == Position(300, 200)
