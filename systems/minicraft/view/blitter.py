"""Unfiltered rectangles of one texture. They are plain bytes, so a tile's are packed once and kept."""

import functools
import struct
from collections.abc import Sequence

import arcade
from arcade.gl import Texture2D
from PIL import Image

from resources.minicraft import sheet
from systems.minicraft.view.board import TEXEL_PX
from systems.view.batch import Batch, Blend, Shader
from systems.view.stage import Stage

QUAD = struct.Struct("9f4B")
"""Left, bottom, width and height on the field; a `sheet.Slot`; a tint."""
WHITE = (255, 255, 255, 255)
FRAMES_A_SECOND = 4

TEXELS = Shader(
    """
    uniform float frame;
    in vec4 box, slot, colour;
    in float stride;
    out vec2 texel;
    flat out vec4 tint;
    void main() {
        vec2 share = quad_corner();
        gl_Position = on_field(box.xy + share * box.zw);
        vec2 within = mix(vec2(0.01), slot.zw - 0.01, vec2(share.x, 1 - share.y));
        texel = slot.xy + vec2(stride * frame, 0) + within;
        tint = colour;
    }""",
    """
    uniform sampler2D sheet;
    in vec2 texel;
    flat in vec4 tint;
    out vec4 pixel;
    void main() { pixel = texelFetch(sheet, ivec2(texel), 0) * tint; }""",
    {"box": "4f", "slot": "4f", "stride": "1f", "colour": "4f1"},
    blend=Blend.ALPHA,
)

slots = functools.cache(sheet.read_index)


def picture(
    name: str, left: float, bottom: float, tint: Sequence[int] = WHITE, rows: int = 0, scale: float = TEXEL_PX
) -> bytes:
    """All of a picture, or so many `rows` from its top."""
    column, row, width, height, stride = slots()[name]
    height = rows or height
    return QUAD.pack(left, bottom, width * scale, height * scale, column, row, width, height, stride, *tint)


def centred(name: str, x: float, y: float, tint: Sequence[int] = WHITE) -> bytes:
    slot = slots()[name]
    return picture(name, x - slot.width // 2 * TEXEL_PX, y - slot.height // 2 * TEXEL_PX, tint)


def patch(left: float, bottom: float, width: float, height: float, tint: Sequence[int]) -> bytes:
    return QUAD.pack(left, bottom, width, height, *slots()["white"], *tint)


@functools.cache
def _sheet(ctx: arcade.ArcadeContext) -> Texture2D:
    with Image.open(sheet.IMAGE) as image:
        return ctx.texture(image.size, data=image.tobytes())


class Blitter:
    """Draws quads in their order, in one call."""

    def __init__(self, stage: Stage, texture: Texture2D | None = None) -> None:
        self._batch = Batch(TEXELS, texture or _sheet(stage.ctx))

    def draw(self, quads: bytes, seconds: float = 0) -> None:
        self._batch.load(quads)
        self._batch.draw(frame=int(seconds * FRAMES_A_SECOND) % sheet.FRAMES)
