"""Writes the tables at the end of protocol.md from the layouts: `python -m docs.protocol_tables`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import net.evening
import net.scores
import net.voice  # noqa: F401  (These declare further messages.)
from game import catalog
from net.codec import Codec
from net.messages import DOWN, UP
from systems.engine.plan import plan_for
from systems.engine.refusals import ENGINE_COMPONENTS

PAGE = Path(__file__).with_name("protocol.md")
MARK = "<!-- All below is written by `python -m docs.protocol_tables`. -->\n"
_NUMBERS = dict(zip("BbHhLlQqefd", "u8 i8 u16 i16 u32 i32 u64 i64 f16 f32 f64".split(), strict=True))  # noqa: SIM905


def spell(field: dict[str, Any]) -> str:
    """A layout's description, in the page's notation."""
    inner = spell(field["of"]) if "of" in field else ""
    match field:
        case {"type": "Struct" | "BitStruct" as kind, "fields": members}:
            listed = ", ".join(f"{name}: {spell(member)}" for name, member in members)
            return f"bits({listed})" if kind == "BitStruct" else listed
        case {"type": "Number", "format": code}:
            return _NUMBERS[code[1]]
        case {"type": "Bits", "count": count}:
            return f"u{count}"
        case {"type": "Fixed", "step": step, "offset": offset}:
            return inner + (f" × {step:.10g}" if step != 1 else "") + (f" {offset:+g}" if offset else "")
        case {"type": "Within", "low": low, "high": high}:
            return f"{inner} in {low:g}..{high:g}"
        case {"type": "Symbol", "members": members}:
            return f"{inner} {{{', '.join(f'{value} {name.lower()}' for name, value in members.items())}}}"
        case {"type": "Many", "limit": limit}:
            return f"list({limit}) of {inner}"
        case {"type": "Text" | "Blob" as kind, "limit": limit}:
            return f"{kind.lower()}({limit})"
        case {"type": "Nested"}:
            return f"({inner})"
        case {"type": "Angle"}:
            return f"{inner} turn"
        case {"type": "Flag"}:
            return "flag"
    raise ValueError(f"no notation for {field}")


def cells(codec: Codec[Any]) -> str:
    fields, doc = spell(codec.description), codec.kind.__doc__ or ""
    meaning = "" if doc.startswith(f"{codec.kind.__name__}(") else " ".join(doc.split("\n\n")[0].split())
    private = next((f" ({word})" for word in ("internal", "private") if getattr(codec, word, False)), "")
    return f"{codec.kind.__name__}{private} | {f'`{fields}`' if fields else ''} | {meaning} |"


def lines() -> Iterator[str]:
    for title, types in (("Client to server", UP), ("Server to client", DOWN)):
        yield f"\n## {title}\n\n| No. | Message | Fields | Meaning |\n|---|---|---|---|"
        yield from (f"| {number} | {cells(codec)}" for number, codec in sorted(types.codecs.items()))
    heading = "| Component | Fields | Meaning |\n|---|---|---|"
    codecs = plan_for(catalog.find()).schema.codecs
    yield f"\n## Components of every game\n\n{heading}"
    yield from (f"| {cells(codec)}" for codec in codecs if codec.kind in ENGINE_COMPONENTS)
    for name in (name for name in catalog.names() if not catalog.find(name).peers):
        plans = [plan_for(game) for game in catalog.modes(name) if not game.peers]
        yield f"\n## {plans[0].game.title}\n\nInput: `{spell(plans[0].input.description)}`.\n"
        for plan in plans:
            numbered = ", ".join(f"{index} {kind.__name__}" for kind, index in plan.schema.index.items())
            yield f"- `{plan.game.key}` numbers its components {numbered}."
        own = {c.kind.__name__: c for p in plans for c in p.schema.codecs if c.kind not in ENGINE_COMPONENTS}
        yield f"\n{heading}"
        yield from (f"| {cells(codec)}" for _, codec in sorted(own.items()))


def page() -> str:
    prose = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return prose + MARK + "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
