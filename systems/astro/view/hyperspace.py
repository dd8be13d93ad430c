"""A jump's flash at both its ends."""

from components.astro import Jump
from net.limits import TICK_HZ
from systems.astro.view.cosmos import SpaceView
from systems.astro.view.ships import Marker
from systems.engine.scene import Scene
from systems.view.actions import Action
from systems.view.stage import Stage


class Jumps(SpaceView):
    reads = (Jump,)
    actions = (Action("jump", "Hyperspace", ("DOWN", "S"), ("lefttrigger",)),)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._marker = stage.find(Marker)
        self._shown: dict[int, int] = {}

    def update(self, seconds: float) -> None:
        scene = self.scene
        for craft in self.tracker.flying():
            jump = scene.of(craft.player.seat, Jump)
            if jump.at == self._shown.get(craft.player.seat, 0) or scene.now - jump.at > TICK_HZ:
                continue
            self._shown[craft.player.seat] = jump.at
            for place, count in ((complex(jump.x, jump.y), 40), (craft.place, 10)):
                at = self.lens.nearest(place)
                self.cosmos.sparks.emit(
                    (at.real, at.imag, 8),
                    craft.colour,
                    count=count,
                    scatter=260,
                    radius=6,
                    seconds=0.6,
                    drag=3,
                )
            self.play("jump", craft.place)
            if craft is self.tracker.own:
                self._marker.mark()
