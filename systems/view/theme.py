"""The colours, faces and easing that all screens and games share."""

from dataclasses import dataclass

from components.players import SEATS_OWN, Choice
from systems.engine.world import World

Colour = tuple[int, int, int] | tuple[int, int, int, int]

FIELD_WIDTH = 1280
FIELD_HEIGHT = 720

INK = (22, 14, 16)
PAPER = (255, 247, 232)
MUTED = (190, 174, 160)
GOLD = (255, 196, 61)
GOOD = (126, 220, 130)
WARNING = (255, 222, 70)
DANGER = (255, 92, 80)
PANEL = (24, 16, 20, 215)
EDGE = (255, 226, 180, 46)

# The first five stay apart for colour-blind players, on dark backgrounds.
SEAT_COLOURS = (
    (255, 104, 48),
    (86, 190, 255),
    (248, 236, 80),
    (0, 190, 140),
    (211, 70, 210),
    (245, 245, 245),
    (150, 150, 255),
    (190, 140, 70),
)


@dataclass(frozen=True, slots=True)
class Face:
    """One of the fonts that come with arcade, with its strokes thickened by `swell` of its size."""

    file: str
    swell: float = 0.0


PLAIN = Face("Liberation_Sans_Regular.ttf")
BOLD = Face("Liberation_Sans_Bold.ttf")
DISPLAY = Face("Liberation_Sans_BoldItalic.ttf", swell=0.028)


_MOST_WHO_PICK = 16
_picked: dict[int, int] = {}


def picked_colours(scene: World) -> dict[int, int]:
    """By seat, for those who wear another than their seat's own. In a team game nobody does."""
    if scene.game.teams or len(scene.players) > _MOST_WHO_PICK:
        return {}
    choices = {seat: scene.components[entity].get(Choice) for seat, entity in scene.players.items()}
    return {seat: each.colour for seat, each in choices.items() if each and each.colour != SEATS_OWN}


def use_colours(picked: dict[int, int]) -> None:
    """A `Show` does this as it makes its world the current one, so that no view need ask."""
    global _picked
    _picked = picked


def seat_colour(seat: int) -> tuple[int, int, int]:
    return SEAT_COLOURS[_picked.get(seat, seat) % len(SEAT_COLOURS)]


def player_colour(scene: World, seat: int) -> tuple[int, int, int]:
    """What a player wears: their seat's colour, or in a team game `seat_colour(n)` for team n.

    One who has left has no seat, and is grey.
    """
    team = scene.team(seat)
    if team is None and seat in scene.leavers:
        return MUTED
    return seat_colour(seat if team is None else team)


def ease_out(progress: float) -> float:
    """Runs from 0 to 1, fast at first."""
    return 1 - (1 - min(max(progress, 0.0), 1.0)) ** 3


def ease_back(progress: float) -> float:
    """Runs from 0 to 1, overshooting on the way."""
    rest = min(max(progress, 0.0), 1.0) - 1
    return 1 + 2.7 * rest**3 + 1.7 * rest**2
