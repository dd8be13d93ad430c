"""An invite: one line that leads to a room, and names the key of its server.

After the prefix and the version it is base 32, so that only letters and digits count, in either case.
It states its own length, so words may follow it, and it ends in a checksum.
"""

import base64
import hmac
import re
import zlib
from dataclasses import dataclass, field
from ipaddress import ip_address

from construct import Bytes, ConstructError, GreedyBytes, Int8ul, Int16ul, Prefixed, PrefixedArray, Struct

from net.address import Address
from net.limits import ROOM_CHARACTERS
from net.text import plain

PREFIX, VERSION = "fruit-ninjas-invite-", "1"
MOST_ADDRESSES = 8
SECRET_BYTES = 16
EVERY_ADDRESS = ("0.0.0.0", "::")
_KEY_BYTES, _CHECK_BYTES = 32, 4
_BLOCK_BYTES, _BLOCK_LETTERS = 5, 8
_NAME, _NUMERIC = 0, 1
_MARK = PREFIX.replace("-", "")
_Counted = Prefixed(Int8ul, GreedyBytes)
_LAYOUT = Struct(
    "key" / Bytes(_KEY_BYTES),
    "addresses" / PrefixedArray(Int8ul, Struct("kind" / Int8ul, "host" / _Counted, "port" / Int16ul)),
    "room" / _Counted,
    "secret" / _Counted,
)
_CUT = "that invite is cut short: copy the whole of it again"
_NO_START = "that invite is cut, and a part of it is missing at its start: copy the whole of it again"
_MISTYPED = "that invite is mistyped, or a part of it is missing: copy the whole of it again"


@dataclass(frozen=True)
class Invite:
    addresses: tuple[Address, ...]
    """The likeliest first."""
    key: bytes
    room: str = ""
    """Empty for the server's main room."""
    secret: bytes = field(default=b"", repr=False)
    """Stands in for the password."""

    def line(self) -> str:
        """It holds the secret, so it is not what `str` gives."""
        addresses = [_packed(address) for address in self.addresses[:MOST_ADDRESSES]]
        body = _LAYOUT.build(
            {"key": self.key, "addresses": addresses, "room": self.room.encode(), "secret": self.secret}
        )
        body += bytes(-(1 + len(body) + _CHECK_BYTES) % _BLOCK_BYTES)
        data = bytes([(1 + len(body) + _CHECK_BYTES) // _BLOCK_BYTES]) + body
        return f"{PREFIX}{VERSION}-{base64.b32encode(data + _checksum(data)).decode().lower()}"

    @classmethod
    def parse(cls, text: str) -> "Invite":
        """Finds the invite in whatever a chat has made of it. Raises ValueError, which repeats none of it."""
        faults = []
        for rest in _squeezed(text).split(_MARK)[1:]:  # The words before it may spell the mark too.
            try:
                return cls._read(rest[:1], rest[1:])
            except ValueError as error:
                faults.append((rest[:1].isdigit(), len(rest), str(error)))
        # The fault of what looks most like an invite: it has a version, and is the longest.
        raise ValueError(max(faults)[-1] if faults else _NO_START if _is_an_end(text) else _MISTYPED)

    @classmethod
    def _read(cls, version: str, letters: str) -> "Invite":
        if len(letters) < _BLOCK_LETTERS:
            raise ValueError(_CUT)
        length = _decoded(letters[:_BLOCK_LETTERS])[0] * _BLOCK_LETTERS
        if version != VERSION:
            newer = version.isdigit() and version > VERSION
            raise ValueError("that invite is from a newer release: update this one" if newer else _MISTYPED)
        if len(letters) < length:
            raise ValueError(_CUT)
        data = _decoded(letters[:length])
        if data[-_CHECK_BYTES:] != _checksum(data[:-_CHECK_BYTES]):
            raise ValueError(_MISTYPED)
        try:
            body = _LAYOUT.parse(data[1:-_CHECK_BYTES])
            addresses = tuple(_unpacked(each.kind, each.host, each.port) for each in body.addresses)
            room = plain(body.room.decode(), ROOM_CHARACTERS)
        except (ConstructError, ValueError):
            raise ValueError(_MISTYPED) from None
        if not 0 < len(addresses) <= MOST_ADDRESSES:
            raise ValueError(_MISTYPED)
        return cls(addresses, body.key, room, body.secret)


def invite_proof(secret: bytes, nonce: bytes, server_key: bytes) -> bytes:
    """Shows that one holds the secret, to this server and on this connection alone."""
    return hmac.digest(secret, b"fruit-ninjas invite" + server_key + nonce, "sha256")


def host_or_invite(typed: str) -> Address | Invite:
    """Raises ValueError with the cause."""
    return Invite.parse(typed) if resembles_invite(typed) else Address.parse(typed)


def holds_invite(text: str) -> bool:
    return _MARK in _squeezed(text)


def resembles_invite(text: str) -> bool:
    """One that has lost its start does too, so that it is never looked up as a host's name."""
    headless = re.search(r"[a-z2-7]{20}[\s>]*[a-z2-7]{20}", text.lower()) and not re.search(r"\w\.\w", text)
    return bool(headless) or _is_an_end(text) or holds_invite(text)


def advertised(text: str, port: int) -> Address:
    """Reads a server's `--advertise`. Raises ValueError with the cause."""
    address = Address.parse(text, port)
    if address.host in EVERY_ADDRESS or not fits_an_invite(address):
        raise ValueError(f"--advertise takes an address that players can dial, not {address.host}")
    return address


def fits_an_invite(address: Address) -> bool:
    """A name does not if no look-up could find it, as with an empty or overlong part."""
    try:
        Invite.parse(Invite((address,), bytes(_KEY_BYTES)).line())
    except (ConstructError, ValueError):
        return False
    return True


def _is_an_end(text: str) -> bool:
    """One long word of base 32, which has digits strewn through it and a stretch that cannot be spoken.

    A host's name that looks so is still taken for one if a port or a last dot follows it.
    """
    word = text.strip().lower()
    if not re.fullmatch(r"[a-z2-7]{24,}", word):
        return False
    return len(re.findall(r"\d+", word)) >= 2 and bool(re.search(r"[^aeiouy]{6}", word))


def _squeezed(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _decoded(letters: str) -> bytes:
    try:
        return base64.b32decode(letters, casefold=True)
    except ValueError:
        raise ValueError(_MISTYPED) from None


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES, "little")


def _packed(address: Address) -> dict[str, object]:
    try:
        return {"kind": _NUMERIC, "host": ip_address(address.host).packed, "port": address.port}
    except ValueError:
        return {"kind": _NAME, "host": address.host.encode("idna"), "port": address.port}


def _unpacked(kind: int, host: bytes, port: int) -> Address:
    """Only what could have been typed as an address passes."""
    address = Address(str(ip_address(host)) if kind == _NUMERIC else host.decode("ascii"), port)
    if kind not in (_NAME, _NUMERIC) or Address.parse(str(address)) != address:
        raise ValueError("not an address")
    return address
