"""Labels and plates: what a batch draws. Each repacks its quads only after a change."""

import math
import struct
from typing import Literal

from systems.view import theme
from systems.view.glyphs import LARGEST_PIXELS, GlyphSheet, advance
from systems.view.theme import Colour, Face

Align = Literal["left", "center", "right"]

# A quad is its own part (box; a glyph's box on the sheet, or a plate's radius, border and sheen),
# then its mark's (origin, scaled rotation, colour, edge colour).
QUAD = struct.Struct("8f")
PLACEMENT = struct.Struct("4f8B")
ALIGN_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}
MIDDLE_OF_SIZE = 0.35
SNAPPED_FROM_PIXELS = 13  # Smaller letters look unevenly spaced if each is moved to a whole pixel.
ELLIPSIS = "…"
CLEAR = (0, 0, 0, 0)
UNSET = object()


def text_width(text: str, size: float, face: Face) -> float:
    return size * sum(advance(character, face) for character in text)


def fitting_size(text: str, size: float, face: Face, width: float) -> int:
    """A size at which the text fits `width`, from `size` down to two thirds of it."""
    return int(max(min(size, width / max(text_width(text, 1, face), 1)), size * 2 / 3))


def shortened(text: str, size: float, face: Face, width: float) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size, face) <= width:
        return text
    room = width / size - advance(ELLIPSIS, face)
    for count, character in enumerate(text):
        room -= advance(character, face)
        if room < 0:
            return text[:count].rstrip() + ELLIPSIS
    return text


def wrapped(text: str, size: float, face: Face, width: float) -> list[str]:
    """The text in lines no wider than `width`, broken at spaces where there are any."""
    lines, start, pen = [], 0, 0.0
    for index, character in enumerate(text):
        pen += size * advance(character, face)
        while pen > width and index > start:
            end = text.rfind(" ", start, index + 1) + 1 or index
            lines.append(text[start:end].rstrip())
            start, pen = end, text_width(text[end : index + 1], size, face)
    return [*lines, text[start:]]


def _faded(colour: Colour, alpha: float) -> tuple[int, int, int, int]:
    """Only a mark with an alpha above 0 is packed."""
    opacity = colour[3] if len(colour) == 4 else 255
    return colour[0], colour[1], colour[2], round(opacity * alpha if alpha < 1 else opacity)


class Mark:
    """Notices when one of its attributes gets a different value."""

    shaped_by: frozenset[str] = frozenset()

    def __init__(self, changes: set["Mark"]) -> None:
        vars(self).update(_changes=changes, packed=b"", quads=None)
        self.packed: bytes
        self.quads: list[bytes] | None
        self._changes: set[Mark]
        self.alpha = 1.0
        self.visible = True
        self.lift = 0.0

    def __setattr__(self, name: str, value: object) -> None:
        state = self.__dict__
        if state.get(name, UNSET) != value:
            state[name] = value
            if name in self.shaped_by:
                state["quads"] = None
            self._changes.add(self)

    def pack(self, sheet: GlyphSheet, density: float) -> None:
        state = self.__dict__
        state["packed"] = b""
        if self.visible and self.alpha > 0:
            if self.quads is None:
                state["quads"] = [*self._shape(sheet, density), b""]
            state["packed"] = self._placement(density).join(state["quads"])

    def _shape(self, sheet: GlyphSheet, density: float) -> list[bytes]:
        raise NotImplementedError

    def _placement(self, density: float) -> bytes:
        raise NotImplementedError


class Label(Mark):
    """One line of plain text. `y` is its middle."""

    shaped_by = frozenset({"text", "size", "face", "align", "max_width"})

    text: str
    x: float
    y: float
    size: float
    colour: Colour
    face: Face
    align: Align
    outline: bool
    max_width: float | None
    scale = 1.0
    angle = 0.0

    @property
    def shown(self) -> str:
        if self.max_width is None:
            return self.text
        return shortened(self.text, self.size, self.face, self.max_width)

    @property
    def width(self) -> float:
        return text_width(self.shown, self.size, self.face)

    def _shape(self, sheet: GlyphSheet, density: float) -> list[bytes]:
        pixels = min(max(round(self.size * density), 4), LARGEST_PIXELS)
        unit = max(1 / density, self.size / LARGEST_PIXELS)
        glyphs = [(character, sheet.glyph(character, self.face, pixels)) for character in self.shown]
        pen = -ALIGN_SHARE[self.align] * self.size * sum(glyph.advance for _, glyph in glyphs)
        baseline = -round(MIDDLE_OF_SIZE * pixels)
        quads = []
        for character, (step, left, bottom, width, height, column, row) in glyphs:
            if character != " ":
                start = round(pen / unit) if pixels >= SNAPPED_FROM_PIXELS else pen / unit
                box = (start + left, baseline + bottom, width, height)
                quads.append(QUAD.pack(*(edge * unit for edge in box), column, row, width, height))
            pen += step * self.size
        return quads

    def _placement(self, density: float) -> bytes:
        turn = math.radians(self.angle)
        return PLACEMENT.pack(
            round(self.x * density) / density,  # Text is sharp only on whole pixels.
            round((self.y + self.lift) * density) / density,
            self.scale * math.cos(turn),
            self.scale * math.sin(turn),
            *_faded(self.colour, self.alpha),
            *(_faded(theme.INK, self.alpha) if self.outline else CLEAR),
        )


class Plate(Mark):
    """A rounded panel. `sheen` darkens it towards the bottom; `angle` turns it about its middle."""

    shaped_by = frozenset({"width", "height", "radius", "border", "sheen"})

    left: float
    bottom: float
    width: float
    height: float
    colour: Colour
    radius: float
    border: float
    border_colour: Colour
    sheen: float
    angle = 0.0

    def _shape(self, sheet: GlyphSheet, density: float) -> list[bytes]:
        width, height = self.width, self.height
        radius = min(self.radius, width / 2, height / 2)
        return [QUAD.pack(-width / 2, -height / 2, width, height, radius, self.border, self.sheen, 0)]

    def _placement(self, density: float) -> bytes:
        turn = math.radians(self.angle)
        return PLACEMENT.pack(
            self.left + self.width / 2,
            self.bottom + self.lift + self.height / 2,
            math.cos(turn),
            math.sin(turn),
            *_faded(self.colour, self.alpha),
            *_faded(self.border_colour if self.border else self.colour, self.alpha),
        )
