"""The dojo: its wall and its tune."""

import struct
from collections.abc import Sequence

from arcade.gl import Texture2D

from components.players import Player, Tally
from components.round import Phase, Round
from resources.fruit import sheet
from systems.engine.looks import worn
from systems.engine.scene import Scene
from systems.fruit.unlocks import DOJO, LOOKS
from systems.fruit.view.stamps import SHEET, SMALL_DENSITY
from systems.view import sound, theme
from systems.view.batch import Batch, Blend, Shader
from systems.view.stage import Stage
from systems.view.textures import TextureFile
from systems.view.view import Hud, View

Light = Sequence[float]

USUAL_DOJO = LOOKS[DOJO][0]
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


def wall_file(dojo: str, reduction: int) -> TextureFile:
    return TextureFile(sheet.WALL if dojo == USUAL_DOJO else sheet.wall_path(dojo), reduction)


def _wall(stage: Stage, dojo: str = USUAL_DOJO) -> TextureFile:
    """A copy for small windows stands in for mipmaps, which software rendering pays for at every pixel."""
    return wall_file(dojo, 2 if stage.density <= SMALL_DENSITY else 1)


class Dojo(View):
    """The wall. Other views set its mood by its `light`, which costs less than a veil over the field.

    Everyone sees the same one. The players who have chosen a dojo take turns, from win to win.
    """

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.name, self.master = USUAL_DOJO, ""
        self._settled = False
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
        if not self._settled:
            self._choose()
        left = 0.5 ** (seconds / LIGHT_HALF_LIFE_SECONDS)
        self._shown = [goal + (now - goal) * left for now, goal in zip(self._shown, self.light, strict=True)]

    def draw(self) -> None:
        self._batch.texture = self._picture()
        self._batch.draw(light=tuple(self._shown))

    def _picture(self) -> Texture2D:
        return _wall(self.stage, self.name).texture(self.stage.ctx)

    def _choose(self) -> None:
        """It stays once play is on, since a new picture takes some frames to load."""
        scene, self._settled = self.scene, self.scene.round.phase >= Phase.PLAYING
        masters = [seat for seat in sorted(scene.players) if worn(scene, seat, DOJO) != USUAL_DOJO]
        self.name, self.master = USUAL_DOJO, ""
        if masters:
            seat = masters[sum(scene.of(seat, Tally).wins for seat in scene.players) % len(masters)]
            self.name, self.master = worn(scene, seat, DOJO), scene.of(seat, Player).name


class DojoSign(Hud):
    """Says whose dojo it is, before the round."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._dojo = stage.find(Dojo)
        self._words = self.labels.add("", stage.width - 24, 30, 24, theme.GOLD, theme.DISPLAY, "right", True)

    def update(self, seconds: float) -> None:
        dojo, scene = self._dojo, self.scene
        shown = dojo.master and len(scene.players) > 1 and scene.round.phase < Phase.PLAYING
        self._words.text = f"{dojo.master}'s {dojo.name} dojo" if shown else ""


class Music(View):
    """Plays quietly throughout, and makes way for the fanfare."""

    reads = (Round,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("fruit")

    def update(self, seconds: float) -> None:
        sound.music("fruit/music", 0.25 if self.scene.round.phase is Phase.OVER else 1.0)
