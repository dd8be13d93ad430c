"""The bangs of this frame, for the views that show and sound them."""

from components.race import Bang, Noise
from systems.engine.scene import Scene
from systems.race.view.pack import Pack
from systems.view.stage import Stage
from systems.view.view import View


class Happenings(View):
    """The server's bangs, except that the player's own car hits a wall when it is predicted to."""

    reads = (Bang,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._field = stage.find(Pack)
        self._knock = 0
        self.bangs: list[Bang] = []

    def update(self, seconds: float) -> None:
        seat, arrived = self.scene.seat, self.scene.arrivals(Bang)
        self.bangs = [bang for _, bang in arrived if bang.noise is not Noise.WALL or bang.car != seat]
        if seat is not None and (own := self._field.runners.get(seat)):
            if own.motion.knock > self._knock + 1:
                self.bangs.append(Bang(Noise.WALL, *own.place, own.motion.knock, seat))
            self._knock = own.motion.knock
