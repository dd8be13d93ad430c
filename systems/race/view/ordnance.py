"""Crates, mines and missiles."""

import math
from dataclasses import replace

import esper

from components.race import Crate, Mine, Missile, Pose
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.missiles import FLYING_HEIGHT_M
from systems.race.reckoning import carried
from systems.race.view import bodies
from systems.race.view.circuit import Circuit, shared_model
from systems.race.view.pack import Pack
from systems.view import theme
from systems.view.space.camera import Camera
from systems.view.space.mesh import Point
from systems.view.space.model import Model
from systems.view.stage import Stage
from systems.view.view import View

SIGHT_M = 200
CRATE_SIDE_M = 1.5
CRATE_COLOURS = ((255, 170, 30), (255, 80, 170), (70, 190, 255), (130, 230, 80))
MINE_LAMP = (255, 40, 30)
FLAME = (255, 190, 80)
SMOKE = (225, 225, 225, 130)


class Ordnance(View):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._circuit = stage.find(Pack), stage.find(Circuit)
        self._circuit.sources.append(self._seen_by)
        self._crate, self._mine, self._missile = map(
            shared_model, (bodies.crate, bodies.mine, bodies.missile)
        )
        self._crates: dict[int, tuple[Point, float]] = {}
        """Each one's place, and the tick at which it appeared."""
        self._missiles: list[Pose] = []
        self._nodes: dict[int, int] = {}
        """The node that each missile was last seen at."""

    def update(self, seconds: float) -> None:
        scene, sparks = self.scene, self._circuit.sparks
        self._crates = {
            entity: self._crates.get(entity) or (scene.map.spot(crate.node, crate.across)[:3], scene.now)
            for entity, crate in esper.get_component(Crate)
        }
        if scene.now // 15 % 2:
            for _, mine in esper.get_component(Mine):
                sparks.emit((mine.x, mine.y, mine.z + 1), MINE_LAMP, radius=1.1, seconds=0)
        self._missiles = []
        self._nodes = {entity: node for entity, node in self._nodes.items() if entity in scene.components}
        for entity, missile in esper.get_component(Missile):
            pose = self._beside_cars(entity, missile)
            place = (pose.x, pose.y, pose.z)
            if missile.bolt:
                sparks.emit(
                    place, theme.PAPER, fade_to=theme.seat_colour(missile.fired_by), radius=0.6, seconds=0.15
                )
            else:
                self._missiles.append(pose)
                tail = (pose.x - math.cos(pose.heading), pose.y - math.sin(pose.heading), pose.z)
                sparks.emit(tail, FLAME, radius=0.9, seconds=0)
                sparks.emit(tail, SMOKE, count=seconds > 0, radius=0.35, growth=3, seconds=0.5, smoke=True)

    def _beside_cars(self, entity: int, missile: Missile) -> Pose:
        """Moved on as far as the cars are, so that it is seen to leave one and to hit another."""
        pose = self.scene.shown(entity, Pose)
        shooter, track = self._pack.runners.get(missile.fired_by), self.scene.map
        if shooter is None:
            return pose
        node = self._nodes[entity] = track.find(pose.x, pose.y, self._nodes.get(entity, shooter.node))[0]
        moved = carried(track, pose, node, shooter.carried_m, 0, 0)
        return replace(moved, z=track.find(moved.x, moved.y, node)[3] + FLYING_HEIGHT_M)

    def _seen_by(self, camera: Camera) -> tuple[Model, ...]:
        models, now = (self._crate, self._mine, self._missile), self.scene.now
        for model in models:
            model.clear()
        for pose in self._missiles:
            self._missile.place((pose.x, pose.y, pose.z), pose.heading, roll=now / 6)
        if camera.mirrored:
            return models
        for entity, ((x, y, z), appeared) in self._crates.items():
            if math.dist(camera.eye, (x, y, z)) < SIGHT_M and camera.sees((x, y, z), 3):
                turn, side = now / 40 + entity, CRATE_SIDE_M * theme.ease_back(3 * (now - appeared) / TICK_HZ)
                colour = CRATE_COLOURS[round(x + y) % len(CRATE_COLOURS)]
                self._crate.place(
                    (x, y, z + 1.4 + 0.2 * math.sin(2 * turn)), turn, 0.5, 0.4, side + 0.01, colour
                )
        for _, mine in esper.get_component(Mine):
            if camera.sees((mine.x, mine.y, mine.z), 2):
                self._mine.place((mine.x, mine.y, mine.z + 0.25), now / 50)
        return models
