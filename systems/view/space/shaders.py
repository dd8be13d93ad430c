"""The renderer's programs. Light is worked out for each corner, which keeps software rendering quick."""

from functools import cache

from arcade.gl import Context, Program

_SOLID = (
    """
    uniform mat4 camera;
    uniform vec3 eye, sun, sunlight, ambient, bounce;
    in vec3 corner, normal, place, angles, size;
    in vec4 colour, tint;
    in vec2 finish;
    flat out vec4 lit;
    out float depth;

    void main() {
        vec3 c = cos(angles), s = sin(angles);
        mat3 turn = mat3(c.x, s.x, 0, -s.x, c.x, 0, 0, 0, 1)
                  * mat3(c.y, 0, s.y, 0, 1, 0, -s.y, 0, c.y)
                  * mat3(1, 0, 0, 0, c.z, s.z, 0, -s.z, c.z);
        vec3 world = place + turn * (corner * size);
        vec3 facing = normalize(turn * (normal / size));
        facing *= sign(dot(facing, eye - world));
        vec3 light = mix(bounce, ambient, facing.z * 0.5 + 0.5) + sunlight * max(dot(facing, sun), 0.0);
        vec3 paint = colour.rgb * mix(vec3(1), tint.rgb / 255.0, finish.y);
        lit = vec4(paint * mix(light, vec3(1), finish.x), colour.a * tint.a / 255.0);
        gl_Position = camera * vec4(world, 1);
        depth = gl_Position.w;
    }""",
    """
    uniform vec3 fog;
    uniform vec2 fog_ramp;
    flat in vec4 lit;
    in float depth;
    out vec4 pixel;

    void main() {
        pixel = vec4(mix(lit.rgb, fog, clamp(depth * fog_ramp.x + fog_ramp.y, 0.0, 1.0)), lit.a);
    }""",
)

_RAYS = """
    uniform vec3 right, top, ahead;
    out vec3 ray;

    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
        ray = ahead + right * corner.x + top * corner.y;
        gl_Position = vec4(corner, 1, 1);
    }"""

_GRADIENT = """
    uniform vec3 zenith, horizon, sun, sunlight;
    in vec3 ray;
    out vec4 pixel;

    void main() {
        vec3 towards = normalize(ray);
        float low = 1.0 - max(towards.z, 0.0);
        float away = 1.0 - dot(towards, sun);
        low *= low;
        pixel = vec4(mix(zenith, horizon, low * low) + sunlight * 0.0005 / (away + 0.0001), 1);
    }"""

_PICTURE = """
    uniform sampler2D picture;
    in vec3 ray;
    out vec4 pixel;

    void main() {
        pixel = vec4(textureLod(picture, 0.5 + ray.xy / (3.0 * (length(ray) - ray.z)), 0.0).rgb, 1);
    }"""

_STARS = (
    """
    uniform mat4 camera;
    uniform float pixel_size;
    in vec4 star;
    in vec3 colour;
    flat out vec3 glow;

    void main() {
        gl_Position = (camera * vec4(star.xyz, 0)).xyww;
        gl_Position.z *= 0.999999;
        gl_PointSize = max(star.w * pixel_size, 2.0);
        glow = colour * star.w * pixel_size / gl_PointSize;
    }""",
    """
    flat in vec3 glow;
    out vec4 pixel;

    void main() {
        float cover = max(1.0 - length(gl_PointCoord * 2.0 - 1.0), 0.0);
        pixel = vec4(glow * cover * (1.0 + cover), 0);
    }""",
)

_SOURCES = {
    "solid": _SOLID,
    "gradient": (_RAYS, _GRADIENT),
    "picture": (_RAYS, _PICTURE),
    "stars": _STARS,
}


@cache
def program(context: Context, name: str) -> Program:
    """Compiled once for each window."""
    vertex, fragment = (f"#version 330\n{source}" for source in _SOURCES[name])
    return context.program(vertex_shader=vertex, fragment_shader=fragment)
