"""Kudos pop."""

import random

from components.fruit import Kudos
from systems.engine.scene import Scene
from systems.fruit.view.awards import combo_pitch
from systems.fruit.view.looks import pan
from systems.fruit.view.popups import SHOUT, Announcer, Popup
from systems.fruit.view.sparks import GLITTER
from systems.view import sound, theme
from systems.view.stage import Stage

WORDS = ("NICE!", "GREAT!", "SUPERB!", "AMAZING!", "MASTERFUL!", "LEGENDARY!")
BELOW_PX = 100


class Praise(Announcer):
    """The longer the stroke, the warmer the word. A stroke's later kudos replace its first, in its place."""

    reads = (Kudos,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._said: Popup | None = None
        self._stroke_points = 0

    def update(self, seconds: float) -> None:
        for kudos in sorted(
            (kudos for _, kudos in self.scene.arrivals(Kudos)), key=lambda kudos: kudos.in_stroke
        ):
            self._praise(kudos)

    def _praise(self, kudos: Kudos) -> None:
        warmth = kudos.in_stroke - self.scene.game.settings.kudos_from
        self._stroke_points = kudos.points + (self._stroke_points if warmth else 0)
        word = WORDS[min(warmth, len(WORDS) - 1)]
        count = f"{kudos.in_stroke} FRUIT COMBO +{self._stroke_points}"
        place, earlier = complex(kudos.x, kudos.y - BELOW_PX), self._said
        goes_on = warmth > 0 and earlier in self.popups.shown
        if earlier and goes_on:
            place = complex(earlier.x, earlier.y)
        self.popups.dismiss(earlier)
        self._said = self.popups.show(word, place, theme.GOLD, SHOUT, count)
        place = complex(self._said.x, self._said.y + 20)
        if not goes_on:
            self.sparks.flash("rays", place, 200, theme.GOLD, 0.6, random.random())
        self.sparks.spray(GLITTER, place, theme.GOLD)
        self.stage.shake(6)
        sound.play("fruit/kudos", 0.8, combo_pitch(min(warmth, 3) + 1), pan(kudos.x))
