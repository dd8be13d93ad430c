"""Reads Tiled's maps, templates and tilesets. Those in XML are given the form that Tiled's JSON has.

What is painted on tile layers is cut out unparsed, so neither its encoding nor its size matters.
"""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from net.text import plain
from resources.user_files import MB, read_text
from systems.race.course import BadTrack

MOST_FILE_BYTES = 64 * MB
MOST_PARSED_CHARACTERS = 4 * MB
"""Of a map with its templates and tilesets, less what is painted."""

Node: TypeAlias = dict[str, Any]
Stamp: TypeAlias = tuple[int, int, int] | None
Value = TypeVar("Value", str, bool, list[Any], dict[str, Any])

# Each match runs to the end of the text if nothing closes it, so that no text is searched twice.
_PAINTED_XML = re.compile(r"<data\b[^<>]*(?<!/)>.*?(?:</data>|\Z)", re.DOTALL)
_PAINTED_JSON = re.compile(r'"data"\s*:\s*(?:\[[^\]]*\]?|"[^"]*"?)')
_NUMBERS = {"x", "y", "width", "height", "rotation", "offsetx", "offsety", "tilewidth", "tileheight"}
_NUMBERS |= {"id", "gid", "firstgid"}
_LISTS = {
    "group": "layers",
    "objectgroup": "layers",
    "object": "objects",
    "tileset": "tilesets",
    "tile": "tiles",
}
_KIND_NAMES = {str: "text", bool: "true or false", list: "a list", dict: "a group of values in braces"}


class TiledFiles:
    """The files of one map. Each is read when it is first needed."""

    def __init__(self) -> None:
        self._stamps: dict[Path, Stamp] = {}
        self._documents: dict[Path, Node] = {}
        self._characters_left = MOST_PARSED_CHARACTERS

    @property
    def edited(self) -> bool:
        """Whether any has been saved, made or removed since it was asked for."""
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def read(self, path: Path, kind: str) -> Node:
        """`kind` is map, template or tileset. Raises BadTrack or UnreadableFile."""
        if path not in self._documents:
            self._stamps[path] = _stamp(path)
            try:
                self._documents[path] = self._parse(read_text(path, MOST_FILE_BYTES).strip())
            except DefusedXmlException:
                raise BadTrack("entity declarations are not allowed") from None
            except (ParseError, json.JSONDecodeError) as error:
                raise BadTrack(f"not a Tiled {kind}: {plain(str(error), 120)}") from None
        document = self._documents[path]
        if (found := document.get("type", kind)) != kind:
            raise BadTrack(f"not a Tiled {kind}: it holds {shown(found)}")
        return document

    def _parse(self, text: str) -> Node:
        if not text.startswith(("<", "{")):
            raise ParseError("it is neither XML nor JSON" if text else "it is empty")
        is_xml = text.startswith("<")
        painted, stub = (_PAINTED_XML, "") if is_xml else (_PAINTED_JSON, '"data":0')
        # The line breaks stay, so that a mistake further down is reported with its own line.
        text = painted.sub(lambda match: stub + "\n" * match[0].count("\n"), text)
        self._characters_left -= len(text) - text.count("\n")
        if self._characters_left < 0:
            raise BadTrack(f"apart from its tile layers, a map may hold {MOST_PARSED_CHARACTERS // MB} MB")
        if is_xml:
            root = ElementTree.fromstring(text)
            return _node(root) | {"type": root.tag}
        document: Node = json.loads(text, parse_int=float)
        return document


def number(node: Node, key: str, default: float = 0.0) -> float:
    value = node.get(key, default)
    if not (isinstance(value, float) and math.isfinite(value)):
        advice = ", with no quotes" if isinstance(value, str) and to_number(value) != value else ""
        raise BadTrack(f"{key} is {shown(value)}, but must be a number{advice}")
    return value


def value_of(node: Node, key: str, default: Value) -> Value:
    """One of the same type as `default`."""
    value = node.get(key, default)
    if not isinstance(value, type(default)):
        raise BadTrack(f"{key} is {shown(value)}, but must be {_KIND_NAMES[type(default)]}")
    return value


def nodes(node: Node, key: str) -> Iterator[Node]:
    items: list[Any] = []
    for item in value_of(node, key, items):
        if not isinstance(item, dict):
            raise BadTrack(f"{key} holds {shown(item)}, but must hold groups of values in braces")
        yield item


def shown(value: object) -> str:
    """A value from a file, short and safe to print."""
    return f"{value:g}" if isinstance(value, float) else repr(value)[:32]


def _stamp(path: Path) -> Stamp:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def to_number(text: str) -> float | str:
    """What is no number stays text, to be refused by whoever needs it."""
    try:
        return float(text)
    except ValueError:
        return text


def _node(element: Element) -> Node:
    node: Node = {key: to_number(text) if key in _NUMBERS else text for key, text in element.items()}
    if "visible" in node:
        node["visible"] = node["visible"].strip().lower() not in ("0", "false")
    lists: dict[str, list[Node]] = {}
    for child in element:
        match child.tag:
            case "object" | "tileset" if element.tag == "template":
                node[child.tag] = _node(child)
            case tag if tag in _LISTS:
                lists.setdefault(_LISTS[tag], []).append(_node(child))
            case "polygon" | "polyline":
                pairs = (pair.partition(",") for pair in child.get("points", "").split())
                node[child.tag] = [{"x": to_number(x), "y": to_number(y)} for x, _, y in pairs]
            case "point" | "ellipse" | "capsule":
                node[child.tag] = True
            case "text" | "tileoffset":
                node[child.tag] = _node(child)
            case "image":
                node |= {f"image{key}": value for key, value in _node(child).items()}
            case "properties":
                node["properties"] = [{"value": each.text or "", **each.attrib} for each in child]
    return node | lists
