"""Saucers, and the siren that tells of one."""

from components.astro import Foe, Saucer
from systems.astro.flight import saucer_pose
from systems.astro.saucers import ENTRY_TICKS, SAUCER_RADIUS, flying_saucers, leaves_at
from systems.astro.view.cosmos import SpaceView
from systems.astro.view.models import saucer_mesh
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.stage import Stage

_OVERHANG = 1.25  # Like a ship, it is drawn larger than it can be hit.
_LEAVING_TICKS = 15


class FlyingSaucers(SpaceView):
    reads = (Saucer,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._model = self.cosmos.model(saucer_mesh())
        self._siren = sound.Loop("astro/siren", 0)

    def update(self, seconds: float) -> None:
        scene, now, volume, pitch = self.scene, self.scene.now, 0.0, 1.0
        for saucer in flying_saucers(scene, self.tracker.chart, now):
            (place, _, weave), colour = saucer_pose(saucer, now), self.tracker.colour_of(saucer.badge)[:3]
            there = min((now - saucer.since) / ENTRY_TICKS, (leaves_at(saucer) - now) / _LEAVING_TICKS)
            radius = _OVERHANG * SAUCER_RADIUS[saucer.badge] * max(0.01, theme.ease_out(there))
            for at, size in self.lens.images(place, radius):
                self._model.place((at.real, at.imag, 0), 2 * weave, 0.3, 0, radius * size, colour)
                self.cosmos.sparks.emit((at.real, at.imag, -16), (*colour, 110), radius=2 * radius, seconds=0)
            volume, pitch = 0.35, 1.6 if saucer.badge is Foe.SMALL_SAUCER else 1.0
        self._siren.set(volume if seconds and scene.round.running(now) else 0, pitch)

    def close(self) -> None:
        self._siren.stop()
