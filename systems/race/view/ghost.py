"""The ghost of the player's best lap."""

from functools import cache

from components.race import Car, Pose, Progress
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.best_lap import Lap, LapRecorder, keep_lap, load_lap
from systems.race.view.bodies import Body, body_of
from systems.race.view.circuit import Circuit
from systems.race.view.dashboard import lap_time
from systems.race.view.director import Director
from systems.view import theme
from systems.view.hud import Hud
from systems.view.space.camera import Camera
from systems.view.space.mesh import Mesh
from systems.view.space.model import Model
from systems.view.stage import Stage

GHOST = (190, 235, 255, 120)


@cache
def _model(body: Body) -> Model:
    return Model(Mesh.of(body.far_mesh.corners).glowing(0.4), closed=True, translucent=True)


class Ghost(Hud):
    """Sets off whenever the player starts a lap. A quicker lap takes its place, and is kept for next time."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        stage.find(Circuit).sources.append(self._seen_by)
        self._director = stage.find(Director)
        self._recorder = LapRecorder(scene)
        self._caption = self.labels.add(
            "",
            stage.width - 18,
            stage.height - 150,
            17,
            GHOST[:3],
            align="right",
            outline=True,
            max_width=1240,
        )
        self._may_save, self._has_saved = True, False
        self._trouble = ""
        self.lap: Lap | None = None
        self.gap_ms: float | None = None
        """How far behind the ghost the player passed a checkpoint or the line with this frame."""
        self._splits_ms: dict[int, float | None] = {}
        try:
            self._show(load_lap(scene) if scene.seat is not None else None)
        except ValueError as error:  # The file may be a newer version's, so it is left as it is.
            self._may_save = False
            self._warn(f"No ghost: {error}")

    def update(self, seconds: float) -> None:
        lap, self.gap_ms = self._recorder.follow(), None
        if lap and self.lap:
            self.gap_ms = lap.time_ms - self.lap.time_ms
        elif (split := self._recorder.split) and (ghost_ms := self._splits_ms.get(split[0])):
            self.gap_ms = split[1] - ghost_ms if self._director.chasing else None
        if lap and (self.lap is None or lap.time_ms < self.lap.time_ms):
            self._show(lap)
            if self._may_save:
                keep_lap(self.scene, lap)
                self._has_saved = True
        if self._has_saved and (trouble := self.scene.game.settings.ghosts.trouble) != self._trouble:
            self._show(self.lap)
            if trouble:
                self._trouble = trouble
                self._warn(f"The ghost is not saved: {trouble}")

    def draw(self) -> None:
        if self._director.racing:
            super().draw()

    def _show(self, lap: Lap | None) -> None:
        self.lap, self._trouble, self._caption.colour = lap, "", GHOST[:3]
        track = self.scene.map
        self._splits_ms = {gate: lap.split_ms(track, gate) for gate in track.gates[:-1]} if lap else {}
        self._caption.text = f"Ghost  {lap_time(lap.time_ms)}" if lap else ""

    def _warn(self, text: str) -> None:
        self._caption.text, self._caption.colour = text, theme.WARNING

    def _seen_by(self, camera: Camera) -> list[Model]:
        scene = self.scene
        car = scene.owned(scene.seat, Car)
        if self.lap is None or car is None or not self._director.chasing:
            return []
        began = scene.round.starts_at + scene.components[car][Progress].lap_began_ms * TICK_HZ / 1000
        behind = scene.delay if (car, Pose) in scene.buffers else 1  # As the player's own car is drawn.
        pose = self.lap.pose_at(scene.now - behind - began)
        if pose is None:
            return []
        model = _model(body_of(self.lap.model))
        model.clear()
        model.place((pose.x, pose.y, pose.z), pose.heading, tint=GHOST)
        return [model]
