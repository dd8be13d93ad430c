"""A texture of letters, each drawn at the size at which it is shown."""

import functools
from typing import NamedTuple

import arcade
from PIL import Image, ImageDraw, ImageFont

from systems.view import signs
from systems.view.shelves import Shelves
from systems.view.theme import Face

SHEET_PIXELS = 2048
GUTTER_PIXELS = 2
LARGEST_PIXELS = 220
OUTLINE_OF_SIZE = 0.075
FONT_FOLDER = ":system:fonts/ttf/Liberation/"
# Where Linux, Windows and macOS keep the scripts that the bundled fonts lack.
SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc"),
    *("msyh.ttc", "malgun.ttf", "seguiemj.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc"),
)
NO_CHARACTER = "\U0010ffff"


class Glyph(NamedTuple):
    """A letter's box, in pixels from the pen on the baseline, and its corner on the sheet."""

    advance: float
    left: int
    bottom: int
    width: int
    height: int
    column: int
    row: int


@functools.lru_cache(maxsize=64)
def _font(file: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def _system_fonts() -> list[str]:
    found = []
    for name in SYSTEM_FONTS:
        try:
            found.append(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return found


@functools.cache
def _bundled(face: Face) -> str:
    return str(arcade.resources.resolve(FONT_FOLDER + face.file))


def _covers(file: str, character: str) -> bool:
    font = _font(file, 16)
    return bytes(font.getmask(character)) != bytes(font.getmask(NO_CHARACTER))


@functools.lru_cache(maxsize=4096)
def _file_with(character: str, face: Face) -> str:
    own = _bundled(face)
    if character.isascii() or _covers(own, character):
        return own
    return next((file for file in _system_fonts() if _covers(file, character)), own)


@functools.lru_cache(maxsize=8192)
def advance(character: str, face: Face) -> float:
    """How far a letter moves the pen, as a share of the text's size: the same in every window."""
    if character in signs.SIGNS:
        return signs.ADVANCE + 1.6 * face.swell
    return _font(_file_with(character, face), 256).getlength(character) / 256 + 1.6 * face.swell


def _box(character: str, face: Face, pixels: int) -> tuple[float, float, float, float]:
    if character in signs.SIGNS:
        return 0, -pixels, pixels, 1
    return _font(_file_with(character, face), pixels).getbbox(character, anchor="ls")


def _paint(
    character: str, face: Face, pixels: int, stroke: float, size: tuple[int, int], pen: tuple[int, int]
) -> Image.Image:
    if character in signs.SIGNS:
        return signs.paint(character, pixels, stroke, size, pen)
    layer, font = Image.new("L", size), _font(_file_with(character, face), pixels)
    ImageDraw.Draw(layer).text(pen, character, 255, font, "ls", stroke_width=stroke)
    return layer


class GlyphSheet:
    """Red holds a letter and green its outline. A full sheet starts over and raises `edition`."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.texture = ctx.texture((SHEET_PIXELS, SHEET_PIXELS), components=2)
        self.edition = 0
        self._glyphs: dict[tuple[str, Face, int], Glyph] = {}
        self._shelves = Shelves(SHEET_PIXELS)

    def glyph(self, character: str, face: Face, pixels: int) -> Glyph:
        key = (character, face, pixels)
        if key not in self._glyphs:
            self._glyphs[key] = self._draw(*key)
        return self._glyphs[key]

    def _draw(self, character: str, face: Face, pixels: int) -> Glyph:
        swell = face.swell * pixels
        outline = swell + max(OUTLINE_OF_SIZE * pixels, 1.0)
        margin = int(outline) + GUTTER_PIXELS
        left, top, right, bottom = (int(edge) for edge in _box(character, face, pixels))
        size = (right - left + 2 * margin, bottom - top + 2 * margin)
        pen = (margin - left, margin - top)
        layers = [_paint(character, face, pixels, stroke, size, pen) for stroke in (swell, outline)]
        column, row = self._claim(*size)
        self.texture.write(Image.merge("LA", layers).tobytes(), viewport=(column, row, *size))
        return Glyph(advance(character, face), left - margin, -bottom - margin, *size, column, row)

    def _claim(self, width: int, height: int) -> tuple[int, int]:
        if not self._shelves.fits(width, height):
            self._shelves = Shelves(SHEET_PIXELS)
            self._glyphs.clear()
            self.edition += 1
        return self._shelves.claim(width, height)
