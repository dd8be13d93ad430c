"""Oil, mud and geysers: what spouts and what splashes."""

import math

from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.course import Danger, Hazard
from systems.race.handling import GEYSER_CYCLE_TICKS, GEYSER_SPOUT_TICKS, geyser_age
from systems.race.track import Track
from systems.race.view.circuit import Circuit, shared_model
from systems.race.view.director import Director
from systems.race.view.noises import heard
from systems.race.view.pack import Pack, Runner
from systems.race.view.palettes import LAVA
from systems.view import sound
from systems.view.space.camera import Camera
from systems.view.space.mesh import Mesh, circle, loft
from systems.view.space.model import Model
from systems.view.stage import Stage
from systems.view.view import View

SIGHT_M = 220
SPOUT_M = 11.0
RISE_TICKS, WARNING_TICKS = 7, 50
PUFFS_A_SECOND = 20
FIRE = (255, 226, 110)
SPLASHES = {Danger.OIL: (40, 30, 60, 220), Danger.MUD: (84, 54, 28, 230)}


def spout() -> Mesh:
    """One metre high, over a vent with a radius of one."""

    def jet(*rings: tuple[float, float], colour: tuple[int, ...]) -> Mesh:
        return loft([circle(radius, z, 7) for radius, z in rings], colour, caps=False).mottled(0.15)

    core = jet((0.45, 0), (0.3, 0.5), (0, 0.9), colour=(*FIRE, 255))
    return (core + jet((0.9, 0), (0.55, 0.35), (0.75, 0.8), (0, 1), colour=(*LAVA, 170))).glowing()


class Hazards(View):
    """A geyser bubbles before it spouts, on the clock by which the own car meets it."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director, circuit = stage.find(Pack), stage.find(Director), stage.find(Circuit)
        track: Track = scene.map
        self._sparks, self._model = circuit.sparks, shared_model(spout, translucent=True)
        self._geysers = {
            hazard: (*hazard.patch.middle, track.find(*hazard.patch.middle, node)[3])
            for hazard, node in zip(track.course.hazards, track.hazard_nodes, strict=True)
            if hazard.danger is Danger.GEYSER
        }
        self.spouting: dict[Hazard, float] = {}
        """Those in sight, each with the part of its full height that it has reached."""
        self._puffs_due = 0.0
        circuit.sources.append(self._seen_by)

    def update(self, seconds: float) -> None:
        puffs, self._puffs_due = divmod(self._puffs_due + seconds * PUFFS_A_SECOND, 1)
        camera, before, self.spouting = self._director.camera, self.spouting, {}
        raced = self.scene.now - min(self.scene.round.starts_at, self.scene.now + 60 * TICK_HZ)
        for hazard, place in self._geysers.items():
            if math.dist(camera.eye, place) > SIGHT_M:
                continue
            age = geyser_age(hazard, raced)
            if age < GEYSER_SPOUT_TICKS:
                self.spouting[hazard] = min(
                    1.0, (age + 1) / RISE_TICKS, (GEYSER_SPOUT_TICKS - age) / RISE_TICKS
                )
                volume, pan = heard(camera, place)
                if hazard not in before and age < RISE_TICKS:
                    sound.play("race/launch", min(1.0, 3 * volume), 0.5, pan)
            if puffs and not GEYSER_SPOUT_TICKS < age < GEYSER_CYCLE_TICKS - WARNING_TICKS:
                rise = (0.0, 0.0, 20.0 if hazard in self.spouting else 7.0)
                self._sparks.emit(
                    place,
                    FIRE,
                    fade_to=LAVA,
                    count=3,
                    velocity=rise,
                    scatter=3,
                    radius=0.5,
                    seconds=1,
                    gravity=18,
                )
        for runner in self._pack.runners.values() if puffs else ():
            for hazard in self.scene.map.hazards_at[runner.node]:
                self._splash(runner, hazard)

    def _splash(self, runner: Runner, hazard: Hazard) -> None:
        if hazard.danger in SPLASHES and runner.speed > 5 and hazard.patch.share(*runner.place[:2], 1) < 1:
            thrown = (runner.motion.vx * 0.8, runner.motion.vy * 0.8, 6.0)
            colour, at = SPLASHES[hazard.danger], runner.point(0, 0, 0.3)
            self._sparks.emit(
                at, colour, count=8, velocity=thrown, scatter=4, radius=0.4, gravity=20, smoke=True
            )
            if runner is self._pack.followed:
                sound.play("race/land", 0.4, 0.6)

    def _seen_by(self, camera: Camera) -> list[Model]:
        self._model.clear()
        for hazard, share in self.spouting.items():
            _, length_m, width_m, turn = hazard.patch
            height_m = SPOUT_M * share * (1 + 0.08 * math.sin(self.scene.now * 0.7))
            self._model.place(self._geysers[hazard], turn, scale=(length_m, width_m, height_m))
        return [self._model]
