"""The player's hands on the helm."""

from collections.abc import Sequence

from components.astro import Helm
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.view.actions import Action
from systems.view.stage import Stage
from systems.view.view import View


class Controls(View):
    actions = (
        Action("left", "Turn left", ("LEFT", "A"), ("leftx-", "dpleft")),
        Action("right", "Turn right", ("RIGHT", "D"), ("leftx+", "dpright")),
        Action("thrust", "Thrust", ("UP", "W"), ("righttrigger", "b")),
        Action("fire", "Fire", ("SPACE",), ("a",)),
    )

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.pilot = self
        self._tapped: set[str] = set()

    def on_action(self, name: str, pressed: bool) -> None:
        """A key that goes down and up again between two ticks still counts for one."""
        if pressed:
            self._tapped.add(name)

    def inputs(self, scene: Scene, tick: Tick) -> Sequence[Helm]:
        keys, tapped, self._tapped = self.stage.keys, self._tapped, set()
        turn = keys.axis("right", "left") or ("left" in tapped) - ("right" in tapped)
        thrust, fire = (keys.held(name) or name in tapped for name in ("thrust", "fire"))
        return [Helm(turn, thrust, fire, "jump" in tapped)]
