"""Glowing rounded boxes, any number in one draw call, and sharp at any window size."""

import functools
import struct
from collections.abc import Sequence

import arcade
from arcade.gl import BufferDescription, Program

from systems.view.stage import Stage

TUBE = struct.Struct("12f")

VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
in vec4 box;    // middle, half size
in vec4 look;   // corner radius, reach of the glow, fill, heat
in vec4 light;  // colour, brightness
out vec2 at;
flat out vec2 core;
flat out vec4 v_look, v_light;
void main() {
    at = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (box.zw + look.y);
    gl_Position = window.projection * window.view * vec4(box.xy + at, 0, 1);
    core = box.zw - look.x;
    v_look = look;
    v_light = vec4(light.rgb / 255.0, light.a);
}"""
FRAGMENT_SHADER = """#version 330
uniform float density;
in vec2 at;
flat in vec2 core;
flat in vec4 v_look, v_light;
out vec4 pixel;
void main() {
    vec2 beyond = abs(at) - core;
    float off = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - v_look.x;
    float inside = clamp(0.5 - off * density, 0.0, 1.0);
    float rim = inside * clamp(0.5 + (off + 2.0) * density, 0.0, 1.0);
    float glow = max(1.0 - abs(off) / v_look.y, 0.0);
    float level = clamp(inside * v_look.z + 0.5 * glow * glow * glow, rim, 1.0);
    float white = 0.2 * rim * min(-off, 1.0) + v_look.w * inside * min(off * off / 50.0, 1.0);
    pixel = vec4(mix(v_light.rgb * level, vec3(1), max(white, 0.0)), 0.9 * inside) * v_light.a;
}"""


@functools.cache
def _program(ctx: arcade.ArcadeContext) -> Program:
    return ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)


def tube(
    place: tuple[float, float],
    half_size: tuple[float, float],
    colour: Sequence[float],
    *,
    glow_px: float = 12,
    fill: float = 1,
    heat: float = 0,
    brightness: float = 1,
    radius_px: float = 99,
) -> bytes:
    """A box for `Neon.draw`, or with no size a mere glow. `fill` lights its inside, `heat` whitens that."""
    return TUBE.pack(*place, *half_size, min(radius_px, *half_size), glow_px, fill, heat, *colour, brightness)


class Neon:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._buffer = stage.ctx.buffer(reserve=TUBE.size, usage="stream")
        layout = BufferDescription(self._buffer, "4f 4f 4f", ["box", "look", "light"], instanced=True)
        self._geometry = stage.ctx.geometry([layout], mode=stage.ctx.TRIANGLE_STRIP)
        self.draw([tube((50, 50), (9, 9), (0, 0, 0), brightness=0)])  # Drivers compile at the first use.

    def draw(self, tubes: Sequence[bytes]) -> None:
        if not tubes:
            return
        ctx, data = self._stage.ctx, b"".join(tubes)
        self._buffer.orphan(len(data))
        self._buffer.write(data)
        _program(ctx)["density"] = self._stage.density
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        self._geometry.render(_program(ctx), vertices=4, instances=len(data) // TUBE.size)
        ctx.blend_func = ctx.BLEND_DEFAULT
