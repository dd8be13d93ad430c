"""The space that the other views put their models into."""

from functools import cache
from itertools import product

import resources
from systems.astro.flight import HEIGHT, WIDTH
from systems.astro.view.lens import Lens
from systems.astro.view.models import dust_mesh, planet_mesh
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view import sound
from systems.view.space.mesh import Mesh
from systems.view.space.model import Model
from systems.view.space.renderer import Light, Renderer
from systems.view.space.sky import Starfield
from systems.view.space.sparks import Sparks
from systems.view.stage import Stage
from systems.view.view import View

STARLIGHT = Light(sun=(-0.62, 0.5, 0.6), sunlight=(235, 218, 192), ambient=(70, 78, 108), bounce=(48, 34, 66))
_FAINTEST = 0.24  # Eight ships' distant shots would take every voice.
_PLANET_OFFSET, _PLANET_RADIUS = (2750, -1250, -6000), 560


@cache
def starry_renderer() -> Renderer:
    return Renderer(Starfield(resources.path("astro", "images", "nebula.jpg"), stars=2800), STARLIGHT)


class Cosmos(View):
    """Draws the whole 3D scene at once. Each frame it empties the models, and later views place them anew."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._lens = stage.find(Lens)
        self._renderer = starry_renderer()
        self._seconds = 0.0
        self.sparks = Sparks()
        self.models: list[Model] = []
        self._dust, self._planet = self.model(dust_mesh()), self.model(planet_mesh(_PLANET_OFFSET))
        sound.preload("astro")
        sound.music("astro/music", 0.8)

    def model(self, mesh: Mesh, *, closed: bool = False, translucent: bool = False) -> Model:
        self.models.append(Model(mesh, closed=closed, translucent=translucent))
        return self.models[-1]

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        for model in self.models:
            model.clear()
        focus, (x, y, z) = self._lens.focus, self._lens.camera.eye
        if self._lens.mount.follows:
            left, bottom = WIDTH * round(focus.real / WIDTH), HEIGHT * round(focus.imag / HEIGHT)
            for corner in product((left - WIDTH, left), (bottom - HEIGHT, bottom), (0,)):
                self._dust.place(corner)
        far_off = x + _PLANET_OFFSET[0], y + _PLANET_OFFSET[1], z + _PLANET_OFFSET[2]
        if self._lens.camera.sees(far_off, 2 * _PLANET_RADIUS):
            self._planet.place(far_off, scale=_PLANET_RADIUS)

    def draw(self) -> None:
        self.sparks.advance(self._seconds)
        self._seconds = 0.0
        self._renderer.draw(self._lens.camera, self.models, self.sparks)


class SpaceView(View):
    """A view that puts things into the cosmos."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.lens, self.cosmos, self.tracker = stage.find(Lens), stage.find(Cosmos), stage.find(Tracker)

    def play(self, name: str, place: complex, volume: float = 1.0, pitch: float = 1.0) -> None:
        loudness, pan = self.lens.hearing(place)
        if volume * loudness > _FAINTEST:
            sound.play(f"astro/{name}", volume * loudness, pitch, pan)
