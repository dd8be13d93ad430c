"""Kudos pop."""

import random

from components.fruit import Kudos
from systems.fruit.view.awards import combo_pitch
from systems.fruit.view.looks import pan
from systems.fruit.view.popups import CAPTION, SHOUT, Announcer
from systems.fruit.view.sparks import GLITTER
from systems.scene import Scene
from systems.view import sound, theme
from systems.view.labels import Label
from systems.view.stage import Stage

WORDS = ("NICE!", "GREAT!", "SUPERB!", "AMAZING!", "MASTERFUL!", "LEGENDARY!")
LINE_PX = 48


class Praise(Announcer):
    """The longer the stroke, the warmer the word. A stroke's later kudos replace its earlier ones."""

    reads = (Kudos,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._said: list[Label] = []
        self._stroke_points = 0

    def update(self, seconds: float) -> None:
        for kudos in sorted(
            (kudos for _, kudos in self.scene.arrivals(Kudos)), key=lambda kudos: kudos.in_stroke
        ):
            self._praise(kudos)

    def _praise(self, kudos: Kudos) -> None:
        warmth = kudos.in_stroke - self.scene.game.settings.kudos_from
        self._stroke_points = kudos.points + (self._stroke_points if warmth else 0)
        for label in self._said:
            label.visible = False
        word, tilt = WORDS[min(warmth, len(WORDS) - 1)], random.uniform(-6, 6)
        count = f"{kudos.in_stroke} FRUIT COMBO +{self._stroke_points}"
        # Well inside the field, so that the two lines are never pushed apart or together.
        place = complex(
            min(max(kudos.x, 220), self.stage.width - 220), min(kudos.y + 150, self.stage.height - 180)
        )
        self._said = [
            self.popups.show(word, place, theme.GOLD, SHOUT, tilt),
            self.popups.show(count, place - 1j * LINE_PX, theme.PAPER, CAPTION, tilt),
        ]
        self.sparks.flash("rays", place, 220, theme.GOLD, 0.5, tilt)
        self.sparks.spray(GLITTER, place, theme.GOLD)
        self.stage.shake(6)
        sound.play("fruit/kudos", 0.8, combo_pitch(min(warmth, 3) + 1), pan(kudos.x))
