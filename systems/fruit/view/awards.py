"""Points float up from where they were won or lost."""

import cmath

from components.fruit import Cause, Points
from systems.fruit.view.looks import pan
from systems.fruit.view.popups import POINTS, SMALL, Announcer
from systems.fruit.view.sparks import GLITTER, SHOCK
from systems.view import sound, theme

PENTATONIC_SEMITONES = (0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24)
BONUSES = {Cause.CRITICAL: "CRITICAL", Cause.BLITZ: "BLITZ", Cause.BURST: "MOST HITS"}
HACK_RING_PX = 110


def combo_pitch(in_stroke: int) -> float:
    """Each fruit of a stroke sounds a step higher, on the scale of the music."""
    return float(2 ** (PENTATONIC_SEMITONES[min(in_stroke, len(PENTATONIC_SEMITONES)) - 1] / 12))


class Awards(Announcer):
    """The player's own are large and heard; those of others are small, and in their colours."""

    reads = (Points,)

    def update(self, seconds: float) -> None:
        for _, points in self.scene.arrivals(Points):
            place, colour = complex(points.x, points.y), theme.seat_colour(points.seat)
            own = points.seat == self.scene.seat
            style, amount = POINTS if own else SMALL, f"{points.points:+}"
            match points.cause:
                case Cause.SLICE:
                    self.popups.show(amount, place, theme.PAPER if own else colour, style)
                    if own and points.in_stroke > 1:
                        sound.play("fruit/combo", 0.8, combo_pitch(points.in_stroke), pan(points.x))
                case Cause.HACK:
                    self.popups.show(
                        amount, place + cmath.rect(HACK_RING_PX, self.scene.now * 2.4), colour, SMALL
                    )
                case Cause.SWING if own:
                    self.popups.show(amount, place, theme.DANGER, SMALL)
                case Cause.BOMB if points.points:
                    self.popups.show(amount, place, theme.DANGER if own else colour, POINTS)
                case Cause.CRITICAL | Cause.BLITZ | Cause.BURST:
                    self._bonus(points, place, own)

    def _bonus(self, points: Points, place: complex, own: bool) -> None:
        caption, colour = BONUSES[points.cause], theme.seat_colour(points.seat)
        if points.cause is Cause.BLITZ:
            caption += f" ×{points.in_stroke}"
        style = POINTS if own or points.cause is Cause.BURST else SMALL
        self.popups.show(f"{caption} {points.points:+}", place + 40j, theme.GOLD if own else colour, style)
        if own:
            self.sparks.spray(GLITTER, place, theme.GOLD)
            self.sparks.spray(SHOCK, place, theme.GOLD)
            self.stage.shake(7)
            sound.play("fruit/critical", pan=pan(points.x))
