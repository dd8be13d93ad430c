"""The dojo's tune."""

from components.round import Phase, Round
from systems.engine.scene import Scene
from systems.view import sound
from systems.view.stage import Stage
from systems.view.view import View


class Music(View):
    """Plays quietly throughout, and makes way for the fanfare."""

    reads = (Round,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("fruit")

    def update(self, seconds: float) -> None:
        sound.music("fruit/music", 0.25 if self.scene.round.phase is Phase.OVER else 1.0)
