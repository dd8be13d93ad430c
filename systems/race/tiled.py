"""Reads a course from a map made in the Tiled editor."""

import cmath
from dataclasses import replace
from pathlib import Path
from typing import Any

from systems.race.course import (
    TILE_M,
    BadTrack,
    Bridge,
    Course,
    Danger,
    Hazard,
    Hill,
    Kind,
    Mark,
    Oval,
    Point,
    Theme,
)
from systems.race.tiled_files import Node, TiledFiles, number, shown, to_number, value_of
from systems.race.tiled_objects import MapObject, MapObjects, properties_of

_KINDS = {kind.name.lower(): kind for kind in Kind}
_DANGERS = {danger.name.lower(): danger for danger in Danger}
_CLASSES = ("road", "bridge", "shortcut", "hill", *_DANGERS, *_KINDS)
_THEMES = {theme.name.lower(): theme for theme in Theme}
_NUMBERS = {"laps": "laps", "width": "width_m", "verge": "verge_m"}
_HAZARD_RADIUS_M = 3.0
"""Of one that is only a point."""
_HILL_RISE = 0.1
"""The height of a hill that states none, for each metre from its foot to its middle."""


def read_course(files: TiledFiles, path: Path) -> Course:
    """Tile and image layers, text and hidden layers are the author's own notes, and are passed over."""
    tiled = files.read(path, "map")
    if (orientation := value_of(tiled, "orientation", "")) != "orthogonal":
        raise BadTrack(f"the map's orientation is {shown(orientation)}, but must be orthogonal")
    width, height = number(tiled, "tilewidth"), number(tiled, "tileheight")
    if min(width, height) < 1:
        raise BadTrack("the map's tiles must be at least a pixel wide and high")
    roads, marks, bridges, shortcuts, hills, hazards = [], [], [], [], [], []
    metres = complex(TILE_M / width, TILE_M / height)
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
        elif word == "shortcut":
            if thing.shape != "polyline":
                raise BadTrack(f"the shortcut ({thing.label}) must be a line from the road back to the road")
            shortcuts.append(tuple(outline))
        elif word == "hill":
            hills.append(_hill(thing, _oval(word, thing, outline[0], metres)))
        elif word in _DANGERS:
            hazards.append(Hazard(_DANGERS[word], _oval(word, thing, outline[0], metres)))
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
    course = Course(tuple(roads[0]), tuple(marks), tuple(bridges), _THEMES[theme])
    features: dict[str, list[Any]] = {"hills": hills, "shortcuts": shortcuts, "hazards": hazards}
    stated: dict[str, Any] = numbers | {field: tuple(dict.fromkeys(each)) for field, each in features.items()}
    return replace(course, **stated)


def _oval(word: str, thing: MapObject, middle: Point, metres: complex) -> Oval:
    """`metres` is the size of a pixel, across and down."""
    sized = thing.size.real and thing.size.imag
    if thing.shape in ("polygon", "polyline") or (word == "hill" and not sized):
        raise BadTrack(f"the {word} ({thing.label}) must be an ellipse")
    if not sized:
        return Oval(middle, _HAZARD_RADIUS_M, _HAZARD_RADIUS_M)
    turn = cmath.rect(0.5, thing.turn)
    length, width = (
        complex(half.real * metres.real, -half.imag * metres.imag)
        for half in (thing.size.real * turn, thing.size.imag * 1j * turn)
    )
    return Oval(middle, abs(length), abs(width), cmath.phase(length))


def _hill(thing: MapObject, foot: Oval) -> Hill:
    if unknown := sorted(set(thing.properties) - {"height"}):
        raise BadTrack(f"the hill ({thing.label}) has the property {shown(unknown[0])}; use height")
    if "height" not in thing.properties:
        return Hill(foot, max(1.0, min(_HILL_RISE * min(foot.half_length_m, foot.half_width_m), 15.0)))
    try:
        return Hill(foot, number({"height": to_number(str(thing.properties["height"]))}, "height"))
    except BadTrack as error:
        raise BadTrack(f"the hill ({thing.label}): {error}") from None


def _properties(tiled: Node) -> Node:
    properties = properties_of(tiled)
    if unknown := sorted(set(properties) - {"theme", *_NUMBERS}):
        raise BadTrack(f"the map has the property {shown(unknown[0])}; use theme, {', '.join(_NUMBERS)}")
    return properties


def _whole(name: str, value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 10):
        raise BadTrack(f"{name} is {shown(text)}, but must be a whole number")
    return int(text)
