"""The dojo: its wall and its tune."""

import struct
from collections.abc import Sequence

from arcade.gl import Texture2D

from components.round import Phase, Round
from resources.fruit import sheet
from systems.engine.scene import Scene
from systems.fruit.view.stamps import SHEET, SMALL_DENSITY
from systems.view import sound
from systems.view.batch import Batch, Blend, Shader
from systems.view.stage import Stage
from systems.view.textures import TextureFile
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


def _wall(stage: Stage) -> TextureFile:
    """A copy for small windows stands in for mipmaps, which software rendering pays for at every pixel."""
    return TextureFile(sheet.WALL, 2 if stage.density <= SMALL_DENSITY else 1)


class Dojo(View):
    """The wall. Other views set its mood by its `light`, which costs less than a veil over the field."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._batch = Batch(WALL, self._picture())
        self._batch.load(struct.pack("2f", stage.width, stage.height))
        self.light: Light = LAMPLIGHT
        self._shown = list(LAMPLIGHT)

    @staticmethod
    def textures(stage: Stage) -> Sequence[TextureFile]:
        return _wall(stage), SHEET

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
        return _wall(self.stage).texture(self.stage.ctx)


class Music(View):
    """Plays quietly throughout, and makes way for the fanfare."""

    reads = (Round,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("fruit")

    def update(self, seconds: float) -> None:
        sound.music("fruit/music", 0.25 if self.scene.round.phase is Phase.OVER else 1.0)
