"""The dojo: its wall and its tune."""

import functools
import struct
from collections.abc import Sequence

import arcade
from arcade.gl import Texture2D
from PIL import Image

from components.round import Phase, Round
from resources.fruit import sheet
from systems.engine.scene import Scene
from systems.fruit.view.stamps import SMALL_DENSITY
from systems.view import sound
from systems.view.batch import Batch, Blend, Shader
from systems.view.stage import Stage
from systems.view.view import View

Light = Sequence[float]

LAMPLIGHT = (1.0, 1.0, 1.0)
LIGHT_HALF_LIFE_SECONDS = 0.12

WALL = Shader(
    """
    in vec2 field;
    out vec2 uv;
    void main() {
        uv = quad_corner() * 1.1 - 0.05;  // It overhangs, so that it can shake.
        gl_Position = on_field(vec2(uv.x, 1.0 - uv.y) * field);
    }""",
    """
    uniform sampler2D wall;
    uniform vec3 light;
    in vec2 uv;
    out vec4 pixel;
    void main() { pixel = vec4(texture(wall, uv).rgb * light, 1); }""",
    {"field": "2f"},
    blend=Blend.OPAQUE,
)


@functools.cache
def _texture(ctx: arcade.ArcadeContext, reduction: int) -> Texture2D:
    """A copy for small windows stands in for mipmaps, which software rendering pays for at every pixel."""
    with Image.open(sheet.WALL) as whole:
        image = whole.reduce(reduction).convert("RGBA")
    return ctx.texture(image.size, data=image.tobytes(), wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)


class Dojo(View):
    """The wall. Other views set its mood by its `light`, which costs less than a veil over the field."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._batch = Batch(WALL, self._picture())
        self._batch.load(struct.pack("2f", stage.width, stage.height))
        self.light: Light = LAMPLIGHT
        self._shown = list(LAMPLIGHT)

    def flash(self, light: Light) -> None:
        if not self.stage.preferences.reduced_motion:
            self._shown = list(light)

    def update(self, seconds: float) -> None:
        left = 0.5 ** (seconds / LIGHT_HALF_LIFE_SECONDS)
        self._shown = [goal + (now - goal) * left for now, goal in zip(self._shown, self.light, strict=True)]

    def draw(self) -> None:
        self._batch.texture = self._picture()
        self._batch.draw(light=tuple(self._shown))

    def _picture(self) -> Texture2D:
        return _texture(self.stage.ctx, 2 if self.stage.density <= SMALL_DENSITY else 1)


class Music(View):
    """Plays quietly throughout, and makes way for the fanfare."""

    reads = (Round,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("fruit")

    def update(self, seconds: float) -> None:
        sound.music("fruit/music", 0.25 if self.scene.round.phase is Phase.OVER else 1.0)
