"""The fields that wire layouts are made of, beside construct's own little-endian integers and `Flag`.

Each checks what it parses, and none allocates more than its stated bound.
"""

import math
import numbers
from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeAlias

import construct as c

from net.text import plain

Layout: TypeAlias = "c.Construct[Any, Any]"
if TYPE_CHECKING:
    Adapter = c.Adapter[Any, Any, Any, Any]
else:
    Adapter = c.Adapter


def span(integer: Layout) -> tuple[int, int]:
    """The least and the greatest value of an integer field."""
    if isinstance(integer, c.BitsInteger):
        bits, signed = integer.sizeof(), bool(integer.signed)
    else:
        assert isinstance(integer, c.FormatField)
        bits, signed = 8 * integer.sizeof(), integer.fmtstr[-1].islower()
    return (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if signed else (0, 2**bits - 1)


class WireField(Adapter):
    """A conversion between a value and what stands on the wire. construct and the fast packer share it."""

    def to_wire(self, value: Any) -> Any:
        return value

    def from_wire(self, raw: Any) -> Any:
        """Raises ValueError for what no honest peer sends."""
        return raw

    def details(self) -> dict[str, Any]:
        """The arguments that shape the wire, for `describe`."""
        return {}

    def _encode(self, obj: Any, context: Any, path: str) -> Any:
        return self.to_wire(obj)

    def _decode(self, obj: Any, context: Any, path: str) -> Any:
        return self.from_wire(obj)


class Fixed(WireField):
    """A real number, as `offset + step * integer`. What lies out of range is sent as the nearest end."""

    def __init__(self, integer: Layout, step: float = 1.0, offset: float = 0.0) -> None:
        super().__init__(integer)
        self.step, self.offset = float(step), float(offset)
        self._least, self._greatest = span(integer)

    def to_wire(self, value: float) -> int:
        raw = round((value - self.offset) / self.step)
        return self._least if raw < self._least else self._greatest if raw > self._greatest else raw

    def from_wire(self, raw: int) -> float:
        return self.offset + self.step * raw

    def overshoot(self, value: float) -> str:
        """The field's range, if the value lies outside it."""
        inside = self._least <= round((value - self.offset) / self.step) <= self._greatest
        return "" if inside else f"{self.from_wire(self._least):g} to {self.from_wire(self._greatest):g}"

    def details(self) -> dict[str, Any]:
        return {"step": self.step, "offset": self.offset}


class Angle(WireField):
    """Radians, as a share of one turn in an unsigned integer. Blends the short way round."""

    def __init__(self, integer: Layout) -> None:
        super().__init__(integer)
        self._steps = span(integer)[1] + 1
        self.step = math.tau / self._steps

    def to_wire(self, value: float) -> int:
        return round(value / math.tau * self._steps) % self._steps

    def from_wire(self, raw: int) -> float:
        return raw * math.tau / self._steps


class Within(WireField):
    """A number that is refused outside `low..high`. Around a float field it also keeps out NaN."""

    def __init__(self, number: Layout, low: float, high: float) -> None:
        super().__init__(number)
        self.low, self.high = low, high

    def from_wire(self, raw: float) -> float:
        if not self.low <= raw <= self.high:
            raise ValueError(f"{raw} is not within {self.low}..{self.high}")
        return raw

    def details(self) -> dict[str, Any]:
        return {"low": self.low, "high": self.high}


class Symbol(WireField):
    """A member of an IntEnum. Unknown values are refused."""

    def __init__(self, members: type[IntEnum], integer: Layout = c.Int8ul) -> None:
        super().__init__(integer)
        self.members = members

    def to_wire(self, value: IntEnum) -> int:
        return int(value)

    def from_wire(self, raw: int) -> IntEnum:
        return self.members(raw)

    def details(self) -> dict[str, Any]:
        return {"members": {member.name: member.value for member in self.members}}


class Blob(WireField):
    """At most `limit` bytes, after their count as a varint."""

    def __init__(self, limit: int) -> None:
        super().__init__(c.Prefixed(Within(c.VarInt, 0, limit), c.GreedyBytes))
        self.limit = limit

    def to_wire(self, value: Any) -> bytes:
        if len(value) > self.limit:
            raise ValueError(f"{len(value)} bytes do not fit a field of {self.limit}")
        return bytes(value)

    def details(self) -> dict[str, Any]:
        return {"limit": self.limit}


class Text(Blob):
    """UTF-8 of at most `limit` bytes; longer text is cut. Whatever is sent, one plain line arrives."""

    def to_wire(self, value: str) -> bytes:
        return value.encode(errors="replace")[: self.limit].decode(errors="ignore").encode()

    def from_wire(self, raw: bytes) -> str:
        return plain(raw.decode(errors="replace"), self.limit)


class Many(WireField):
    """A tuple of at most `limit` items, after their count as a varint."""

    def __init__(self, item: Layout, limit: int) -> None:
        super().__init__(c.PrefixedArray(Within(c.VarInt, 0, limit), item))
        self.item, self.limit = item, limit

    def from_wire(self, raw: list[Any]) -> tuple[Any, ...]:
        return tuple(raw)

    def details(self) -> dict[str, Any]:
        return {"limit": self.limit, "of": describe(self.item)}


class Nested(WireField):
    """A dataclass or named tuple inside another layout."""

    def __init__(self, kind: type, layout: Layout) -> None:
        super().__init__(layout)
        self.kind = kind
        self._names = [name for name, _ in fields(layout)]

    def to_wire(self, value: Any) -> dict[str, Any]:
        return {name: getattr(value, name) for name in self._names}

    def from_wire(self, raw: dict[str, Any]) -> Any:
        return self.kind(**{name: raw[name] for name in self._names})


def is_bitwise(layout: Layout) -> bool:
    return isinstance(layout, c.Transformed)


def fields(layout: Any) -> Iterator[tuple[str, Layout]]:
    """The names and fields of a `Struct` or `BitStruct`, in wire order."""
    for named in (layout.subcon if is_bitwise(layout) else layout).subcons:
        yield named.name, named.subcon


def misfit(field: Layout, value: Any) -> str:
    """What the field takes, if that is not such a value. Empty if it can be sent and will be accepted."""
    if isinstance(field, Fixed | Angle) or (isinstance(field, c.FormatField) and field.fmtstr[-1] in "efd"):
        return "" if isinstance(value, numbers.Real) and math.isfinite(value) else "finite numbers"
    if isinstance(field, c.FormatField | c.BitsInteger):
        low, high = span(field)
        fits = isinstance(value, numbers.Integral) and low <= int(value) <= high
        return "" if fits else f"whole numbers from {low} to {high}"
    if isinstance(field, Within):
        fault = misfit(field.subcon, value)
        return fault or (
            "" if field.low <= value <= field.high else f"numbers from {field.low:g} to {field.high:g}"
        )
    if field is c.Flag:
        return "" if value in (False, True) else "True or False"
    try:
        if isinstance(field, Symbol):
            field.members(value)
        else:
            field.parse(field.build(value))
    except Exception as error:  # Whatever a value of the wrong type raises.
        return f"no such thing ({error})"
    return ""


def describe(layout: Layout) -> dict[str, Any]:
    """All that shapes a layout's bytes, as JSON data. The handshake, replays and the docs rest on it."""
    if isinstance(layout, WireField):
        inner = {} if isinstance(layout, Blob | Many) else {"of": describe(layout.subcon)}
        # A game's own subclass converts more, but puts the same on the wire.
        plain_kind = next(kind for kind in type(layout).__mro__ if kind.__module__ == __name__)
        return {"type": plain_kind.__name__, **inner, **layout.details()}
    if isinstance(layout, c.Struct) or is_bitwise(layout):
        members = [[name, describe(field)] for name, field in fields(layout)]
        return {"type": "BitStruct" if is_bitwise(layout) else "Struct", "fields": members}
    if isinstance(layout, c.FormatField) and layout.fmtstr[0] == "<":
        return {"type": "Number", "format": layout.fmtstr}
    if isinstance(layout, c.BitsInteger) and not layout.signed:
        return {"type": "Bits", "count": layout.sizeof()}
    if layout is c.Flag:
        return {"type": "Flag"}
    raise TypeError(f"{layout} is not a field of net.layout, a little-endian number, unsigned bits or a Flag")


Moment = c.Int32ul
"""A tick of the room's clock. It lasts for 2.2 years of one room."""
NEVER = 2**32 - 1
Real = Within(c.Float64l, -1e18, 1e18)
