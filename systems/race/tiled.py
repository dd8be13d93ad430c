"""Reads a course from a map made in the Tiled editor."""

import math
from collections.abc import Iterator
from pathlib import Path

import pytiled_parser
from pytiled_parser import Layer, LayerGroup, ObjectLayer, TiledMap
from pytiled_parser.tiled_object import Polygon, Polyline, Text, Tile, TiledObject

from systems.race.course import TILE_M, BadTrack, Bridge, Course, Kind, Mark, Point, Theme

MOST_FILE_BYTES = 256 * 1024

_KINDS = {kind.name.lower(): kind for kind in Kind}
_THEMES = {theme.name.lower(): theme for theme in Theme}
_NUMBERS = {"laps": "laps", "width": "width_m", "verge": "verge_m"}


def read_course(path: Path) -> Course:
    """Tile and image layers, text and hidden layers are the author's own notes, and are passed over."""
    tiled = _parse(path)
    if tiled.orientation != "orthogonal":
        raise BadTrack(f"the map's orientation is {tiled.orientation!r}, but must be orthogonal")
    if min(tiled.tile_size) <= 0:
        raise BadTrack("the map's tiles must be at least a pixel wide and high")
    roads, marks, bridges = [], [], []
    for thing, outline in _objects(tiled, tiled.layers, 0, 0):
        word = (thing.class_ or thing.name).strip().lower()
        if word == "road":
            if not isinstance(thing, Polygon):
                raise BadTrack(f"the road (object {thing.id}) must be a closed polygon")
            roads.append(outline)
        elif word == "bridge":
            if not isinstance(thing, Polyline):
                raise BadTrack(f"the bridge (object {thing.id}) must be a line from one end to the other")
            bridges.append(Bridge(outline[0], outline[-1]))
        elif word in _KINDS:
            xs, ys = zip(*outline, strict=True)
            marks.append(Mark(_KINDS[word], Point(sum(xs) / len(xs), sum(ys) / len(ys))))
        else:
            raise BadTrack(
                f"object {thing.id} has the class {word[:30]!r}; use one of road, bridge, {', '.join(_KINDS)}"
            )
    if len(roads) != 1:
        raise BadTrack(f"the map needs one polygon of class road, but has {len(roads)}")
    properties = {name.strip().lower(): value for name, value in (tiled.properties or {}).items()}
    if unknown := sorted(set(properties) - {"theme", *_NUMBERS}):
        raise BadTrack(f"the map has the property {unknown[0][:30]!r}; use theme, {', '.join(_NUMBERS)}")
    theme = str(properties.get("theme", "meadow")).strip().lower()
    if theme not in _THEMES:
        raise BadTrack(f"the theme is {theme[:30]!r}; use one of {', '.join(_THEMES)}")
    numbers = {
        field: _whole(name, properties[name]) for name, field in _NUMBERS.items() if name in properties
    }
    return Course(tuple(roads[0]), tuple(marks), tuple(bridges), _THEMES[theme], **numbers)


def _parse(path: Path) -> TiledMap:
    try:
        size = path.stat().st_size
        if size <= MOST_FILE_BYTES:
            return pytiled_parser.parse_map(path, encoding="utf-8-sig")
    except OSError as error:
        raise BadTrack(f"cannot read {error.filename}: {error.strerror}") from error
    except UnicodeError as error:
        raise BadTrack("the file is not UTF-8 text; save it again as UTF-8") from error
    except KeyError as error:
        raise BadTrack(f"not a whole Tiled map: {error} is missing") from error
    except IndexError as error:
        raise BadTrack(
            "not a Tiled map: it is empty, starts with a blank line or has half a point"
        ) from error
    except Exception as error:  # The parser has no error type of its own: bad input raises whatever it hits.
        raise BadTrack(f"not a Tiled map: {error.__context__ or error}") from error
    raise BadTrack(f"the file has {size} bytes, but the limit is {MOST_FILE_BYTES}")


def _whole(name: str, value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 10):
        raise BadTrack(f"{name} is {text[:30]!r}, but must be a whole number")
    return int(text)


def _objects(
    tiled: TiledMap, layers: list[Layer], left: float, top: float
) -> Iterator[tuple[TiledObject, list[Point]]]:
    """Each object with its outline in metres, as the editor shows it: turned, and moved with its layers."""
    for layer in layers:
        x, y = left + layer.offset.x, top + layer.offset.y
        if layer.visible and isinstance(layer, LayerGroup):
            yield from _objects(tiled, layer.layers or [], x, y)
        elif layer.visible and isinstance(layer, ObjectLayer):
            for thing in layer.tiled_objects:
                if thing.visible and not isinstance(thing, Text):
                    yield thing, _outline(tiled, thing, x, y)


def _outline(tiled: TiledMap, thing: TiledObject, left: float, top: float) -> list[Point]:
    try:
        if isinstance(thing, Polygon | Polyline):
            corners = [complex(*point) for point in thing.points]
        else:  # A tile hangs from its bottom left corner, anything else from its top left.
            corners = [
                complex(thing.size.width, thing.size.height * (-1 if isinstance(thing, Tile) else 1)) / 2
            ]
        turn = complex(math.cos(math.radians(thing.rotation)), math.sin(math.radians(thing.rotation)))
        origin = complex(left + thing.coordinates.x, top + thing.coordinates.y)
    except (TypeError, ValueError, OverflowError) as error:
        raise BadTrack(f"object {thing.id} has a place, size or rotation that is not a number") from error
    if not corners:
        raise BadTrack(f"object {thing.id} has no points")
    width, height = tiled.tile_size
    pixels = [origin + corner * turn for corner in corners]
    return [Point(pixel.real / width * TILE_M, -pixel.imag / height * TILE_M) for pixel in pixels]
