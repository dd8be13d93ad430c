"""This frame's cars and bangs, worked out once for all the views that show or sound them."""

import math

import esper

from components.players import Player
from components.race import Aim, Bang, Car, Kit, Motion, Noise, Pose, Standing, Turret
from systems.engine.scene import Scene
from systems.race.crews import car_of
from systems.race.handling import SUSPENSION_M
from systems.race.reckoning import carried, lag_seconds
from systems.race.road import KERB_M
from systems.race.track import Track
from systems.race.view.bodies import body_of
from systems.view.space.mesh import Point
from systems.view.stage import Stage
from systems.view.view import View

SKID_SPEED = 4.5
"""Sliding sideways faster than this, tyres squeal and leave marks."""
SETTLING_A_SECOND = 12
CARRYING_A_SECOND = 8
LAG_A_SECOND = 1.5


def eased(value: float, goal: float, rate: float, seconds: float) -> float:
    """The value a frame nearer its goal, whatever the frame rate."""
    return goal + (value - goal) * math.exp(-rate * seconds)


class Runner:
    """One car as it is drawn."""

    def __init__(self, scene: Scene, entity: int) -> None:
        parts = scene.components[entity]
        self.entity = entity
        self.seat: int = parts[Car].seat
        self.model: int = parts[Car].model
        self.body = body_of(self.model)
        self.motion: Motion = parts[Motion]
        self.kit: Kit = parts[Kit]
        self.standing = scene.of(self.seat, Standing)
        self.pitch = self.roll = self.wheel_turn = self._climb = 0.0
        self.gunner: int | None = None
        self.aim = 0.0
        self.carried_m = 0.0
        """How far it goes in the time by which other cars trail the own one."""
        self.follow(scene, 0.0, 0.0)

    def follow(self, scene: Scene, seconds: float, lag: float) -> None:
        track: Track = scene.map
        motion = self.motion
        pose = scene.shown(self.entity, Pose)
        road = track.road_under(pose.x, pose.y, motion.node).nodes[motion.node % track.count]
        pace = motion.vx * road.dx + motion.vy * road.dy
        self.carried_m = eased(self.carried_m, pace * lag, CARRYING_A_SECOND, seconds)
        self._climb = eased(self._climb, motion.vz, SETTLING_A_SECOND, seconds)
        if lag and self.seat != scene.seat:
            pose = carried(track, pose, motion.node, self.carried_m, self._climb, lag)
        self.pose = pose
        self.road = track.road_under(pose.x, pose.y, motion.node)
        self.node, _, across, self.ground = self.road.locate(pose.x, pose.y, motion.node)
        self.place: Point = (pose.x, pose.y, max(pose.z, self.ground))
        self._cos, self._sin = math.cos(pose.heading), math.sin(pose.heading)
        self.speed = math.hypot(motion.vx, motion.vy)
        self.ahead = motion.vx * self._cos + motion.vy * self._sin
        self.airborne = pose.z - self.ground > SUSPENSION_M
        self.rough = (self.road is not track or abs(across) > track.road_m + KERB_M) and not self.airborne
        sliding = abs(motion.vy * self._cos - motion.vx * self._sin) > SKID_SPEED
        self.skidding = not self.airborne and (sliding or (motion.pedal < -0.9 and self.ahead > 14))
        # The nose follows the car's climb, dips under braking, and the body leans out of a bend.
        slope = self.road.slopes[self.node] * (road.dx * self._cos + road.dy * self._sin)
        climb = math.atan2(motion.vz - slope * self.ahead, max(self.speed, 12)) * math.copysign(1, self.ahead)
        climb += math.atan(slope)
        squat = 0.025 * motion.pedal * (self.speed > 1)
        self.pitch = eased(self.pitch, climb + squat, SETTLING_A_SECOND, seconds)
        lean = max(-0.09, min(0.09, motion.spin * self.ahead * 0.0028))
        self.roll = eased(self.roll, lean, SETTLING_A_SECOND, seconds)
        self.wheel_turn += self.ahead / self.body.wheel_m * seconds

    def point(self, forward: float, left: float, up: float) -> Point:
        """A point of the car, in the world."""
        x, y, z = self.place
        cos, sin = self._cos, self._sin
        return x + forward * cos - left * sin, y + forward * sin + left * cos, z + up + forward * self.pitch

    def exhaust(self, side: float) -> Point:
        return self.point(self.body.tail_m - 0.1, side * 0.9, self.body.lamp_m - 0.28)


class Pack(View):
    """The cars in the race, and which of them this pane follows. A spectator picks one by steering."""

    reads = (Car, Pose, Motion, Kit, Standing, Turret, Aim)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.runners: dict[int, Runner] = {}
        """By their driver's seat."""
        self.followed: Runner | None = None
        self._lag_seconds = 0.0

    @property
    def leader(self) -> Runner | None:
        return min(self.runners.values(), key=lambda runner: runner.standing.place or math.inf, default=None)

    def on_action(self, name: str, pressed: bool) -> None:
        if pressed and name in ("left", "right") and self.scene.seat is None and self.followed:
            seats = sorted(self.runners)
            self.scene.followed = seats[
                (seats.index(self.followed.seat) + (1 if name == "right" else -1)) % len(seats)
            ]

    def update(self, seconds: float) -> None:
        scene, before, self.runners = self.scene, self.runners, {}
        self._lag_seconds = eased(self._lag_seconds, lag_seconds(scene), LAG_A_SECOND, seconds)
        for entity, car in esper.get_component(Car):
            if car.seat not in scene.players:
                continue
            runner = before.get(car.seat)
            if runner is None or runner.entity != entity:
                runner = Runner(scene, entity)
            runner.follow(scene, seconds, self._lag_seconds)
            runner.gunner = None
            self.runners[car.seat] = runner
        for entity, turret in esper.get_component(Turret):
            if runner := self.runners.get(turret.driver):
                runner.gunner, runner.aim = turret.seat, scene.shown(entity, Aim).angle
        own = car_of(scene, scene.seat)
        if own is not None:
            scene.followed = scene.components[own][Car].seat
        elif car_of(scene, scene.followed) is None and self.leader:
            people = [seat for seat in self.runners if not scene.of(seat, Player).bot]
            scene.followed = people[0] if len(people) == 1 else self.leader.seat
        watched = car_of(scene, scene.followed)
        self.followed = None if watched is None else self.runners.get(scene.components[watched][Car].seat)


class Bangs(View):
    """The server's bangs, except that the player's own car hits a wall when it is predicted to."""

    reads = (Bang,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack = stage.find(Pack)
        self._knock = 0
        self.fresh: list[Bang] = []

    def update(self, seconds: float) -> None:
        seat, arrived = self.scene.seat, self.scene.arrivals(Bang)
        self.fresh = [bang for _, bang in arrived if bang.noise is not Noise.WALL or bang.car != seat]
        if seat is not None and (own := self._pack.runners.get(seat)):
            if own.motion.knock > self._knock + 1:
                self.fresh.append(Bang(Noise.WALL, *own.place, own.motion.knock, seat))
            self._knock = own.motion.knock
