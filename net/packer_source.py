"""Writes the packer of a flat layout of fixed size as Python, as `dataclasses` writes `__init__`.

A checkout runs the text at import. A wheel's build compiles the same text along with its component.
"""

import struct
from typing import Any, NamedTuple

import construct as c

from net.layout import Fixed, Layout, WireField, fields, is_bitwise, span

_FEW_BYTES = 4
_TYPES = {"?": "bool", "e": "float", "f": "float", "d": "float"}


class PackerSource(NamedTuple):
    text: str
    """Defines `KIND_pack` and `KIND_unpack`."""
    names: dict[str, Any]
    """What they use beside the class. Each begins with the class's name."""


def struct_format(number: Any) -> str:
    return "?" if number is c.Flag else str(number.fmtstr[1])


def packer_source(layout: Layout, kind: str) -> PackerSource | None:
    """For the class of that name. None if the layout has text, lists or nesting."""
    names: dict[str, Any] = {}
    numbers, outgoing, incoming = [], [], []
    for index, (name, field) in enumerate(fields(layout)):
        sent, received = f"value.{name}", f"raw{index}"
        if type(field) is Fixed:  # Spelt out, since nearly all that changes each tick is of this kind.
            (low, high), step, offset = span(field.subcon), field.step, field.offset
            raw = f"(n := round(({sent} - {offset}) / {step}))"
            sent = f"({low} if {raw} < {low} else {high} if n > {high} else n)"
            received, field = f"{offset} + {step} * {received}", field.subcon
        elif isinstance(field, WireField):
            names[f"{kind}_to{index}"], names[f"{kind}_from{index}"] = field.to_wire, field.from_wire
            sent, received = f"{kind}_to{index}({sent})", f"{kind}_from{index}({received})"
            field = field.subcon
        if not (isinstance(field, c.FormatField | c.BitsInteger) or field is c.Flag):
            return None
        numbers.append(field)
        outgoing.append(sent)
        incoming.append(received)

    size = layout.sizeof()
    if is_bitwise(layout):
        build, reads = _bits(numbers, outgoing, size)
    else:
        formats = [struct_format(number) for number in numbers]
        packer = struct.Struct("<" + "".join(formats))
        names[f"{kind}_write"], names[f"{kind}_read"] = packer.pack, packer.unpack_from
        build, reads = f"{kind}_write({', '.join(outgoing)})", [f"raw = {kind}_read(data, at)"]
        reads += [
            f"raw{index}: {_TYPES.get(each, 'int')} = raw[{index}]" for index, each in enumerate(formats)
        ]
    return PackerSource(
        f"def {kind}_pack(value: {kind}) -> bytes: data: bytes = {build}; return data\n"
        f"def {kind}_unpack(data: bytes, at: int) -> tuple[{kind}, int]: "
        f"{'; '.join(reads)}; return {kind}({', '.join(incoming)}), at + {size}",
        names,
    )


def _bits(numbers: list[Any], outgoing: list[str], size: int) -> tuple[str, list[str]]:
    """The expression that builds the bytes, and the statements that read the numbers back."""
    if size <= _FEW_BYTES:
        reads = ["raw = " + " | ".join(f"data[at + {n}] << {8 * (size - 1 - n)}" for n in range(size))]
    else:  # The last byte is indexed, so that data which is cut short raises.
        reads = [f"raw = int.from_bytes(data[at : at + {size - 1}], 'big') << 8 | data[at + {size - 1}]"]
    shift, parts = 8 * size, []
    for index, (number, sent) in enumerate(zip(numbers, outgoing, strict=True)):
        shift -= number.sizeof()
        parts.append(f"{sent} << {shift}")
        bits = f"raw >> {shift} & {2 ** number.sizeof() - 1}"
        reads.append(f"raw{index} = {bits} != 0" if number is c.Flag else f"raw{index} = {bits}")
    return f"({' | '.join(parts)}).to_bytes({size}, 'big')", reads
