"""Rocks and shots."""

import cmath
import random

from components.astro import PIECES, Field, Rock, Shot, Size, Split
from net.limits import TICK_HZ
from systems.astro.chart import FOES
from systems.astro.field_spawner import WARNING_TICKS
from systems.astro.flight import place_of, velocity_of
from systems.astro.rocks import ROCK_RADIUS
from systems.astro.view.cosmos import SpaceView
from systems.astro.view.models import ROCK_SHAPES, bolt_mesh, rock_mesh
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.stage import Stage

_STONES = ((194, 176, 158), (165, 167, 183), (205, 160, 128), (174, 160, 165))
_HOLOGRAM = (110, 210, 255)
_TUMBLE_RADIANS_A_SECOND = {Size.LARGE: 0.45, Size.MEDIUM: 0.9, Size.SMALL: 1.7}


def stone_of(rock: Rock) -> theme.Colour:
    """Pieces are of the same stone as their parent."""
    return _STONES[(rock.seed + rock.number // PIECES) % len(_STONES)]


class TumblingRocks(SpaceView):
    """A field that is not yet due shows as holograms, so that ships can get clear."""

    reads = (Field, Split)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._rough, self._fine = (
            [self.cosmos.model(rock_mesh(shape, detail), closed=True) for shape in range(ROCK_SHAPES)]
            for detail in (0, 1)
        )
        self._ghost = self.cosmos.model(rock_mesh(1, 1).glowing(0.4), closed=True, translucent=True)

    def update(self, seconds: float) -> None:
        now = self.scene.now
        for rock in self.tracker.chart.rocks(now):
            radius, quirk = ROCK_RADIUS[rock.size], (rock.seed + 37 * rock.number) % 100 / 50 - 1
            turned = now / TICK_HZ * _TUMBLE_RADIANS_A_SECOND[rock.size] % 1000
            angles = turned * quirk, turned * 0.6 + rock.number, turned * (abs(quirk) - 0.9)
            model = (self._rough if rock.size is Size.SMALL else self._fine)[
                rock.number // PIECES % ROCK_SHAPES
            ]
            tint = stone_of(rock)
            if rock.size is Size.LARGE and now < rock.since:
                formed = max(0.01, 1 - (rock.since - now) / WARNING_TICKS)
                model, tint = self._ghost, (*_HOLOGRAM, round(40 + 130 * formed))
                radius = max(1, round(radius * theme.ease_out(2.5 * formed)))
            for at, size in self.lens.images(place_of(rock, now), 1.3 * radius):
                model.place((at.real, at.imag, 0), *angles, radius * size, tint)


class Bolts(SpaceView):
    reads = (Shot,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._bolt = self.cosmos.model(bolt_mesh(), closed=True)

    def update(self, seconds: float) -> None:
        sparks = self.cosmos.sparks
        for _, shot in self.scene.arrivals(Shot):
            muzzle, own = self.lens.nearest(complex(shot.x, shot.y)), self.tracker.own
            sparks.emit(
                (muzzle.real, muzzle.imag, 4), self.tracker.colour_of(shot.by), radius=20, seconds=0.1
            )
            volume = 0.8 if own and own.ship.badge == shot.by else 0.4
            self.play(
                "saucer-shot" if shot.by in FOES else "shot", muzzle, volume, random.uniform(0.92, 1.08)
            )
        for _, shot in self.scene.every(Shot):
            if not self.tracker.chart.is_live(shot, self.scene.now):
                continue
            colour, heading = self.tracker.colour_of(shot.by), cmath.phase(velocity_of(shot))
            core = [(255 + channel) // 2 for channel in colour]
            for at, size in self.lens.images(place_of(shot, max(self.scene.now, shot.since)), 20):
                self._bolt.place((at.real, at.imag, 0), heading, scale=size, tint=core)
                sparks.emit((at.real, at.imag, 4), (*colour[:3], 190), radius=15 * size, seconds=0)
