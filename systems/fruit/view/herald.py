"""Calls out what is coming."""

from components.fruit import Fruit, FruitKind, WaveCall
from systems.fruit.view.popups import SHOUT, Announcer
from systems.fruit.view.team import team_lives
from systems.view import sound, theme

CALL = SHOUT._replace(seconds=1.6)
CALLS = {
    Fruit.POMEGRANATE: ("POMEGRANATE!", "HACK AT IT AS FAST AS YOU CAN"),
    Fruit.GIANT: ("GIANT FRUIT!", "CUT IT TOGETHER"),
}


class Herald(Announcer):
    """Announces each wave after the first, and each fruit that one cut does not part."""

    reads = (FruitKind,)

    def update(self, seconds: float) -> None:
        scene = self.scene
        for _, wave in scene.arrivals(WaveCall):
            last = not team_lives() and wave.number == len(scene.game.settings.waves)
            if wave.number > 1:
                self._call("FINAL WAVE" if last else f"WAVE {wave.number}")
        for _, fruit in scene.arrivals(FruitKind):
            if fruit.kind in CALLS:
                self._call(*CALLS[fruit.kind])

    def _call(self, headline: str, advice: str = "") -> None:
        self.popups.show(headline, complex(self.stage.width / 2, self.stage.height), theme.GOLD, CALL, advice)
        sound.play("fruit/gong", 0.7)
