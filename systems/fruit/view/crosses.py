"""Fruit that got away."""

from components.fruit import Cause, Points
from systems.engine.scene import Scene
from systems.fruit.view.looks import pan
from systems.fruit.view.popups import SMALL, Announcer
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.stage import Stage

SIZE_PX = 38
EDGE_PX, TOP_EDGE_PX = 46, 190
LIFE_SECONDS = 1.0


class Crosses(Announcer):
    """A red cross marks the edge where a fruit left."""

    reads = (Points,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self.crosses: list[tuple[complex, float]] = []
        """Each one's place and age."""

    def update(self, seconds: float) -> None:
        self.crosses = [(place, age + seconds) for place, age in self.crosses if age + seconds < LIFE_SECONDS]
        for _, points in self.scene.arrivals(Points):
            if points.cause is Cause.MISS:
                x = min(max(points.x, EDGE_PX), self.stage.width - EDGE_PX)
                place = complex(x, min(max(points.y, EDGE_PX), self.stage.height - TOP_EDGE_PX))
                self.crosses.append((place, 0.0))
                if points.points:
                    self.popups.show(str(points.points), place + 42j, theme.DANGER, SMALL)
                sound.play("fruit/miss", pan=pan(x))

    def draw(self) -> None:
        for place, age in self.crosses:
            size = SIZE_PX * self.pop(theme.ease_back(age * 5) - 1)
            self._stamps.add("cross", place.real, place.imag, size, alpha=min(4 * (LIFE_SECONDS - age), 1))
        self._stamps.draw()
