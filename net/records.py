"""Records: the unit of replication. Each sets or removes one component, or deletes one entity.

    0mmmmmmm           values   set component 0 of each entity whose bit is set (the short form)
    10cccccc  varint   value    set component c of the entity with that id
    11cccccc  varint            remove component c; c = 63 deletes the entity

An entity is created by the first record that names it. Values are absolute, so a record
that arrives twice does no harm.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from net.codec import Codec, read_varint, varint
from net.errors import ProtocolError

SHORT_IDS = 7
_SET, _REMOVE, _ENTITY = 0x80, 0xC0, 63
_BYTES = [bytes([mask]) for mask in range(_SET)]
_MASKED = [[entity for entity in range(SHORT_IDS) if mask >> entity & 1] for mask in range(_SET)]

Record: TypeAlias = tuple[int, type | None, Any]
"""Entity id, component type (None: the whole entity) and value (None: it is gone)."""


def join(records: list[bytes]) -> bytes:
    """Puts records of different components together. Those in the short form come last, under one header."""
    long, short, mask = [], [], 0
    for record in records:
        if record[0] < _SET:
            short.append(record)
            mask |= record[0]
        else:
            long.append(record)
    if mask:
        short.sort()
        long.append(_BYTES[mask])
        long += [record[1:] for record in short]
    return b"".join(long)


class Schema:
    """The numbered components of one game. The first has the short form."""

    def __init__(self, codecs: Sequence[Codec[Any]]) -> None:
        if len(codecs) > _ENTITY:
            raise ValueError(f"a game can have at most {_ENTITY} replicated components")
        self.codecs = tuple(codecs)
        self.index = {codec.kind: index for index, codec in enumerate(codecs)}

    def header(self, entity: int, kind: type) -> bytes:
        """What goes before a value."""
        index = self.index[kind]
        if entity < SHORT_IDS and index == 0:
            return bytes([1 << entity])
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
                start, head, kind = at, data[at], None
                if head < _SET:
                    index, entities, at = 0, _MASKED[head], at + 1
                else:
                    entity, at = read_varint(data, at + 1)
                    index, entities = head & _ENTITY, [entity]
                for entity in entities:
                    value = None
                    if head != _REMOVE | _ENTITY:
                        kind = self.codecs[index].kind
                    if head < _REMOVE:
                        value, at = self.codecs[index].unpack(data, at)
                    records.append((entity, kind, value))
                if sizes is not None:
                    name = kind.__name__ if kind else "deletions"
                    sizes[name] = sizes.get(name, 0) + at - start
        except (IndexError, ValueError) as error:
            raise ProtocolError("a record is cut short or names no known component") from error
        return records
