"""Unfiltered rectangles of one texture. They are plain bytes, so a tile's are packed once and kept."""

import functools
import struct
from collections.abc import Sequence

import arcade
from arcade.gl import BufferDescription, Program, Texture2D
from PIL import Image

from resources.minicraft import sheet
from systems.minicraft.view.board import TEXEL_PX
from systems.view.stage import Stage

QUAD = struct.Struct("9f4B")
"""Left, bottom, width and height on the field; a `sheet.Slot`; a tint."""
WHITE = (255, 255, 255, 255)
FRAMES_A_SECOND = 4

VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform float frame;
in vec4 box, slot, colour;
in float stride;
out vec2 texel;
flat out vec4 tint;
void main() {
    vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = window.projection * window.view * vec4(box.xy + share * box.zw, 0, 1);
    texel = slot.xy + vec2(stride * frame, 0) + mix(vec2(0.01), slot.zw - 0.01, vec2(share.x, 1 - share.y));
    tint = colour;
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D sheet;
in vec2 texel;
flat in vec4 tint;
out vec4 pixel;
void main() { pixel = texelFetch(sheet, ivec2(texel), 0) * tint; }"""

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
def _shared(ctx: arcade.ArcadeContext) -> tuple[Program, Texture2D]:
    with Image.open(sheet.IMAGE) as image:
        texture = ctx.texture(image.size, data=image.tobytes())
    return ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER), texture


class Blitter:
    """Draws quads in their order, in one call."""

    def __init__(self, stage: Stage, texture: Texture2D | None = None) -> None:
        self._ctx = ctx = stage.ctx
        self._program, own_sheet = _shared(ctx)
        self._texture = texture or own_sheet
        self._buffer = ctx.buffer(reserve=QUAD.size, usage="stream")
        layout = BufferDescription(
            self._buffer, "4f 4f 1f 4f1", ["box", "slot", "stride", "colour"], instanced=True
        )
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def draw(self, quads: bytes, seconds: float = 0) -> None:
        if quads:
            self._buffer.orphan(len(quads))
            self._buffer.write(quads)
            self._texture.use(0)
            self._program["frame"] = int(seconds * FRAMES_A_SECOND) % sheet.FRAMES
            self._ctx.enable(self._ctx.BLEND)
            self._geometry.render(self._program, vertices=4, instances=len(quads) // QUAD.size)
