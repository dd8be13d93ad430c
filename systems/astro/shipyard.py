"""Reads a ship from its XML file. docs/astro-ships.md describes the format."""

import math
import os
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

import resources
from components.astro import CORNERS, EXHAUSTS, POLYGONS, Corner, Design, Exhaust, Paint, Polygon
from net.limits import NAME_CHARACTERS
from net.text import plain
from resources.user_files import KB, MissingFile, UnreadableFile, read_bytes

SHIPS = ("dart", "hornet", "manta", "mule")
FILE_BYTES = 64 * KB
VERSION = "1"
_SHIPPED = resources.path("astro", "ships")
_FLAME = Paint(255, 180, 84)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

Point = tuple[float, float, float]


class ShipError(ValueError):
    """Its text is one line: the file, the element and the cause."""


def load_ship(choice: str) -> Design:
    """`choice` is one of `SHIPS`, or a file's path."""
    path = _SHIPPED / f"{choice.lower()}.xml" if choice.lower() in SHIPS else Path(os.path.expanduser(choice))
    shown = plain(str(path), 200)
    try:
        return parse_ship(read_bytes(path, FILE_BYTES), path.stem)
    except MissingFile:
        raise ShipError(f"{shown}: no such file; the game's own ships are {', '.join(SHIPS)}") from None
    except (ShipError, UnreadableFile) as error:
        raise ShipError(f"{shown}: {error}") from None


@cache
def stock_designs() -> dict[str, Design]:
    """The game's own ships, by name."""
    return {name: load_ship(name) for name in SHIPS}


def parse_ship(data: bytes, name: str = "Ship") -> Design:
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise ShipError("entity declarations are not allowed in a ship's file") from None
    except (ParseError, ValueError, LookupError) as error:
        raise ShipError(f"not readable as XML: {plain(str(error), 120)}") from None
    if _local(root.tag) != "ship":
        raise ShipError(f"the outermost element must be <ship>, not <{_local(root.tag)}>")
    return _design(_Part(root, "<ship>", ("version", "name", "colour"), ("hull", "exhaust")), name)


def _local(name: str) -> str:
    return name.rpartition("}")[2][:40]


class _Part:
    """An element that holds only what it may, and that knows its own name for error messages."""

    def __init__(
        self, element: Element, label: str, known: Collection[str], inner: Collection[str] = ()
    ) -> None:
        self._element, self._label = element, label
        # Attributes in a namespace are some editor's own.
        self.values = {k.replace("color", "colour"): v.strip() for k, v in element.items() if "}" not in k}
        for key in self.values.keys() - known:
            raise self.error(f"unknown attribute {key[:40]!r}; it takes {', '.join(known)}")
        for tag in {_local(child.tag) for child in element} - set(inner):
            allowed = " and ".join(f"<{each}>" for each in inner) or "no elements"
            raise self.error(f"unknown element <{tag}>; it holds {allowed}")
        if text := "".join([element.text or "", *(child.tail or "" for child in element)]).strip():
            raise self.error(f"stray text {text[:30]!r}; values go in attributes")

    def error(self, cause: str) -> ShipError:
        return ShipError(f"{self._label}: {cause}")

    def parts(self, tag: str, known: Collection[str], inner: Collection[str] = ()) -> list["_Part"]:
        found = [child for child in self._element if _local(child.tag) == tag]
        within = "" if self._label == "<ship>" else f" of {self._label}"
        return [
            _Part(child, f"<{tag}>{f' {number}' if len(found) > 1 else ''}{within}", known, inner)
            for number, child in enumerate(found, 1)
        ]

    def flag(self, key: str, default: bool = False) -> bool:
        text = self.values.get(key, str(default))
        if text.lower() not in _TRUTHS:
            raise self.error(f"{key} must be true or false, not {text[:30]!r}")
        return _TRUTHS[text.lower()]

    def colour(self, default: Paint) -> Paint:
        if (text := self.values.get("colour")) is None:
            return default
        if not (match := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text.lower())):
            raise self.error(f"colour must be written as #rrggbb or #rgb, not {text[:30]!r}")
        digits = match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1])
        return Paint(*bytes.fromhex(digits))

    def points(self, key: str, fewest: int, most: int) -> list[Point]:
        if key not in self.values:
            raise self.error(f"the attribute {key} is missing")
        points: list[Point] = []
        for word in ",".join(
            piece.strip() for piece in self.values[key].replace("−", "-").split(",")
        ).split():
            numbers = word.split(",")
            if len(numbers) not in (2, 3) or not all(len(n) < 30 and _NUMBER.fullmatch(n) for n in numbers):
                raise self.error(
                    f"{word[:30]!r} is not a point: write x,y or x,y,z, with a full stop in decimals"
                )
            x, y, z, *_ = *map(float, numbers), 0.0
            points.append((x, y, z))
        if len(points) > 1 and points[0] == points[-1] and most > 1:
            points.pop()
        if not fewest <= len(points) <= most:
            allowed = f"from {fewest} to {most} points" if most > 1 else "one point"
            raise self.error(f"{key} must hold {allowed}, not {len(points)}")
        return points


def _sides(points: list[Point], mirror: bool) -> list[list[Point]]:
    other = [(x, -y, z) for x, y, z in points]
    return [points, other] if mirror and set(other) != set(points) else [points]


def _design(ship: _Part, name: str) -> Design:
    if (version := ship.values.get("version", VERSION)) not in (VERSION, f"{VERSION}.0"):
        raise ship.error(f"this game reads version {VERSION}, not {version[:30]!r}")
    paint = ship.colour(Paint(220, 224, 232))
    faces = [
        (polygon.colour(hull.colour(paint)), polygon.flag("glow"), points)
        for hull in ship.parts("hull", ("colour", "mirror"), ("polygon",))
        for polygon in hull.parts("polygon", ("points", "colour", "glow", "mirror"))
        for points in _sides(
            polygon.points("points", 3, CORNERS), polygon.flag("mirror", hull.flag("mirror"))
        )
    ]
    jets = [
        (exhaust.colour(_FLAME), point)
        for exhaust in ship.parts("exhaust", ("at", "colour", "mirror"))
        for (point,) in _sides(exhaust.points("at", 1, 1), exhaust.flag("mirror"))
    ]
    if not faces:
        raise ship.error("it needs a <hull> with at least one <polygon>")
    for tag, count, most in (("polygon", len(faces), POLYGONS), ("exhaust", len(jets), EXHAUSTS)):
        if count > most:
            raise ship.error(f"it has {count} of <{tag}>, mirrored ones included, and {most} is the most")

    corners = [point for _, _, points in faces for point in points]
    centre = [(min(axis) + max(axis)) / 2 for axis in zip(*corners, strict=True)]
    radius = max(math.dist(point, centre) for point in (*corners, *(point for _, point in jets)))

    def fitted(point: Point) -> Corner:
        return Corner(*(round(127 * (a - b) / (radius or 1)) for a, b in zip(point, centre, strict=True)))

    hull = tuple(Polygon(colour, glow, tuple(map(fitted, points))) for colour, glow, points in faces)
    if not any(area_from_above(polygon.corners) for polygon in hull):
        raise ship.error("seen from above, its <hull> has no area")
    exhausts = tuple(Exhaust(colour, fitted(point)) for colour, point in jets)
    return Design(plain(ship.values.get("name", name), NAME_CHARACTERS) or "Ship", hull, exhausts)


def area_from_above(corners: tuple[Corner, ...]) -> float:
    return (
        abs(sum(a.x * b.y - b.x * a.y for a, b in zip(corners, corners[1:] + corners[:1], strict=True))) / 2
    )
