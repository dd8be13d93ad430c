"""Reads records that were written under other layouts, by the names of components and fields.

A stored description is only ever interpreted. It never reaches `Codec`, which generates code.
"""

import dataclasses
import io
import re
import struct
from collections.abc import Callable
from typing import Any

import construct as c

from game.replay.budget import INTERPRETED_FIELD_UNITS, INTERPRETED_VALUE_UNITS, VALUE_UNITS, WorkBudget
from game.replay.file import Damaged
from net.codec import Codec
from net.errors import ProtocolError
from net.layout import Angle, Blob, Fixed, Layout, Many, Nested, Symbol, WireField, Within, fields, span
from net.records import Record, Schema
from systems.engine.plan import Plan

DEEPEST_LAYOUT = 12
MOST_FIELDS = 256
MOST_BITS = 8192
LARGEST_VALUE_BYTES = 16 * 2**10
_NAME = re.compile(r"[^\W_]\w*")
_NUMBER = re.compile(r"<[BHLQbhlqefd]")
_MISFITS = (ArithmeticError, AssertionError, TypeError, ValueError, struct.error, c.ConstructError)


def described(schema: Schema) -> list[Any]:
    """A schema as JSON data, for a replay's header."""
    return [[codec.kind.__name__, codec.description] for codec in schema.codecs]


def decoder(stored: list[Any], schema: Schema, budget: WorkBudget) -> Callable[[bytes], list[Record]]:
    """What turns records of the `stored` layouts into components of today's `schema`."""
    current = {codec.kind.__name__: codec for codec in schema.codecs}
    codecs: list[Codec[Any]] = []
    try:
        for name, description in stored:
            codec = current.get(name)
            same = codec and codec.description == description
            codecs.append(_Current(codec, budget) if codec and same else _Old(description, codec, budget))
        old = Schema(codecs)
    except _MISFITS:
        raise Damaged("its layouts cannot be read") from None

    def decode(data: bytes) -> list[Record]:
        budget.spend(len(data))
        return [record for record in old.decode(data) if record[1] is not _Retired]

    return decode


def additions(stored: list[Any], plan: Plan) -> dict[type | None, list[Any]]:
    """Blanks of the components that have since been added to a system's subject, by that subject.

    Systems and views take for granted that an entity has all that it is created with today.
    """
    names = {name for name, _ in stored}
    blanks: dict[type | None, list[Any]] = {}
    for codec in plan.schema.codecs:
        if codec.kind.__name__ not in names:
            made_with = {
                kind for system in plan.placements if codec.kind in system.creates for kind in system.creates
            }
            for subject in made_with & {
                system.subject for system in plan.placements if codec.kind in system.writes
            }:
                blanks.setdefault(subject, []).append(_fitted(None, codec.reference))
    return blanks


class _Retired:
    """Stands for any component that the game no longer has."""


class _Current(Codec[Any]):
    """Unpacks a component that has not changed. A value may take no bytes, so each is counted."""

    def __init__(self, codec: Codec[Any], budget: WorkBudget) -> None:
        self.kind, self._codec, self._budget = codec.kind, codec, budget

    def unpack(self, data: bytes, at: int = 0) -> tuple[Any, int]:
        self._budget.spend(VALUE_UNITS)
        return self._codec.unpack(data, at)


class _Old(Codec[Any]):
    """Unpacks a component as it was stored, into what it is today."""

    def __init__(self, description: Any, codec: Codec[Any] | None, budget: WorkBudget) -> None:
        self.kind = codec.kind if codec else _Retired
        self._layout, self._codec, self._budget = _rebuilt(description, 0), codec, budget

    def unpack(self, data: bytes, at: int = 0) -> tuple[Any, int]:
        stream = io.BytesIO(data[at : at + LARGEST_VALUE_BYTES])
        try:
            value = self._layout.parse_stream(stream)
            self._budget.spend(INTERPRETED_VALUE_UNITS + INTERPRETED_FIELD_UNITS * _count(value))
            if self._codec:  # Through today's codec, so that it passes today's checks.
                value = self._codec.unpack_whole(self._codec.pack(_fitted(value, self._codec.reference)))
        except _MISFITS as error:
            raise ProtocolError(f"a stored {self.kind.__name__} does not fit its layout") from error
        return value if self._codec else None, at + stream.tell()


def _count(value: Any) -> int:
    """Of the fields and items in a parsed value, itself included."""
    parts = dict.values(value) if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return 1 + sum(map(_count, parts))


def _rebuilt(description: Any, depth: int) -> Layout:
    """The inverse of `net.layout.describe`, with plain data in place of classes."""

    def inner(of: Any) -> Layout:
        return _rebuilt(of, depth + 1)

    match description if depth < DEEPEST_LAYOUT else None:
        case {"type": "Flag"}:
            return c.Flag
        case {"type": "Number", "format": str(form)} if _NUMBER.fullmatch(form):
            return c.FormatField("<", form[1])
        case {"type": "Bits", "count": int(count)} if 0 < count <= MOST_BITS:
            return c.BitsInteger(count)
        # By shape and not by name, because games have subclasses of these.
        case {"of": of, "limit": int(limit)}:
            return Many(inner(of), limit)
        case {"limit": int(limit)}:
            return Blob(limit)
        case {"type": "Fixed", "of": of, "step": step, "offset": offset}:
            return Fixed(inner(of), step, offset)
        case {"type": "Angle", "of": of}:
            return Angle(inner(of))
        case {"type": "Symbol", "of": of, "members": dict(members)}:
            return c.Enum(inner(of), **members)
        # An inner struct must take up bytes, or a list of them could be endless.
        case {"type": "Struct" | "BitStruct" as kind, "fields": list(members)} if members or not depth:
            if len(members) <= MOST_FIELDS and all(_NAME.fullmatch(name) for name, _ in members):
                named = [name / inner(of) for name, of in members]
                return c.Struct(*named) if kind == "Struct" else c.BitStruct(*named)
        case {"of": of}:
            return inner(of)
    raise ValueError("not a layout")


def _fitted(value: Any, layout: Layout) -> Any:
    """A stored value as today's field holds it. For None, or what cannot be converted, that is a blank."""
    match layout:
        case Nested():
            stored = value if isinstance(value, dict) else {}
            optional = _optional_fields(layout.kind)
            return layout.kind(
                **{
                    name: _fitted(dict.get(stored, name), field)  # A stored field may be called `get`.
                    for name, field in fields(layout.subcon)
                    if name in stored or name not in optional
                }
            )
        case Many():
            items = value[: layout.limit] if isinstance(value, tuple) else ()
            return layout.from_wire([_fitted(item, layout.item) for item in items])
        case Symbol():
            matching = (member for member in layout.members if value in (member.name, member.value))
            return next(matching, next(iter(layout.members)))
        case Blob():
            return layout.from_wire(value[: layout.limit] if isinstance(value, bytes) else b"")
    number = value if isinstance(value, int | float) else getattr(value, "intvalue", 0)
    match layout:
        case Fixed() | Angle():
            return float(number)
        case Within():
            return _fitted(min(max(number, layout.low), layout.high), layout.subcon)
        case WireField():
            return layout.from_wire(_fitted(value, layout.subcon))
        case c.FormatField(fmtstr="<e" | "<f" | "<d"):
            return float(number)
        case c.FormatField() | c.BitsInteger():
            least, greatest = span(layout)
            return min(max(round(number), least), greatest)
    return bool(number)


def _optional_fields(kind: type) -> set[str]:
    if not dataclasses.is_dataclass(kind):
        return set(getattr(kind, "_field_defaults", ()))
    missing = dataclasses.MISSING
    return {f.name for f in dataclasses.fields(kind) if (f.default, f.default_factory) != (missing, missing)}
