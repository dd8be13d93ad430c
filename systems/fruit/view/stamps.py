"""Pictures from the sprite sheet, listed afresh each frame and drawn in one call.

Unlike a `SpriteList` this has no sprites to create and remove, mixes light with paint, and casts shadows.
"""

import functools
import struct
from collections.abc import Sequence

import arcade
from arcade.gl import BufferDescription, Program, Texture2D
from PIL import Image

from resources.fruit import sheet
from systems.view.stage import Stage

WHITE = (255, 255, 255)
CELL = struct.Struct("7f")
PLACEMENT = struct.Struct("9f")
SHADOW_OFFSET_PX = (13, -18)
SHADOW_BLUR_LEVEL = 3
SMALL_DENSITY = (
    0.75  # Up to this many pixels to a field unit, pictures are drawn from copies of half the size.
)

VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform sampler2D sheet;
uniform vec3 shadow;  // offset, and the mipmap level that blurs it; all 0 for the picture itself
in vec4 box;
in vec3 pivot;  // and pixels to a unit
in vec4 place;  // x, y, size, angle
in vec4 colour;
in float glow;
out vec2 uv;
flat out vec4 tint;
void main() {
    float margin = shadow.z * 2.5, scale = place.z / pivot.z;
    vec2 texel = box.xy - margin + vec2(gl_VertexID & 1, gl_VertexID >> 1) * (box.zw + 2.0 * margin);
    vec2 corner = (texel - pivot.xy) * vec2(scale, -scale), along = vec2(cos(place.w), sin(place.w));
    vec2 point = place.xy + shadow.xy + along * corner.x + vec2(-along.y, along.x) * corner.y;
    gl_Position = window.projection * window.view * vec4(point, 0, 1);
    uv = texel / vec2(textureSize(sheet, 0));
    tint = colour.a * (shadow.z > 0.0 ? vec4(0.02, 0, 0, 0.42) : vec4(colour.rgb / 255.0, 1.0 - glow));
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D sheet;
in vec2 uv;
flat in vec4 tint;
uniform float level;
out vec4 pixel;
void main() { pixel = textureLod(sheet, uv, level) * tint; }"""


@functools.cache
def _cells() -> dict[str, bytes]:
    return {name: CELL.pack(*cell) for name, cell in sheet.read_index().items()}


@functools.cache
def _shared(ctx: arcade.ArcadeContext) -> tuple[Program, Texture2D]:
    with Image.open(sheet.IMAGE) as image:
        texture = ctx.texture(image.size, data=image.convert("RGBa").tobytes())
    texture.build_mipmaps(max_level=SHADOW_BLUR_LEVEL)
    texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
    return ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER), texture


class Stamps:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._cells = _cells()
        self._program, self._texture = _shared(stage.ctx)
        self._packed: list[bytes] = []
        self._buffer = stage.ctx.buffer(reserve=CELL.size + PLACEMENT.size, usage="stream")
        names = ["box", "pivot", "place", "colour", "glow"]
        layout = BufferDescription(self._buffer, "4f 3f 4f 4f 1f", names, instanced=True)
        self._geometry = stage.ctx.geometry([layout], mode=stage.ctx.TRIANGLE_STRIP)
        # Drivers finish compiling a shader when it first draws: let that not be in mid-game.
        self.add("star", 100, 100, 10, alpha=0)
        self.draw()

    def add(
        self,
        picture: str,
        x: float,
        y: float,
        size: float,
        angle: float = 0,
        colour: Sequence[float] = WHITE,
        alpha: float = 1,
        glow: float = 0,
    ) -> None:
        """`size` is a fruit's radius, or half a flat picture's width. `glow` turns paint into light."""
        self._packed.append(self._cells[picture] + PLACEMENT.pack(x, y, size, angle, *colour, alpha, glow))

    def draw(self, *, shadows: bool = False) -> None:
        """Draws what was added since the last call."""
        if not self._packed:
            return
        ctx, count, data = self._stage.ctx, len(self._packed), b"".join(self._packed)
        self._packed.clear()
        self._buffer.orphan(len(data))
        self._buffer.write(data)
        self._texture.use(0)
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        for shadow in [(*SHADOW_OFFSET_PX, SHADOW_BLUR_LEVEL)] * shadows + [(0, 0, 0)]:
            self._program["shadow"] = shadow
            self._program["level"] = shadow[2] or float(self._stage.density <= SMALL_DENSITY)
            self._geometry.render(self._program, vertices=4, instances=count)
        ctx.blend_func = ctx.BLEND_DEFAULT
