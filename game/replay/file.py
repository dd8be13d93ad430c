"""The replay file: a signature, then checksummed blocks of frames. docs/files.md gives the bytes.

Blocks are only ever appended, so a crash leaves a file that is whole up to its last full block.
"""

import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import IntEnum
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from game.errors import Failure
from net.limits import MAP_BYTES, ROOM_CHARACTERS
from net.text import plain
from resources.user_files import UnreadableFile, size_of

SUFFIX = ".replay"
MAGIC = b"FNREPLAY"
VERSION = 1
LARGEST_FILE_BYTES = 64 * 2**20
LARGEST_BLOCK_BYTES = 16 * 2**20
LARGEST_FRAME_BYTES = MAP_BYTES
LARGEST_JSON_BYTES = 256 * 2**10
MOST_BLOCKS = 100_000

_SIGNATURE = struct.Struct(f"<{len(MAGIC)}sH")
_BLOCK = struct.Struct("<II")
"""The size and checksum of its frames. A checksum of these two follows, which tells damage from a cut."""
_BLOCK_HEAD_BYTES = _BLOCK.size + 4
_FRAME = struct.Struct("<BII")


class Kind(IntEnum):
    """What a frame holds. Readers pass over kinds that they do not know."""

    HEADER = 0  # JSON; the first frame
    MAP = 1  # the packed map, if the game has one
    WHOLE = 2  # records that replace the world
    DELTA = 3  # records since the last snapshot
    KEY = 4  # the whole world again, after a snapshot of the same tick, to seek to
    CHAT = 5  # JSON: seat, name, text
    RESULTS = 6  # JSON: the results line; repeated in the last block


class Frame(NamedTuple):
    kind: int
    tick: int
    data: bytes


class TooLarge(Exception):
    """Readers would refuse that much, so it is not written."""


class Damaged(ValueError):
    """The bytes are not what any version of this program writes."""


@dataclass(frozen=True, slots=True)
class Header:
    """`components` lists each one's name and described layout, in the order in which records number them."""

    game: str
    mode: str
    room: str
    map: str
    started: float
    components: list[Any]
    seat: int | None = None
    """That of the player who recorded it."""


class ReplayWriter:
    """Frames on their way to a file. Append what `take` gives, as often as you like."""

    def __init__(self, header: Header, tick: int, map_data: bytes = b"") -> None:
        self._start = _SIGNATURE.pack(MAGIC, VERSION)
        self._frames: list[bytes] = []
        self.add_json(Kind.HEADER, tick, asdict(header))
        if map_data:
            self.add(Kind.MAP, tick, map_data)

    def add(self, kind: Kind, tick: int, data: bytes) -> None:
        if len(data) > LARGEST_FRAME_BYTES:
            raise TooLarge(f"a world of {len(data):,} bytes is too large for a replay")
        self._frames.append(_FRAME.pack(kind, tick, len(data)) + data)

    def add_json(self, kind: Kind, tick: int, value: object) -> None:
        self.add(kind, tick, json.dumps(value, separators=(",", ":")).encode())

    def take(self) -> bytes:
        """The frames added since the last call, as one block."""
        if not self._frames:
            return b""
        frames, start = b"".join(self._frames), self._start
        self._frames, self._start = [], b""
        if len(frames) > LARGEST_BLOCK_BYTES:
            raise TooLarge(f"{len(frames):,} bytes at once are too many for a replay")
        head = _BLOCK.pack(len(frames), zlib.crc32(frames))
        return start + head + zlib.crc32(head).to_bytes(4, "little") + frames


def read_frames(path: Path, *, ends_only: bool = False) -> Iterator[Frame]:
    """The frames of all full blocks, or of just the first and the last."""
    try:
        file_bytes = size_of(path)
        with path.open("rb") as file:
            _check_signature(file, path)
            blocks = list(islice(_blocks(file, file_bytes), MOST_BLOCKS + 1))
            if len(blocks) > MOST_BLOCKS:
                raise Damaged(f"it has more than {MOST_BLOCKS:,} blocks")
            for start, size, checksum in blocks[:1] + blocks[1:][-1:] if ends_only else blocks:
                file.seek(start)
                if zlib.crc32(frames := file.read(size)) != checksum:
                    raise Damaged(f"the block at byte {start - _BLOCK_HEAD_BYTES} fails its checksum")
                yield from _frames(frames)
    except UnreadableFile as error:
        raise Failure(f"cannot read {path}: {error}") from None
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None


def read_json(frame: Frame) -> Any:
    try:
        if len(frame.data) <= LARGEST_JSON_BYTES:
            return json.loads(frame.data)
    except (ValueError, RecursionError):
        pass
    raise Damaged(f"the {Kind(frame.kind).name.lower()} frame is unreadable")


def read_header(frame: Frame) -> Header:
    stated = read_json(frame) if frame.kind == Kind.HEADER else {}
    match stated:
        case {
            "game": str(game),
            "mode": str(mode),
            "room": str(room),
            "map": str(map_name),
            "started": int(started) | float(started),
            "components": list(components),
        } if 0 <= started < 2**34:
            game, mode, room, map_name = (
                plain(text, ROOM_CHARACTERS) for text in (game, mode, room, map_name)
            )
            seat = stated.get("seat")
            return Header(
                game, mode, room, map_name, started, components, seat if type(seat) is int else None
            )
    raise Damaged("it has no header")


def _check_signature(file: BinaryIO, path: Path) -> None:
    signature = file.read(_SIGNATURE.size)
    if len(signature) < _SIGNATURE.size or not signature.startswith(MAGIC):
        raise Failure(f"{path} is {'not a replay file' if signature else 'empty'}")
    if (version := _SIGNATURE.unpack(signature)[1]) != VERSION:
        raise Failure(f"{path} is a replay of version {version}, and this program reads version {VERSION}")
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise Failure(
            f"{path} is larger than any replay, which has at most {LARGEST_FILE_BYTES // 2**20} MiB"
        )


def _blocks(file: BinaryIO, end: int) -> Iterator[tuple[int, int, int]]:
    """Where each full block's frames start, their size and their checksum."""
    at = _SIGNATURE.size
    while at + _BLOCK_HEAD_BYTES <= end:
        file.seek(at)
        head = file.read(_BLOCK_HEAD_BYTES)
        if zlib.crc32(head[: _BLOCK.size]) != int.from_bytes(head[_BLOCK.size :], "little"):
            if not any(part.strip(b"\0") for part in chain([head], iter(partial(file.read, 2**20), b""))):
                return  # After a power cut, some file systems show zeros for what was never written.
            raise Damaged(f"no block starts at byte {at}")
        size, checksum = _BLOCK.unpack_from(head)
        if not size:
            raise Damaged(f"the block at byte {at} is empty")
        if size > LARGEST_BLOCK_BYTES:
            raise Damaged(f"the block at byte {at} is larger than any that is written")
        at += _BLOCK_HEAD_BYTES + size
        if at <= end:
            yield at - size, size, checksum


def _frames(block: bytes) -> Iterator[Frame]:
    at = 0
    while at + _FRAME.size <= len(block):
        kind, tick, size = _FRAME.unpack_from(block, at)
        if size > LARGEST_FRAME_BYTES:
            raise Damaged(f"a frame of {size:,} bytes is larger than any that is written")
        at += _FRAME.size + size
        if at <= len(block):
            yield Frame(kind, tick, block[at - size : at])
    if at != len(block):
        raise Damaged("a frame runs past its block")
