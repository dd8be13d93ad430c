"""Engines, tyres and bangs, each as loud as it is near, and on the side where it is."""

import math

from components.race import Noise
from systems.engine.scene import Scene
from systems.race.view.director import Director
from systems.race.view.pack import Bangs, Pack, Runner, eased
from systems.view import sound
from systems.view.space.camera import Camera
from systems.view.space.mesh import Point
from systems.view.stage import Stage
from systems.view.view import View

FULL_VOLUME_M = 9.0
GEAR_TOP_SPEEDS = (13, 23, 33, 43, 66)
IDLE_REVS = 0.12
RIVAL_ENGINES = 2
SOUND_SPEED = 340
ENGINE_PITCHES = (1.0, 1.2, 1.35, 0.72)
"""In the order of the garage."""


def heard(camera: Camera, place: Point) -> tuple[float, float]:
    """The volume and the pan of a sound at that place."""
    offset = [at - eye for at, eye in zip(place, camera.eye, strict=True)]
    distance = max(math.hypot(*offset), FULL_VOLUME_M)
    sideways = sum(a * b for a, b in zip(offset, camera.axes[0], strict=True))
    return (FULL_VOLUME_M / distance) ** 1.3, sideways / distance


def revs(speed: float, throttle: float, *, free: bool) -> float:
    """From 0 to about 1. They climb through each gear, and race when the wheels are `free` of the road."""
    if free:
        return IDLE_REVS + 0.85 * max(throttle, 0)
    top = next((top for top in GEAR_TOP_SPEEDS if speed < top), GEAR_TOP_SPEEDS[-1])
    return max(IDLE_REVS, speed / top)


class _Engine:
    def __init__(self) -> None:
        self.loop = sound.Loop("race/engine", 0)
        self._revs = IDLE_REVS

    def sing(
        self, runner: Runner, wanted: float, volume: float, pan: float, doppler: float, seconds: float
    ) -> None:
        self._revs = eased(self._revs, wanted, 10, seconds)
        pitch = (0.6 + 1.5 * self._revs) * ENGINE_PITCHES[runner.model % len(ENGINE_PITCHES)] * doppler
        self.loop.set(volume * (0.22 + 0.16 * abs(runner.motion.pedal)), round(pitch, 2), pan)


class Noises(View):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("race")
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        self._bangs = stage.find(Bangs)
        self._engines = [_Engine() for _ in range(1 + RIVAL_ENGINES)]
        self._tyres, self._gravel = sound.Loop("race/tyres", 0), sound.Loop("race/gravel", 0)
        self._boost_ticks, self._airborne = 0, False

    def update(self, seconds: float) -> None:
        camera, own = self._director.camera, self._pack.followed
        for bang in self._bangs.fresh:
            on_own = own is not None and bang.car == own.seat
            volume, pan = (1.0, 0.0) if on_own else heard(camera, (bang.x, bang.y, bang.z))
            if bang.noise in (Noise.WALL, Noise.CRASH):
                volume *= min(1.0, 0.25 + bang.force / 20)
            if volume > 0.03:
                sound.play(f"race/{bang.noise.name.lower()}", volume, self.scene.rng.uniform(0.94, 1.06), pan)
        near = sorted(
            self._pack.runners.values(), key=lambda r: (r is not own, math.dist(r.place, camera.eye))
        )
        for index, engine in enumerate(self._engines):
            if own and seconds and index < len(near):
                self._rev(engine, near[index], own, seconds)
            else:
                engine.loop.set(0)
        moving = min(own.speed / 25, 1) if own and seconds else 0
        self._tyres.set(0.35 * moving * bool(own and own.skidding and not own.rough))
        self._gravel.set(0.5 * moving * bool(own and own.rough))
        if own:
            if own.motion.boost_ticks > self._boost_ticks + 10:
                sound.play("race/boost", 0.7)
            if self._airborne and not own.airborne:
                sound.play("race/land", 0.6)
            self._boost_ticks, self._airborne = own.motion.boost_ticks, own.airborne

    def close(self) -> None:
        for loop in (self._tyres, self._gravel, *(engine.loop for engine in self._engines)):
            loop.stop()

    def _rev(self, engine: _Engine, runner: Runner, own: Runner, seconds: float) -> None:
        on_grid = self.scene.now < self.scene.round.starts_at
        throttle = self.stage.keys.value("throttle") if on_grid and runner is own else runner.motion.pedal
        wanted = revs(runner.speed, throttle, free=on_grid or runner.airborne)
        gap = complex(own.pose.x - runner.pose.x, own.pose.y - runner.pose.y)
        closing = complex(runner.motion.vx - own.motion.vx, runner.motion.vy - own.motion.vy)
        doppler = 1 + (closing * gap.conjugate()).real / max(abs(gap), 1) / SOUND_SPEED
        engine.sing(runner, wanted, *heard(self._director.camera, runner.place), doppler, seconds)
