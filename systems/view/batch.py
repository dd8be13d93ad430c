"""Many shapes in one draw call: what labels, sprites, particles and the games' own shaders draw through."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import arcade
import numpy as np
from arcade.gl import BufferDescription, Program, Texture2D

VERSION = "#version 330\n"
VERTEX_PRELUDE = """
uniform WindowBlock { mat4 projection; mat4 view; } window;
vec4 on_field(vec2 point) { return window.projection * window.view * vec4(point, 0, 1); }
vec2 quad_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }
"""
QUAD_INDICES = (0, 1, 2, 2, 1, 3)


class Record(Enum):
    """What one record of a batch's data stands for."""

    QUAD = auto()
    CORNER = auto()
    """Four in a row make a quad. For thousands of them, since software rendering pays for each instance."""
    STRIP_VERTEX = auto()


class Blend(Enum):
    """How a fragment shader's pixel meets what is behind it."""

    OPAQUE = auto()
    ALPHA = auto()
    PREMULTIPLIED = auto()
    """The colour is added, and alpha says how much is covered: one batch can mix light with paint."""


@dataclass(frozen=True, eq=False)
class Shader:
    """GLSL 3.30 without its version line. The vertex shader may call what `VERTEX_PRELUDE` defines."""

    vertex: str
    fragment: str
    attributes: Mapping[str, str]
    """A record's fields in order, with their formats in arcade's notation."""
    record: Record = Record.QUAD
    blend: Blend = Blend.PREMULTIPLIED


@functools.cache
def _compiled(ctx: arcade.ArcadeContext, shader: Shader) -> tuple[Program, dict[str, Any]]:
    """The program, and the values that its uniforms hold."""
    vertex, fragment = VERSION + VERTEX_PRELUDE + shader.vertex, VERSION + shader.fragment
    return ctx.program(vertex_shader=vertex, fragment_shader=fragment), {}


class Batch:
    """Packed records on the graphics card. A batch of corners has room for `most_quads`; others grow."""

    def __init__(self, shader: Shader, texture: Texture2D | None = None, most_quads: int = 1) -> None:
        self._ctx = ctx = arcade.get_window().ctx
        self._shader, self.texture = shader, texture
        self._program, self._uniforms = _compiled(ctx, shader)
        self._buffer = ctx.buffer(reserve=4, usage="stream")
        formats, names = " ".join(shader.attributes.values()), list(shader.attributes)
        self._record_bytes = sum(map(_format_bytes, shader.attributes.values()))
        self._count = 0
        self.load(bytes(4 * most_quads * self._record_bytes))
        layout = BufferDescription(self._buffer, formats, names, instanced=shader.record is Record.QUAD)
        if shader.record is Record.CORNER:
            indices = (4 * np.arange(most_quads)[:, None] + QUAD_INDICES).astype(np.uint32)
            self._geometry = ctx.geometry([layout], ctx.buffer(data=indices.tobytes()), ctx.TRIANGLES)
        else:
            self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)
        # Drivers finish compiling a shader when it first draws: let that not be in mid-game.
        self.draw(count=4)
        self._count = 0

    def load(self, records: bytes) -> None:
        """Replaces all that it holds."""
        self._count = len(records) // self._record_bytes
        if records:
            self._buffer.orphan(len(records))
            self._buffer.write(records)

    def overwrite(self, first: int, records: bytes) -> None:
        self._buffer.write(records, first * self._record_bytes)

    def draw(self, first: int = 0, count: int | None = None, **uniforms: Any) -> None:
        """Draws what was loaded, or a run of corners or vertices. Uniforms are numbers or tuples."""
        count = self._count if count is None else count
        if not count:
            return
        ctx, shader, program = self._ctx, self._shader, self._program
        for name, value in uniforms.items():
            if self._uniforms.get(name) != value:
                program[name] = self._uniforms[name] = value
        if self.texture:
            self.texture.use(0)
        if shader.blend is Blend.OPAQUE:
            ctx.enable_only()
        else:
            ctx.enable(ctx.BLEND)  # Sprite lists and arcade's shapes turn it off behind them.
        if shader.blend is Blend.PREMULTIPLIED:
            ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        if shader.record is Record.QUAD:
            self._geometry.render(program, vertices=4, instances=count)
        elif shader.record is Record.CORNER:
            self._geometry.render(program, first=first // 4 * 6, vertices=count // 4 * 6)
        else:
            self._geometry.render(program, first=first, vertices=count)
        if shader.blend is Blend.PREMULTIPLIED:
            ctx.blend_func = ctx.BLEND_DEFAULT


def _format_bytes(notation: str) -> int:
    """`4f` is four floats, and `4f1` four bytes."""
    return int(notation[0]) * int(notation[2:] or 4)
