"""Pictures on the field, listed afresh each frame and drawn together.

Unlike a `SpriteList` this has no sprites to create and remove, mixes light with paint, and casts shadows.
"""

import functools
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import arcade
from arcade.gl import Texture2D
from PIL import Image, ImageOps

from resources.user_files import size_of
from systems.view import own_files
from systems.view.batch import Batch, Shader
from systems.view.shelves import Shelves
from systems.view.stage import Stage

WHITE = (255, 255, 255)
BOX = struct.Struct("7f")
PLACEMENT = struct.Struct("9f")
SHADOW_OFFSET_PX = (13, -18)
SHADOW_LEVEL = 3
SHEET_PIXELS = 1024
SMALLEST_LEVEL = 4
GUTTER_PIXELS = 2**SMALLEST_LEVEL  # Neighbours on a sheet must not mix in its smallest copy.
STAND_IN_PIXELS = 48

SPRITE = Shader(
    """
    uniform sampler2D sheet;
    uniform vec3 shadow;  // offset, and how far its blur reaches; all 0 for the picture itself
    uniform vec3 detail;  // the first and last mipmap level to draw from, and the stage's density
    in vec4 box;
    in vec3 pivot;  // and pixels to a unit of scale
    in vec4 place;  // x, y, scale, angle
    in vec4 colour;
    in float glow;
    out vec2 uv;
    flat out vec4 tint;
    flat out float level;
    void main() {
        float scale = place.z / pivot.z;
        vec2 texel = box.xy - shadow.z + quad_corner() * (box.zw + 2.0 * shadow.z);
        vec2 corner = (texel - pivot.xy) * vec2(scale, -scale), along = vec2(cos(place.w), sin(place.w));
        gl_Position = on_field(place.xy + shadow.xy + along * corner.x + vec2(-along.y, along.x) * corner.y);
        uv = texel / vec2(textureSize(sheet, 0));
        tint = colour.a * (shadow.z > 0.0 ? vec4(0.02, 0, 0, 0.42) : vec4(colour.rgb / 255.0, 1.0 - glow));
        level = clamp(-log2(abs(scale) * detail.z + 1e-6) - 0.25, detail.x, detail.y);
    }""",
    """
    uniform sampler2D sheet;
    in vec2 uv;
    flat in vec4 tint;
    flat in float level;
    out vec4 pixel;
    void main() { pixel = textureLod(sheet, uv, level) * tint; }""",
    {"box": "4f", "pivot": "3f", "place": "4f", "colour": "4f", "glow": "1f"},
)


class Picture(NamedTuple):
    """A part of a texture that has premultiplied colours and mipmaps."""

    sheet: Texture2D
    box: bytes
    """As `BOX` packs them: left, top, width and height, the pivot, and pixels to a unit of scale."""


class _Library:
    """Reads each file once, onto shared sheets. One that is too large for them gets its own."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._pictures: dict[Path, Picture] = {}
        self.sheet, self._shelves = self._blank(SHEET_PIXELS, SHEET_PIXELS), Shelves(SHEET_PIXELS)

    def picture(self, path: Path) -> Picture:
        if path not in self._pictures:
            self._pictures[path] = self._store(self._read(path))
        return self._pictures[path]

    def _read(self, path: Path) -> Image.Image:
        try:
            size_of(path)
            with Image.open(path) as image:
                if max(image.size) > (most := self._ctx.info.MAX_TEXTURE_SIZE - 2 * GUTTER_PIXELS):
                    raise ValueError(f"a side is longer than {most} pixels")
                return ImageOps.exif_transpose(image).convert("RGBA").convert("RGBa")
        except Exception as error:  # Each of Pillow's decoders fails in its own way.
            own_files.report("picture", path, error, "save it as a PNG")
            squares = Image.frombytes("RGBa", (2, 2), bytes.fromhex("ff00ffff 200020ff 200020ff ff00ffff"))
            return squares.resize((STAND_IN_PIXELS, STAND_IN_PIXELS), Image.Resampling.NEAREST)

    def _store(self, image: Image.Image) -> Picture:
        width, height = (side + -side % GUTTER_PIXELS + 2 * GUTTER_PIXELS for side in image.size)
        if max(width, height) > SHEET_PIXELS:
            sheet, corner = self._blank(width, height), (0, 0)
        else:
            if not self._shelves.fits(width, height):
                self.sheet, self._shelves = self._blank(SHEET_PIXELS, SHEET_PIXELS), Shelves(SHEET_PIXELS)
            sheet, corner = self.sheet, self._shelves.claim(width, height)
        left, top = corner[0] + GUTTER_PIXELS, corner[1] + GUTTER_PIXELS
        sheet.write(image.tobytes(), viewport=(left, top, *image.size))
        sheet.build_mipmaps(max_level=SMALLEST_LEVEL)
        middle = left + image.width / 2, top + image.height / 2
        # A clear pixel all round smooths the edges of a turned picture.
        return Picture(sheet, BOX.pack(left - 1, top - 1, image.width + 2, image.height + 2, *middle, 1))

    def _blank(self, width: int, height: int) -> Texture2D:
        sheet = self._ctx.texture((width, height), data=bytes(4 * width * height))
        sheet.build_mipmaps(max_level=SMALLEST_LEVEL)
        sheet.filter = self._ctx.LINEAR_MIPMAP_LINEAR, self._ctx.LINEAR
        return sheet


_library = functools.cache(_Library)


class Sprites:
    """Draws pictures in the order in which they were added, with one call for those of one sheet."""

    def __init__(self, stage: Stage, sheet: Texture2D | None = None) -> None:
        """`sheet` is for one who adds parts of their own texture, and no files."""
        self._stage = stage
        self._batch = Batch(SPRITE, sheet or _library(stage.ctx).sheet)
        self._runs: list[tuple[Texture2D, list[bytes]]] = []

    def preload(self, *files: str | Path) -> None:
        """Reads pictures now, so that their first use does not hold up a frame."""
        for file in files:
            _library(self._stage.ctx).picture(own_files.locate(file))

    def add(
        self,
        picture: str | Path | Picture,
        x: float,
        y: float,
        angle: float = 0,
        scale: float = 1,
        tint: Sequence[float] = WHITE,
        alpha: float = 1,
        glow: float = 0,
    ) -> None:
        """Puts a picture's middle at a place, turned anticlockwise by `angle` radians.

        `tint` multiplies its colours, and `glow` turns paint into light.
        A file that cannot be read is logged once, and drawn as a magenta square.
        """
        if not isinstance(picture, Picture):
            picture = _library(self._stage.ctx).picture(own_files.locate(picture))
        if len(tint) == 4:
            tint, alpha = tint[:3], alpha * tint[3] / 255
        runs = self._runs
        if not runs or runs[-1][0] is not picture.sheet:
            runs.append((picture.sheet, []))
        runs[-1][1].append(picture.box + PLACEMENT.pack(x, y, scale, angle, *tint, alpha, glow))

    def draw(self, *, shadows: bool = False, level: int | None = None) -> None:
        """Draws what was added since the last call. `level` picks one mipmap for all, whatever the scale."""
        batch, density = self._batch, self._stage.density
        detail = (0, SMALLEST_LEVEL, density) if level is None else (level, level, density)
        for batch.texture, records in self._runs:
            batch.load(b"".join(records))
            if shadows:
                blur = (SHADOW_LEVEL, SHADOW_LEVEL, density)
                batch.draw(shadow=(*SHADOW_OFFSET_PX, 2.5 * SHADOW_LEVEL), detail=blur)
            batch.draw(shadow=(0, 0, 0), detail=detail)
        self._runs.clear()
