"""The dojo's wall."""

import functools
from collections.abc import Sequence

import arcade
from arcade.gl import Geometry, Program, Texture2D
from PIL import Image

from resources.fruit import sheet
from systems.engine.scene import Scene
from systems.fruit.view.stamps import SMALL_DENSITY
from systems.view.stage import Stage
from systems.view.view import View

Light = Sequence[float]

LAMPLIGHT = (1.0, 1.0, 1.0)
LIGHT_HALF_LIFE_SECONDS = 0.12

VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec2 field;
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 1.1 - 0.05;  // It overhangs, so that it can shake.
    gl_Position = window.projection * window.view * vec4(vec2(uv.x, 1.0 - uv.y) * field, 0, 1);
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D wall;
uniform vec3 light;
in vec2 uv;
out vec4 pixel;
void main() { pixel = vec4(texture(wall, uv).rgb * light, 1); }"""


@functools.cache
def _shared(ctx: arcade.ArcadeContext) -> tuple[Program, Geometry]:
    program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
    return program, ctx.geometry(mode=ctx.TRIANGLE_STRIP)


@functools.cache
def _texture(ctx: arcade.ArcadeContext, reduction: int) -> Texture2D:
    """A copy for small windows stands in for mipmaps, which software rendering pays for at every pixel."""
    with Image.open(sheet.WALL) as whole:
        image = whole.reduce(reduction).convert("RGBA")
    return ctx.texture(image.size, data=image.tobytes(), wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)


class Wall(View):
    """Other views set its mood by its `light`, which costs less than a veil over the whole field."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._program, self._geometry = _shared(stage.ctx)
        self._bind()
        self.light: Light = LAMPLIGHT
        self._shown = list(LAMPLIGHT)

    def flash(self, light: Light) -> None:
        if not self.stage.preferences.reduced_motion:
            self._shown = list(light)

    def update(self, seconds: float) -> None:
        left = 0.5 ** (seconds / LIGHT_HALF_LIFE_SECONDS)
        self._shown = [goal + (now - goal) * left for now, goal in zip(self._shown, self.light, strict=True)]

    def draw(self) -> None:
        stage = self.stage
        stage.ctx.enable_only()
        self._bind()
        self._program["field"] = stage.width, stage.height
        self._program["light"] = self._shown
        self._geometry.render(self._program, vertices=4)

    def _bind(self) -> None:
        _texture(self.stage.ctx, 2 if self.stage.density <= SMALL_DENSITY else 1).use(0)
