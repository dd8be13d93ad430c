"""Records: the unit of replication. Each sets or removes one component, or deletes one entity.

    0ccceeee           value    set component c of entity e (the short form)
    10cccccc  varint   value    set component c of the entity with that id
    11cccccc  varint            remove component c; c = 63 deletes the entity

An entity is created by the first record that names it. Values are absolute, so a record
that arrives twice does no harm.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from net.codec import Codec, varint
from net.errors import ProtocolError

SHORT_IDS = 16
_SHORT_KINDS = 8
_SET, _REMOVE, _ENTITY = 0x80, 0xC0, 63
_ID_BYTES = 9

Record: TypeAlias = tuple[int, type | None, Any]
"""Entity id, component type (None: the whole entity) and value (None: it is gone)."""


class Schema:
    """The numbered components of one game. The first eight have the short form."""

    def __init__(self, codecs: Sequence[Codec[Any]]) -> None:
        if len(codecs) > _ENTITY:
            raise ValueError(f"a game can have at most {_ENTITY} replicated components")
        self.codecs = tuple(codecs)
        self.index = {codec.kind: index for index, codec in enumerate(codecs)}

    def header(self, entity: int, kind: type) -> bytes:
        """What goes before a value."""
        index = self.index[kind]
        if entity < SHORT_IDS and index < _SHORT_KINDS:
            return bytes([index << 4 | entity])
        return bytes([_SET | index]) + varint(entity)

    def encode(self, entity: int, kind: type | None, value: Any = None) -> bytes:
        if kind is None or value is None:
            return bytes([_REMOVE | (_ENTITY if kind is None else self.index[kind])]) + varint(entity)
        return self.header(entity, kind) + self.codecs[self.index[kind]].pack(value)

    def decode(self, data: bytes, at: int = 0, sizes: dict[str, int] | None = None) -> list[Record]:
        """All the records from `at` on, or ProtocolError. Adds each component's bytes to `sizes`."""
        records: list[Record] = []
        try:
            while at < len(data):
                start, head = at, data[at]
                at += 1
                if head < _SET:
                    index, entity = head >> 4, head & 15
                else:
                    index, entity = head & _ENTITY, 0
                    for shift in range(0, 7 * _ID_BYTES, 7):
                        entity |= (data[at] & 0x7F) << shift
                        at += 1
                        if data[at - 1] < 0x80:
                            break
                    else:
                        raise ProtocolError("an entity's id is too long")
                kind = value = None
                if head != _REMOVE | _ENTITY:
                    codec = self.codecs[index]
                    kind = codec.kind
                    if head < _REMOVE:
                        value, at = codec.unpack(data, at)
                records.append((entity, kind, value))
                if sizes is not None:
                    name = kind.__name__ if kind else "deletions"
                    sizes[name] = sizes.get(name, 0) + at - start
        except IndexError as error:
            raise ProtocolError("a record is cut short or names no known component") from error
        return records
