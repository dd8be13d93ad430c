"""The headers of what travels each tick, and the arithmetic that keeps ticks short on the wire.

    input       tick:u16  ack:i8   (group:u8 inputs…)…  [0xFF records…]
    snapshot    tick:u16  echo:i8  records…
    challenge   0:u16     -127:i8  nonce:4

Each is then sealed, and an input has the connection's token before that. `ack` and `echo` count
back from `tick`; -128 stands for none. A group byte holds the age of its
inputs in ticks (high four bits) and their number less one (low four bits).
"""

import struct

HEADER = struct.Struct("<Hb")
TOKEN_BYTES = 4
NONCE_BYTES = 4
NONE, CHALLENGE = -128, -127
RECORDS_FOLLOW = 0xFF
OLDEST_AGE_TICKS = 14


def header(tick: int, earlier: int) -> bytes:
    """A tick, and another one that is given by its distance."""
    distance = tick - earlier
    told = distance if CHALLENGE < distance < 128 else NONE
    return (tick & 0xFFFF | (told & 0xFF) << 16).to_bytes(3, "little")


def read_header(data: bytes, near: int) -> tuple[int, int]:
    """The tick, which is taken to be the closest to `near` with those low bits, and the distance."""
    return widen(data[0] | data[1] << 8, near), (data[2] ^ 0x80) - 0x80


def challenge(nonce: bytes) -> bytes:
    """It is no longer than the shortest input with its token, so the server amplifies nothing."""
    return HEADER.pack(0, CHALLENGE) + nonce


def widen(low_bits: int, near: int) -> int:
    """The tick with these low 16 bits that lies closest to `near`."""
    return near + ((low_bits - near + 0x8000) & 0xFFFF) - 0x8000
