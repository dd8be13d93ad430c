"""Turns a dataclass into bytes and back, by its construct layout.

A flat layout gets a packer derived from it, some fifty times as fast as construct if its size is fixed.
One with lists or nesting goes through construct itself, interpreted: its compiled form trusts its input.
"""

import dataclasses
import io
import struct
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import construct as c

from net.errors import ProtocolError
from net.layout import Blob, Layout, Nested, WireField, describe, fields
from net.packer_source import packer_source, struct_format

T = TypeVar("T")
_VARINT_BYTES = 9


class Codec(Generic[T]):
    """The wire form of one dataclass."""

    pack: Callable[[T], bytes]
    _unpack: Callable[[bytes, int], tuple[T, int]]

    def __init__(self, kind: type[T], layout: Layout) -> None:
        self.kind, self.layout, self.description = kind, layout, describe(layout)
        self.names = [name for name, _ in fields(layout)]
        declared = [field.name for field in dataclasses.fields(kind)]  # type: ignore[arg-type]
        if declared != self.names:
            raise TypeError(f"{kind.__name__} has the fields {declared}, but its layout has {self.names}")
        self.reference = Nested(kind, layout)
        derived = _derive(kind, layout)
        self.size: int | None = layout.sizeof() if derived else None
        """The number of bytes, if it is always the same."""
        self.pack, self._unpack = derived or _chain(kind, layout) or (self.reference.build, self._parse)

    def use(self, pack: Callable[[T], bytes], unpack: Callable[[bytes, int], tuple[T, int]]) -> None:
        """Takes the same packer, compiled."""
        self.pack, self._unpack = pack, unpack

    def unpack(self, data: bytes, at: int = 0) -> tuple[T, int]:
        """The value that starts at `at`, and where it ends."""
        try:
            return self._unpack(data, at)
        except (ValueError, IndexError, struct.error, c.ConstructError) as error:
            raise ProtocolError(f"malformed {self.kind.__name__}") from error

    def unpack_whole(self, data: bytes, at: int = 0) -> T:
        value, end = self.unpack(data, at)
        if end != len(data):
            raise ProtocolError(f"stray bytes after {self.kind.__name__}")
        return value

    def assign(self, target: T, source: T) -> None:
        """Copies in place, which keeps esper's cached queries valid."""
        for name in self.names:
            setattr(target, name, getattr(source, name))

    def copy(self, value: T) -> T:
        return self.kind(*[getattr(value, name) for name in self.names])

    def _parse(self, data: bytes, at: int) -> tuple[T, int]:
        stream = io.BytesIO(data)
        stream.seek(at)
        return self.reference.parse_stream(stream), stream.tell()


def varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    """The number and where it ends. Raises ValueError."""
    number = 0
    for index, byte in enumerate(data[at : at + _VARINT_BYTES]):
        number |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return number, at + index + 1
    raise ValueError("a varint is cut short or too long")


def _derive(
    kind: type[T], layout: Layout
) -> tuple[Callable[[T], bytes], Callable[[bytes, int], tuple[T, int]]] | None:
    if (source := packer_source(layout, "Kind")) is None:
        return None
    scope = {"Kind": kind, **source.names}
    exec(source.text, scope)
    return scope["Kind_pack"], scope["Kind_unpack"]


def _chain(
    kind: type[T], layout: Layout
) -> tuple[Callable[[T], bytes], Callable[[bytes, int], tuple[T, int]]] | None:
    """`pack` and `unpack` for a flat layout with text or blobs in it, one step a field."""
    steps: list[tuple[str, Any, struct.Struct | None]] = []
    for name, field in fields(layout):
        adapted = field if isinstance(field, WireField) else WireField(field)
        if isinstance(field, Blob):
            steps.append((name, adapted, None))
        elif isinstance(adapted.subcon, c.FormatField) or field is c.Flag:
            steps.append((name, adapted, struct.Struct("<" + struct_format(adapted.subcon))))
        else:
            return None

    def pack(value: T) -> bytes:
        data = b""
        for name, field, number in steps:
            raw = field.to_wire(getattr(value, name))
            data += number.pack(raw) if number else varint(len(raw)) + raw
        return data

    def unpack(data: bytes, at: int) -> tuple[T, int]:
        values = []
        for _, field, number in steps:
            if number:
                raw, at = number.unpack_from(data, at)[0], at + number.size
            else:
                length, at = read_varint(data, at)
                if length > min(field.limit, len(data) - at):
                    raise ValueError("a blob is cut short or too long")
                raw, at = bytes(data[at : at + length]), at + length
            values.append(field.from_wire(raw))
        return kind(*values), at

    return pack, unpack
