"""The dojo's wall."""

import functools
from collections.abc import Sequence

import arcade
from arcade.gl import Geometry, Program, Texture2D
from PIL import Image

from resources.fruit import sheet
from systems.scene import Scene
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
uniform float level;
in vec2 uv;
out vec4 pixel;
void main() { pixel = vec4(textureLod(wall, uv, level).rgb * light, 1); }"""


@functools.cache
def _shared(ctx: arcade.ArcadeContext) -> tuple[Program, Geometry, Texture2D]:
    with Image.open(sheet.WALL) as image:
        texture = ctx.texture(image.size, data=image.convert("RGBA").tobytes())
    texture.build_mipmaps(max_level=1)
    texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
    texture.wrap_x = texture.wrap_y = ctx.CLAMP_TO_EDGE
    program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
    return program, ctx.geometry(mode=ctx.TRIANGLE_STRIP), texture


class Wall(View):
    """Other views set its mood by its `light`, which costs less than a veil over the whole field."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._program, self._geometry, self._texture = _shared(stage.ctx)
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
        self._texture.use(0)
        self._program["field"] = stage.width, stage.height
        self._program["light"] = self._shown
        self._program["level"] = float(stage.density * stage.width <= self._texture.width / 2)
        self._geometry.render(self._program, vertices=4)
