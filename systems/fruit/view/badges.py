"""Which special bananas are at work, and for how long."""

from components.fruit import Fruit, Power
from components.players import Player
from systems.engine.scene import Scene
from systems.fruit.view.herald import Herald
from systems.fruit.view.looks import JUICE, PICTURES, powers
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import Hud
from systems.view.labels import Plate
from systems.view.stage import Stage

WIDTH, HEIGHT, GAP, TOP_GAP = 200, 40, 8, 80
BAR_WIDTH = WIDTH - 58
CAPTION_SIZE = 17


class Badges(Hud):
    """Calls out each power as it starts, and shows it under the clock with a bar that runs down."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self._shown: list[Power] = []
        self._bars: list[Plate] = []
        self.labels.warm("FREEZE FRENZY ×2", CAPTION_SIZE)

    def update(self, seconds: float) -> None:
        active = powers(self.scene)
        if active != self._shown:
            for power in active:
                if power not in self._shown:
                    self._call(power)
            self._shown = active
            self.labels.clear()
            self._bars = [self._badge(power, index) for index, power in enumerate(active)]
        for power, bar in zip(active, self._bars, strict=True):
            bar.width = round(
                BAR_WIDTH * (power.ends_at - self.scene.now) / (power.ends_at - power.starts_at)
            )

    def draw(self) -> None:
        super().draw()
        for index, power in enumerate(self._shown):
            left, bottom = self._corner(index)
            self._stamps.add(PICTURES[power.kind], left + 24, bottom + HEIGHT / 2, 15, -0.6)
        self._stamps.draw()

    def _call(self, power: Power) -> None:
        felt = power.kind is not Fruit.DOUBLE or power.seat == self.scene.seat
        sound.play(f"fruit/{PICTURES[power.kind]}", 1 if felt else 0.4)
        if felt:
            self.stage.find(Herald).call(f"{power.kind.name}!", colour=JUICE[power.kind])

    def _corner(self, index: int) -> tuple[float, float]:
        left = (self.stage.width + GAP - len(self._shown) * (WIDTH + GAP)) / 2 + index * (WIDTH + GAP)
        return left, self.stage.height - TOP_GAP - HEIGHT

    def _badge(self, power: Power, index: int) -> Plate:
        """Lays a badge out, and returns its bar."""
        (left, bottom), colour, caption = self._corner(index), JUICE[power.kind], power.kind.name
        if power.kind is Fruit.DOUBLE and power.seat in self.scene.players:
            colour, caption = theme.seat_colour(power.seat), f"×2 {self.scene.of(power.seat, Player).name}"
        self.labels.plate(left, bottom, WIDTH, HEIGHT, (*theme.INK, 190))
        self.labels.add(caption, left + 46, bottom + 26, CAPTION_SIZE, colour, max_width=BAR_WIDTH)
        return self.labels.plate(left + 46, bottom + 7, BAR_WIDTH, 6, colour, 3)
