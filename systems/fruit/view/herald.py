"""Calls out what is coming."""

import string
from collections import deque

import esper

from components.fruit import Challenge, Fruit, FruitKind, WaveCall
from systems.engine.scene import Scene
from systems.fruit.daily import special_of
from systems.fruit.view.looks import Colour
from systems.view import sound, theme
from systems.view.hud import Banner, Hud, Popups
from systems.view.stage import Stage

BELOW_TOP_PX = 160
GREETS_AFTER_TICKS = 45
CALL_SECONDS, SHORTEST_CALL_SECONDS = 1.6, 0.7
CALLS = {
    Fruit.POMEGRANATE: ("POMEGRANATE!", "HACK AT IT AS FAST AS YOU CAN"),
    Fruit.GIANT: ("GIANT FRUIT!", "CUT IT TOGETHER"),
}


class Herald(Hud):
    """Announces each wave after the first, each fruit that one cut does not part, and what it is asked to."""

    reads = (FruitKind,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.banner = Banner(self, stage.height - BELOW_TOP_PX, swell=-0.7)
        self.labels.warm(string.ascii_uppercase, self.banner.line.size)
        stage.find(Popups).banners.append(self.banner)
        self._waiting: deque[tuple[str, str, Colour]] = deque(maxlen=2)
        self._greeted = False

    def call(self, title: str, advice: str = "", colour: Colour = theme.GOLD) -> None:
        """Calls that come together take turns."""
        self._waiting.append((title, advice, colour))

    def update(self, seconds: float) -> None:
        scene, banner = self.scene, self.banner
        for _, wave in scene.arrivals(WaveCall):
            last = scene.game.seconds and wave.number == len(scene.game.settings.waves)
            if wave.number > 1:
                self._gong("FINAL WAVE" if last else f"WAVE {wave.number}")
        if not self._greeted and scene.now > scene.round.starts_at + GREETS_AFTER_TICKS:
            self._greeted = True
            for _, challenge in esper.get_component(Challenge):
                special = special_of(challenge.day)
                self.call(special.title.upper(), special.line)
        for _, fruit in scene.arrivals(FruitKind):
            if fruit.kind in CALLS:
                self._gong(*CALLS[fruit.kind])
        if self._waiting and (not banner.title.text or banner.age_seconds > SHORTEST_CALL_SECONDS):
            banner.say(*self._waiting.popleft(), CALL_SECONDS)
        banner.update(seconds)

    def _gong(self, title: str, advice: str = "") -> None:
        self.call(title, advice)
        sound.play("fruit/gong", 0.7)
