"""The base of a view that is all labels."""

from systems.engine.scene import Scene
from systems.view.labels import Labels
from systems.view.stage import Stage
from systems.view.view import View


class Hud(View):
    shakes = False

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels = Labels(stage)

    def draw(self) -> None:
        self.labels.draw()

    def pop(self, size: float) -> float:
        """The scale of something that swells by `size` for a moment, unless motion is reduced."""
        return 1.0 if self.stage.preferences.reduced_motion else 1.0 + size
