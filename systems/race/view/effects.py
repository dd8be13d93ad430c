"""Skid marks, dust, flames, sparks and blasts."""

import math

from components.race import Bang, Noise
from systems.engine.scene import Scene
from systems.race.handling import DRIFT_CHARGED_TICKS
from systems.race.view import bodies
from systems.race.view.bodies import AXLES_M, WHEELS_APART_M
from systems.race.view.circuit import Circuit
from systems.race.view.director import Director
from systems.race.view.pack import Bangs, Pack, Runner
from systems.race.view.palettes import BOOST
from systems.view import theme
from systems.view.space.camera import Camera
from systems.view.space.mesh import Point
from systems.view.space.model import Model
from systems.view.stage import Stage
from systems.view.view import View

SIGHT_M = 70
PUFFS_A_SECOND = 30
MARK_M = 1.6
MARKS_A_BATCH = 150
TYRE_SMOKE = (235, 235, 235, 95)
SPARK = (255, 210, 110)
FIRE, EMBER = (255, 220, 120), (230, 50, 10)
BOOST_GLOW = (255, 170, 70, 200)
BRAKE_LAMP = (255, 40, 30)
SHAKE_PIXELS = {Noise.WALL: 0.7, Noise.CRASH: 0.9, Noise.BLAST: 1.3, Noise.ZAP: 0.4}
"""For each unit of a bang's force."""


class Effects(View):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        self._bangs, circuit = stage.find(Bangs), stage.find(Circuit)
        self._sparks, self._dust = circuit.sparks, circuit.landscape.palette.dust
        circuit.sources.append(self._marks_seen_by)
        # When the newer batch of marks is full, the older is wiped and takes its turn.
        self._marks = [Model(bodies.skid(), translucent=True) for _ in range(2)]
        self._tyres: dict[tuple[int, float], Point] = {}
        self._puffs_due = 0.0

    def update(self, seconds: float) -> None:
        puffs, self._puffs_due = divmod(self._puffs_due + seconds * PUFFS_A_SECOND, 1)
        tyres, self._tyres = self._tyres, {}
        for runner in self._pack.runners.values():
            if math.dist(runner.place, self._director.camera.eye) < SIGHT_M:
                for side in (-0.5, 0.5):
                    self._light(runner, side)
                    if runner.skidding or runner.rough:
                        tyre = runner.point(AXLES_M[0], side * WHEELS_APART_M, 0)
                        self._tyres[runner.seat, side] = self._mark(
                            tyres.get((runner.seat, side), tyre), tyre, runner
                        )
                        if puffs and runner.speed > 5:
                            self._kick_up(runner, tyre)
        for bang in self._bangs.fresh:
            self._burst(bang)

    def _marks_seen_by(self, camera: Camera) -> list[Model]:
        return [] if camera.mirrored else self._marks

    def _mark(self, start: Point, end: Point, runner: Runner) -> Point:
        """Draws a tyre's mark on to `end` once it has gone far enough. Gives where the mark now ends."""
        length = math.dist(start[:2], end[:2])
        if length < MARK_M:
            return start[0], start[1], runner.ground if start is end else start[2]
        if len(self._marks[0]) >= MARKS_A_BATCH:
            self._marks.reverse()
            self._marks[0].clear()
        yaw, pitch = (
            math.atan2(end[1] - start[1], end[0] - start[0]),
            math.atan2(runner.ground - start[2], length),
        )
        tint = (255, 255, 255, 110 if runner.rough else 255)
        self._marks[0].place((start[0], start[1], start[2] + 0.07), yaw, pitch, 0, (length, 1, 1), tint)
        return end[0], end[1], runner.ground

    def _kick_up(self, runner: Runner, tyre: Point) -> None:
        motion, at = runner.motion, (tyre[0], tyre[1], tyre[2] + 0.3)
        trailing = (motion.vx * 0.75, motion.vy * 0.75, 1.5)
        colour = self._dust if runner.rough else TYRE_SMOKE
        self._sparks.emit(
            at,
            colour,
            velocity=trailing,
            scatter=0.9,
            radius=0.35,
            growth=3.2,
            seconds=0.5,
            drag=0.6,
            smoke=True,
        )
        if motion.drift_ticks:
            colour = BOOST if motion.drift_ticks >= DRIFT_CHARGED_TICKS else SPARK
            self._sparks.emit(at, colour, count=3, velocity=trailing, scatter=2.2, radius=0.13, seconds=0.25)

    def _light(self, runner: Runner, side: float) -> None:
        body, motion = runner.body, runner.motion
        if motion.pedal < -0.3:
            self._sparks.emit(
                runner.point(body.tail_m - 0.15, side * 1.15, body.lamp_m), BRAKE_LAMP, radius=0.45, seconds=0
            )
        if motion.boost_ticks:
            self._sparks.emit(runner.exhaust(side), BOOST_GLOW, radius=0.6, seconds=0)

    def _burst(self, bang: Bang) -> None:
        """Where the car is drawn now, if the bang is on one: by the time the news arrives it has moved on."""
        runner, emit = self._pack.runners.get(bang.car), self._sparks.emit
        at = runner.point(0, 0, 0.9) if runner else (bang.x, bang.y, bang.z + 0.9)
        along = (runner.motion.vx * 0.8, runner.motion.vy * 0.8, 3.0) if runner else (0.0, 0.0, 3.0)
        if runner and runner is self._pack.followed:
            self.stage.shake(min(bang.force * SHAKE_PIXELS.get(bang.noise, 0), 26))
        match bang.noise:
            case Noise.WALL | Noise.CRASH:
                count = min(4 + bang.force, 24)
                emit(at, SPARK, count=count, velocity=along, scatter=5, radius=0.14, seconds=0.5, gravity=18)
            case Noise.BLAST:
                emit(
                    at,
                    (50, 46, 46, 190),
                    count=8,
                    velocity=along,
                    scatter=2.5,
                    growth=2.5,
                    seconds=1.1,
                    drag=1,
                    smoke=True,
                )
                emit(
                    at,
                    FIRE,
                    fade_to=EMBER,
                    count=16,
                    velocity=along,
                    scatter=5,
                    radius=1.2,
                    growth=1.8,
                    drag=1.5,
                )
                emit(at, SPARK, count=20, velocity=along, scatter=11, radius=0.16, seconds=0.9, gravity=14)
            case Noise.ZAP | Noise.BLOCKED:
                emit(at, BOOST, count=18, velocity=along, scatter=7, radius=0.25, seconds=0.4)
            case Noise.CRATE:
                emit(at, theme.GOLD, count=16, velocity=along, scatter=5, radius=0.22, seconds=0.6, gravity=9)
