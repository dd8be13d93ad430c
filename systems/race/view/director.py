"""Where the camera is."""

import math
from typing import NamedTuple

from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.track import Track
from systems.race.view.pack import Pack, Runner, eased
from systems.view.space.camera import Camera
from systems.view.space.mesh import Point
from systems.view.stage import Stage
from systems.view.view import View

CHASE_BEHIND_M, CHASE_ABOVE_M = 8.6, 3.9
SPRING_A_SECOND = 9.0
"""The camera swings after the car as a critically damped spring of this natural frequency."""
HEIGHT_A_SECOND = 8
FOV_DEGREES = 56
SPLIT_FOV_SHARE = 0.66
FLYBY_SECONDS, FLYBY_ENDS_SECONDS = 6.5, 2.5
"""How long the intro lasts, and how long before the green light it has come to rest behind the car."""
FLYBY_NODES = 85
TOUR_NODES_A_SECOND = 4
MIRROR_SIZE = (320, 80)
MIRROR_MARGIN = 12


class Framing(NamedTuple):
    eye: Point
    target: Point


class Director(View):
    """A tour while the room waits, a flyby to the grid, the chase, and an orbit of whoever has finished."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack = stage.find(Pack)
        self._track: Track = scene.map
        self._seconds = 0.0
        self._chased: Runner | None = None
        self._bearing = self._swing = self._height = self._rush = self._orbit = self._slope = 0.0
        self.camera = self._camera(self._tour(0))
        self.mirror: Camera | None = None
        self.racing = False
        """From the end of the flyby until the race is over: the time for a HUD."""

    @property
    def chasing(self) -> bool:
        """Whether the camera is behind a car that is still in the race."""
        return self.mirror is not None

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        round, runner, self.mirror = self.scene.round, self._pack.followed, None
        if round.phase is Phase.OVER:
            runner = self._pack.leader
        if runner is None:
            self.racing = False
            self.camera = self._camera(self._tour(self._seconds * TOUR_NODES_A_SECOND))
            return
        framing = self._chase(runner, seconds)
        flyby_left = ((round.starts_at - self.scene.now) / TICK_HZ - FLYBY_ENDS_SECONDS) / FLYBY_SECONDS
        self.racing = flyby_left <= 0 and round.phase is not Phase.OVER
        calm = self.stage.preferences.reduced_motion
        if flyby_left > 0 and not calm:
            framing = _between(
                framing, self._tour(-10 - FLYBY_NODES * min(flyby_left, 1) ** 1.5), flyby_left * 3
            )
        elif round.phase is Phase.OVER or runner.standing.time_ms:
            self._orbit += 0 if calm else seconds * 0.7
            framing = _between(framing, self._around(runner), self._orbit * 2)
        else:
            self.mirror = self._mirror(runner)
        self.camera = self._camera(framing)

    def _camera(self, framing: Framing) -> Camera:
        stage, (x, y, z) = self.stage, framing.target
        rush = 0 if stage.preferences.reduced_motion else self._rush
        fov = (FOV_DEGREES + 16 * rush) * (SPLIT_FOV_SHARE if stage.panes > 1 else 1)
        target = (x + stage.offset[0] * 0.02, y, z + stage.offset[1] * 0.02)
        return Camera(framing.eye, target, fov_degrees=fov, far=6000, area=(0, 0, stage.width, stage.height))

    def _tour(self, along: float) -> Framing:
        """From high enough to clear any bridge and gantry."""
        eye, target = self._track.spot(along, 6), self._track.spot(along + 14)
        ground = self._track.course.ground
        return Framing((eye.x, eye.y, ground(*eye[:2]) + 21), (target.x, target.y, ground(*target[:2]) + 4))

    def _chase(self, runner: Runner, seconds: float) -> Framing:
        motion, (x, y, z) = runner.motion, runner.place
        wanted = runner.pose.heading
        if motion.daze_ticks:
            wanted = self._bearing
        elif runner.gunner is not None and runner.gunner == self.scene.seat:
            wanted += runner.aim
        elif (
            runner.ahead > 8
        ):  # Part way to where the car is really going, which shows a drift from the side.
            wanted += 0.6 * math.remainder(math.atan2(motion.vy, motion.vx) - wanted, math.tau)
        if runner is not self._chased:
            self._chased, self._bearing, self._swing, self._height = runner, wanted, 0.0, z
        off, fade = math.remainder(self._bearing - wanted, math.tau), math.exp(-SPRING_A_SECOND * seconds)
        pull = (self._swing + SPRING_A_SECOND * off) * seconds
        self._bearing, self._swing = (
            wanted + (off + pull) * fade,
            (self._swing - SPRING_A_SECOND * pull) * fade,
        )
        self._height = eased(self._height, z, HEIGHT_A_SECOND, seconds)
        self._rush = eased(self._rush, runner.speed / 90 + 0.45 * (motion.boost_ticks > 0), 3.5, seconds)

        cos, sin, behind = math.cos(self._bearing), math.sin(self._bearing), CHASE_BEHIND_M
        behind += (self.stage.panes > 1) * 2.2
        above = CHASE_ABOVE_M + (runner.body.roof_m - 1.4) / 2 + 0.4 * (runner.gunner is not None)
        eye_x, eye_y = x - cos * behind, y - sin * behind
        floor = runner.road.locate(eye_x, eye_y, runner.node)[3] + 1.6
        road = runner.road.nodes[runner.node]
        slope = runner.road.slopes[runner.node] * (road.dx * cos + road.dy * sin)
        self._slope = eased(self._slope, slope, 5, seconds)
        # On a hill it tilts with the road, and makes up for how far its height trails the car's.
        level = self._height + self._slope * runner.ahead / HEIGHT_A_SECOND
        eye = (eye_x, eye_y, max(level + above - self._slope * behind * 0.6, floor))
        return Framing(eye, (x + cos * 7, y + sin * 7, (z + level) / 2 + 1.2 + self._slope * 5))

    def _around(self, runner: Runner) -> Framing:
        x, y, z = runner.place
        angle = self._bearing + math.pi + self._orbit
        above = 3.0 if self.scene.round.phase is Phase.OVER else 1.2  # The results take the upper half.
        return Framing(
            (x + 9 * math.cos(angle), y + 9 * math.sin(angle), self._height + 2.8), (x, y, z + above)
        )

    def _mirror(self, runner: Runner) -> Camera:
        width, height = (side * (0.75 if self.stage.panes > 1 else 1) for side in MIRROR_SIZE)
        area = ((self.stage.width - width) / 2, self.stage.height - height - MIRROR_MARGIN, width, height)
        x, y, z = runner.place
        behind = (x - 20 * math.cos(self._bearing), y - 20 * math.sin(self._bearing), z + 1.2)
        return Camera((x, y, z + 2.1), behind, fov_degrees=19, near=2.5, far=6000, area=area, mirrored=True)


def _between(one: Framing, other: Framing, share: float) -> Framing:
    share = min(share, 1.0)
    share *= share * (3 - 2 * share)

    def mixed(a: Point, b: Point) -> Point:
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share

    return Framing(mixed(one.eye, other.eye), mixed(one.target, other.target))
