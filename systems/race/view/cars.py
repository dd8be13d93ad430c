"""The cars, with their wheels, flames, turrets, shields and shadows."""

import math
from collections.abc import Iterator
from functools import cache

from components.race import Pose
from systems.engine.scene import Scene
from systems.race.garage import CAR_LENGTH_M, CARS
from systems.race.view import bodies
from systems.race.view.bodies import AXLES_M, WHEELS_APART_M, Body
from systems.race.view.circuit import MIRROR_RANGE_M, Circuit, shared_model
from systems.race.view.director import Director
from systems.race.view.pack import Pack, Runner
from systems.view import theme
from systems.view.space.camera import Camera
from systems.view.space.model import Model
from systems.view.stage import Stage
from systems.view.view import Outline, View

DETAIL_M = 21
SIGHT_M = 260
IN_THE_WAY_M = 5.0
"""A car this close to the camera would fill the picture, and is left out."""
STEERING_RADIANS = 0.45
SHIELD = (110, 220, 255, 70)
SHIELD_FAILING_TICKS = 90


@cache
def _models(body: Body) -> tuple[Model, Model]:
    return Model(body.mesh, closed=True), Model(body.far_mesh, closed=True)


class Cars(View):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        self._wheel, self._turret = shared_model(bodies.wheel), shared_model(bodies.turret)
        self._shadow = shared_model(bodies.shadow, translucent=True)
        self._bubble = shared_model(bodies.bubble, translucent=True)
        self._flame = shared_model(bodies.flame, translucent=True)
        self._all = [model for number in range(len(CARS)) for model in _models(bodies.body_of(number))]
        self._all += [self._wheel, self._turret, self._shadow, self._flame, self._bubble]
        stage.find(Circuit).sources.append(self._seen_by)

    def outlines(self) -> Iterator[Outline]:
        camera = self._director.camera
        for runner in self._pack.runners.values():
            pose = self.scene.latest(runner.entity, Pose)
            if seen := camera.project((pose.x, pose.y, pose.z + 0.7)):
                pixels_a_metre = self.stage.height / (2 * seen[2] * camera.spread[1])
                yield Outline(seen[0], seen[1], 2.2 * pixels_a_metre, 1.5 * pixels_a_metre, round=False)

    def _seen_by(self, camera: Camera) -> list[Model]:
        for model in self._all:
            model.clear()
        sight = MIRROR_RANGE_M if camera.mirrored else SIGHT_M
        for runner in self._pack.runners.values():
            distance = math.dist(camera.eye, runner.place)
            own_in_mirror = camera.mirrored and runner is self._pack.followed
            in_sight = (0 if camera.mirrored else IN_THE_WAY_M) < distance < sight
            blinks = runner.motion.tow_ticks // 6 % 2  # It has just been put back on the road.
            if in_sight and not (own_in_mirror or blinks) and camera.sees(runner.place, CAR_LENGTH_M):
                self._place(
                    runner, near=distance < DETAIL_M and not camera.mirrored, trimmed=not camera.mirrored
                )
        return self._all

    def _place(self, runner: Runner, *, near: bool, trimmed: bool) -> None:
        """Only a `near` car has real wheels, and only a `trimmed` one a shadow and flames."""
        body, heading, (x, y, _) = runner.body, runner.pose.heading, runner.place
        colour = theme.seat_colour(runner.seat)
        _models(body)[not near].place(runner.place, heading, runner.pitch, runner.roll, tint=colour)
        slope = 0 if runner.airborne else runner.pitch * (runner.ground > 0)
        if trimmed:
            self._shadow.place((x, y, runner.ground + 0.12), heading, slope)
        if near:
            for axle, steer in zip(AXLES_M, (0, runner.motion.wheel * STEERING_RADIANS), strict=True):
                for side in (-0.5, 0.5):
                    hub = runner.point(axle, side * WHEELS_APART_M, body.wheel_m)
                    self._wheel.place(hub, heading + steer, -runner.wheel_turn, scale=body.wheel_m)
        for side in (-0.5, 0.5) if runner.motion.boost_ticks and trimmed else ():
            length = (
                min(runner.motion.boost_ticks / 8, 2.2) + 0.5 * math.sin(self.scene.now * 1.7 + side * 3) ** 2
            )
            self._flame.place(runner.exhaust(side), heading, runner.pitch, scale=(length, 1.2, 1.2))
        if runner.gunner is not None:
            mount, tint = runner.point(-0.3, 0, body.roof_m - 0.05), theme.seat_colour(runner.gunner)
            self._turret.place(mount, heading + runner.aim, tint=tint)
        left = runner.kit.shield_ticks
        if left > SHIELD_FAILING_TICKS or left // 8 % 2:
            self._bubble.place(runner.point(0, 0, 0.7), heading, 0, left / 20, (3.1, 1.9, 1.9), SHIELD)
