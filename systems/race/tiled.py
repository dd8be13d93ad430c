"""Reads a course from a map made in the Tiled editor."""

from pathlib import Path

from systems.race.course import TILE_M, BadTrack, Bridge, Course, Kind, Mark, Point, Theme
from systems.race.tiled_files import Node, TiledFiles, nodes, number, shown, value_of
from systems.race.tiled_objects import MapObjects

_KINDS = {kind.name.lower(): kind for kind in Kind}
_CLASSES = ("road", "bridge", *_KINDS)
_THEMES = {theme.name.lower(): theme for theme in Theme}
_NUMBERS = {"laps": "laps", "width": "width_m", "verge": "verge_m"}


def read_course(files: TiledFiles, path: Path) -> Course:
    """Tile and image layers, text and hidden layers are the author's own notes, and are passed over."""
    tiled = files.read(path, "map")
    if (orientation := value_of(tiled, "orientation", "")) != "orthogonal":
        raise BadTrack(f"the map's orientation is {shown(orientation)}, but must be orthogonal")
    width, height = number(tiled, "tilewidth"), number(tiled, "tileheight")
    if min(width, height) < 1:
        raise BadTrack("the map's tiles must be at least a pixel wide and high")
    roads, marks, bridges = [], [], []
    for thing in MapObjects(files, path):
        outline = [Point(each.real / width * TILE_M, -each.imag / height * TILE_M) for each in thing.points]
        word = next((word for word in thing.words if word in _CLASSES), "")
        if word == "road":
            if thing.shape != "polygon":
                raise BadTrack(f"the road ({thing.label}) must be a closed polygon")
            roads.append(outline)
        elif word == "bridge":
            if thing.shape != "polyline":
                raise BadTrack(f"the bridge ({thing.label}) must be a line from one end to the other")
            bridges.append(Bridge(outline[0], outline[-1]))
        elif word in _KINDS:
            xs, ys = zip(*outline, strict=True)
            marks.append(Mark(_KINDS[word], Point(sum(xs) / len(xs), sum(ys) / len(ys))))
        else:
            found = f"the class {shown(thing.words[0])}" if thing.words else "no class"
            raise BadTrack(f"{thing.label} has {found}; use one of {', '.join(_CLASSES)}")
    if len(roads) != 1:
        raise BadTrack(f"the map needs one polygon of class road, but has {len(roads)}")
    # The editor duplicates an object in its place, where only the upper one shows.
    marks = [mark for index, mark in enumerate(marks) if mark not in marks[index + 1 :]]
    properties = _properties(tiled)
    theme = str(properties.get("theme", "meadow")).strip().lower()
    if theme not in _THEMES:
        raise BadTrack(f"the theme is {shown(theme)}; use one of {', '.join(_THEMES)}")
    numbers = {
        field: _whole(name, properties[name]) for name, field in _NUMBERS.items() if name in properties
    }
    return Course(tuple(roads[0]), tuple(marks), tuple(bridges), _THEMES[theme], **numbers)


def _properties(tiled: Node) -> Node:
    stated = tiled.get("properties")
    if not isinstance(stated, dict):  # It is one until Tiled 1.2, and in its "json1" export.
        stated = {value_of(each, "name", ""): each.get("value") for each in nodes(tiled, "properties")}
    properties = {name.strip().lower(): value for name, value in stated.items()}
    if unknown := sorted(set(properties) - {"theme", *_NUMBERS}):
        raise BadTrack(f"the map has the property {shown(unknown[0])}; use theme, {', '.join(_NUMBERS)}")
    return properties


def _whole(name: str, value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 10):
        raise BadTrack(f"{name} is {shown(text)}, but must be a whole number")
    return int(text)
