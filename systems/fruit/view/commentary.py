"""What floats up from the field: points, kudos, counts of hits, and crosses for fruit that got away."""

import cmath
import random
import string

from components.fruit import Cause, Fruit, FruitKind, Hit, Kudos, Points
from components.players import Player
from systems.engine.scene import Scene
from systems.fruit.view.effects import GLITTER, SHOCK, Effects
from systems.fruit.view.looks import Colour, pan, splits
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import Hud
from systems.view.hud.popups import POINTS, POP_SECONDS, Popup, Popups, PopupStyle
from systems.view.stage import Stage

SMALL, SHOUT = PopupStyle(24, 0.7, 30), PopupStyle(58, 1.3, 26)
LETTERS = string.ascii_uppercase + string.digits + " +-×!"
PENTATONIC_SEMITONES = (0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24)
BONUSES = {Cause.CRITICAL: "CRITICAL", Cause.BLITZ: "BLITZ", Cause.BURST: "MOST HITS"}
HACK_RING_PX = 110
WORDS = ("NICE!", "GREAT!", "SUPERB!", "AMAZING!", "MASTERFUL!", "LEGENDARY!")
KUDOS_BELOW_PX = 100
HITS_ABOVE_PX = 140
CROSS_PX = 38
EDGE_PX, TOP_EDGE_PX = 46, 190
CROSS_SECONDS = 1.0


def combo_pitch(in_stroke: int) -> float:
    """Each fruit of a stroke sounds a step higher, on the scale of the music."""
    return float(2 ** (PENTATONIC_SEMITONES[min(in_stroke, len(PENTATONIC_SEMITONES)) - 1] / 12))


class Remarks(Hud):
    """A view that answers events with popups and effects."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.popups, self.effects = stage.find(Popups), stage.find(Effects)

    def say(self, text: str, place: complex, colour: Colour, style: PopupStyle, caption: str = "") -> Popup:
        return self.popups.show(text, place.real, place.imag, colour, style, caption)


class Awards(Remarks):
    """The player's own are large and heard; those of others are small, and in their colours."""

    reads = (Points,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        for style in (SMALL, POINTS, SHOUT):
            self.popups.warm(LETTERS, style)

    def update(self, seconds: float) -> None:
        for _, points in self.scene.arrivals(Points):
            place, colour = complex(points.x, points.y), theme.seat_colour(points.seat)
            own = points.seat == self.scene.seat
            style, amount = POINTS if own else SMALL, f"{points.points:+}"
            match points.cause:
                case Cause.SLICE:
                    self.say(amount, place, theme.PAPER if own else colour, style)
                    if own and points.in_stroke > 1:
                        sound.play("fruit/combo", 0.8, combo_pitch(points.in_stroke), pan(points.x))
                case Cause.HACK:
                    self.say(amount, place + cmath.rect(HACK_RING_PX, self.scene.now * 2.4), colour, SMALL)
                case Cause.BOMB if points.points:
                    self.say(amount, place, theme.DANGER if own else colour, POINTS)
                case Cause.CRITICAL | Cause.BLITZ | Cause.BURST:
                    self._bonus(points, place, own)

    def _bonus(self, points: Points, place: complex, own: bool) -> None:
        caption, colour = BONUSES[points.cause], theme.seat_colour(points.seat)
        if points.cause is Cause.BLITZ:
            caption += f" ×{points.in_stroke}"
        style = POINTS if own or points.cause is Cause.BURST else SMALL
        self.say(f"{caption} {points.points:+}", place + 40j, theme.GOLD if own else colour, style)
        if own:
            self.effects.spray(GLITTER, place, theme.GOLD)
            self.effects.spray(SHOCK, place, theme.GOLD)
            self.stage.shake(7)
            sound.play("fruit/critical", pan=pan(points.x))


class Praise(Remarks):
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
        place, earlier = complex(kudos.x, kudos.y - KUDOS_BELOW_PX), self._said
        goes_on = warmth > 0 and earlier in self.popups.shown
        if earlier and goes_on:
            place = complex(earlier.x, earlier.y)
        self.popups.dismiss(earlier)
        self._said = self.say(word, place, theme.GOLD, SHOUT, count)
        place = complex(self._said.x, self._said.y + 20)
        if not goes_on:
            self.effects.flash("rays", place, 200, theme.GOLD, 0.6, random.random())
        self.effects.spray(GLITTER, place, theme.GOLD)
        self.stage.shake(6)
        sound.play("fruit/kudos", 0.8, combo_pitch(min(warmth, 3) + 1), pan(kudos.x))


class HitCount(Remarks):
    """Counts the hits on the pomegranate, and tells a team when a giant needs a second blade."""

    _said: Popup | None = None

    def update(self, seconds: float) -> None:
        scene = self.scene
        for _, hit in scene.arrivals(Hit):
            if (fruit := scene.entities.get(hit.fruit)) is None:
                continue
            if scene.components[fruit][FruitKind].kind is Fruit.GIANT:
                text, colour = "SECOND BLADE!", theme.seat_colour(hit.seat)
            else:
                text, colour = f"{hit.count} HIT{'S' * (hit.count > 1)}", theme.GOLD
            self._count(text, complex(hit.x, hit.y), colour)
        for split in splits(scene):
            if split.kind is Fruit.GIANT:
                self._count("TOGETHER!", split.place, theme.GOLD)

    def _count(self, text: str, place: complex, colour: Colour) -> None:
        self.popups.dismiss(self._said)
        self._said = self.say(text, place + 1j * HITS_ABOVE_PX, colour, POINTS)
        self._said.age = POP_SECONDS / 3  # Hits come fast: from its smallest it would never be read.


class Crosses(Remarks):
    """A red cross marks the edge where a fruit left."""

    reads = (Points,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self.crosses: list[tuple[complex, float]] = []
        """Each one's place and age."""

    def update(self, seconds: float) -> None:
        self.crosses = [
            (place, age + seconds) for place, age in self.crosses if age + seconds < CROSS_SECONDS
        ]
        for _, points in self.scene.arrivals(Points):
            if points.cause is Cause.MISS:
                x = min(max(points.x, EDGE_PX), self.stage.width - EDGE_PX)
                place = complex(x, min(max(points.y, EDGE_PX), self.stage.height - TOP_EDGE_PX))
                self.crosses.append((place, 0.0))
                if points.points:
                    self.say(str(points.points), place + 42j, theme.DANGER, SMALL)
                if points.seat in self.scene.players and len(self.scene.players) > 1:
                    name = self.scene.of(points.seat, Player).name
                    self.say(name, place + 42j, theme.seat_colour(points.seat), SMALL)
                sound.play("fruit/miss", pan=pan(x))

    def draw(self) -> None:
        for place, age in self.crosses:
            size = CROSS_PX * self.pop(theme.ease_back(age * 5) - 1)
            self._stamps.add("cross", place.real, place.imag, size, alpha=min(4 * (CROSS_SECONDS - age), 1))
        self._stamps.draw()
