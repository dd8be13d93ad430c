"""The objects of a Tiled map as the editor shows them, with what their templates and tiles lend them."""

import cmath
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from resources.user_files import MissingFile, UnreadableFile
from systems.race.course import MOST_MARKS, MOST_POINTS, BadTrack
from systems.race.tiled_files import Node, TiledFiles, nodes, number, shown, value_of

_SHAPES = ("polygon", "polyline", "text", "point", "ellipse", "capsule")
_TILE_BITS = 0x0FFFFFFF  # The others flip the picture about its middle.
_MOST_OBJECTS = 2 * MOST_MARKS
# How far a tile object's middle lies from its place, in its width and height, by its tileset's alignment.
_ALIGNMENTS = {
    (row + column or "center"): complex(across, down)
    for row, down in (("top", 0.5), ("", 0), ("bottom", -0.5))
    for column, across in (("left", 0.5), ("", 0), ("right", -0.5))
}


@dataclass(frozen=True, slots=True)
class MapObject:
    label: str
    """Names it in messages."""
    words: list[str]
    """Its class, or else its tile's class and its name, in lower case."""
    shape: str
    points: list[complex]
    """The corners of a polygon or polyline, and else its middle, in pixels right and down."""
    size: complex
    turn: float
    """Radians clockwise."""
    properties: Node


@dataclass(frozen=True, slots=True)
class _Tile:
    word: str = ""
    size: complex = 0j
    offset: complex = 0j
    alignment: complex = _ALIGNMENTS["bottomleft"]


class MapObjects:
    """Those that are shown, text aside, from the bottom layer up."""

    def __init__(self, files: TiledFiles, path: Path) -> None:
        self._files, self._folder, self._map = files, path.parent, files.read(path, "map")
        self._tilesets = list(nodes(self._map, "tilesets"))

    def __iter__(self) -> Iterator[MapObject]:
        for count, (node, offset) in enumerate(_placed(self._map, 0j), 1):
            if count > _MOST_OBJECTS:
                raise BadTrack(f"the map has far more than the {MOST_MARKS} objects that it may have")
            label = f"object {shown(node.get('id', '?'))}"
            with _about(label):
                found = self._resolve(label, node, offset)
            if found:
                yield found

    def _resolve(self, label: str, own: Node, offset: complex) -> MapObject | None:
        node, tilesets, folder = _stated(own), self._tilesets, self._folder
        properties = properties_of(own)
        if template_name := value_of(own, "template", ""):
            path = self._folder / template_name
            with _about(f"its template {template_name[-60:]!r}"):
                template = self._files.read(path, "template")
                lent = _stated(value_of(template, "object", Node()))
            if "gid" in lent and "gid" not in node:  # It counts in the template's own tileset.
                tilesets, folder = [value_of(template, "tileset", Node())], path.parent
            properties = properties_of(value_of(template, "object", Node())) | properties
            node = lent | node
        shape, corners = node.get("shape", ("rectangle", []))
        if shape == "text" or not value_of(node, "visible", True):
            return None
        name, size = node.get("name", ""), node.get("size", 0j)
        words = [name]
        if "gid" in node:
            tile = self._tile(node["gid"], tilesets, folder, needed=not (name or "class" in node))
            words, size, shape = [tile.word, name], size or tile.size, "tile"
            scale = complex(size.real / (tile.size.real or 1), size.imag / (tile.size.imag or 1))
            corners = [_scaled(tile.alignment, size) + _scaled(tile.offset, scale)]
        elif shape not in ("polygon", "polyline"):
            corners = [0j if shape == "point" else size / 2]
        origin, turn = offset + _pair(own, "x", "y"), cmath.rect(1, math.radians(number(node, "rotation")))
        words = [word.lower() for word in ([node["class"]] if "class" in node else words) if word]
        points = [origin + corner * turn for corner in corners]
        return MapObject(label, words, shape, points, size, cmath.phase(turn), properties)

    def _tile(self, gid: int, tilesets: list[Node], folder: Path, *, needed: bool) -> _Tile:
        """Like the editor, it does without a missing tileset, unless the class is `needed` from it."""
        earlier = [each for each in tilesets if number(each, "firstgid") <= gid]
        tileset = max(earlier, key=lambda each: number(each, "firstgid"), default=Node())
        index = gid - int(number(tileset, "firstgid"))
        if not (source := value_of(tileset, "source", "")):
            return _tile_of(tileset, index)
        with _about(f"its tileset {source[-60:]!r}"):
            try:
                return _tile_of(self._files.read(folder / source, "tileset"), index)
            except MissingFile:
                if needed:
                    raise
                return _Tile()


def properties_of(node: Node) -> Node:
    """By their names in lower case."""
    stated = node.get("properties")
    if not isinstance(stated, dict):  # It is one until Tiled 1.2, and in its "json1" export.
        stated = {value_of(each, "name", ""): each.get("value") for each in nodes(node, "properties")}
    return {name.strip().lower(): value for name, value in stated.items()}


@contextmanager
def _about(subject: str) -> Iterator[None]:
    try:
        yield
    except (BadTrack, UnreadableFile) as error:
        raise BadTrack(f"{subject}: {error}") from None


def _placed(group: Node, offset: complex) -> Iterator[tuple[Node, complex]]:
    """Each object that is not hidden, with the offsets of the layers around it added up."""
    for layer in nodes(group, "layers"):
        if ("objects" in layer or "layers" in layer) and value_of(layer, "visible", True):
            moved = offset + _pair(layer, "offsetx", "offsety")
            yield from ((node, moved) for node in nodes(layer, "objects") if node.get("visible") is not False)
            yield from _placed(layer, moved)


def _stated(node: Node) -> Node:
    """What an object says itself. As in the editor, what it leaves empty comes from its template."""
    size = _pair(node, "width", "height")
    filled = {
        "class": _class_of(node),
        "name": value_of(node, "name", "").strip(),
        "gid": int(number(node, "gid")) & _TILE_BITS,
        "size": size if (size.real and size.imag) or "template" not in node else 0j,
        "shape": _shape_of(node),
    }
    given = {key: node[key] for key in ("rotation", "visible") if key in node}
    return given | {key: value for key, value in filled.items() if value}


def _class_of(node: Node) -> str:
    """Tiled 1.9 alone calls it "class"."""
    return value_of(node, "type", "").strip() or value_of(node, "class", "").strip()


def _shape_of(node: Node) -> tuple[str, list[complex]] | None:
    shape = next((shape for shape in _SHAPES if node.get(shape, False) is not False), None)
    if shape not in ("polygon", "polyline"):
        return (shape, []) if shape else None
    corners = [_pair(point, "x", "y") for point in nodes(node, shape)]
    if not 0 < len(corners) <= MOST_POINTS:
        raise BadTrack(f"it has {len(corners)} points, but may have 1 to {MOST_POINTS}")
    return shape, corners


def _tile_of(tileset: Node, index: int) -> _Tile:
    if isinstance(tileset.get("tiles"), dict):  # Until Tiled 1.2, and in its "json1" export.
        tile = value_of(tileset["tiles"], str(index), Node())
    else:
        tile = next((each for each in nodes(tileset, "tiles") if number(each, "id") == index), Node())
    return _Tile(
        _class_of(tile),
        _pair(tile, "width", "height")
        or _pair(tile, "imagewidth", "imageheight")
        or _pair(tileset, "tilewidth", "tileheight"),
        _pair(value_of(tileset, "tileoffset", Node()), "x", "y"),
        _ALIGNMENTS.get(value_of(tileset, "objectalignment", ""), _ALIGNMENTS["bottomleft"]),
    )


def _pair(node: Node, across: str, down: str) -> complex:
    return complex(number(node, across), number(node, down))


def _scaled(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)
