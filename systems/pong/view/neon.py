"""Glowing rounded boxes, any number in one draw call, and sharp at any window size."""

import struct
from collections.abc import Sequence

from components.pong import Power
from systems.view.batch import Shader

POWER_COLOURS = {
    Power.WIDE: (90, 235, 255),
    Power.MULTI: (245, 245, 255),
    Power.FAST: (255, 225, 60),
    Power.STICKY: (140, 255, 90),
}
TUBE = struct.Struct("12f")

NEON = Shader(
    """
    in vec4 box;    // middle, half size
    in vec4 look;   // corner radius, reach of the glow, fill, heat
    in vec4 light;  // colour, brightness
    out vec2 at;
    flat out vec2 core;
    flat out vec4 v_look, v_light;
    void main() {
        at = (quad_corner() * 2.0 - 1.0) * (box.zw + look.y);
        gl_Position = on_field(box.xy + at);
        core = box.zw - look.x;
        v_look = look;
        v_light = vec4(light.rgb / 255.0, light.a);
    }""",
    """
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
    }""",
    {"box": "4f", "look": "4f", "light": "4f"},
)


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
    """A record for `NEON`, or with no size a mere glow. `fill` lights its inside, `heat` whitens that."""
    return TUBE.pack(*place, *half_size, min(radius_px, *half_size), glow_px, fill, heat, *colour, brightness)
