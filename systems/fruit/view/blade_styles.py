"""The blades that can be worn. Each keeps its player's colour at its edges, so that it is still known."""

from typing import NamedTuple

from systems.fruit.view.looks import Colour
from systems.view.particles import Shape, Spray

SHED_SECONDS = 1 / 24
SHED_FROM_PX_A_SECOND = 350


class BladeStyle(NamedTuple):
    core: tuple[Colour, ...]
    """From tail to tip."""
    core_share: float = 0.8
    """Of the blade's width."""
    jag_px: float = 0
    sheds: Spray | None = None
    shed_colours: tuple[Colour, ...] = ()


def _shed(shape: Shape, radius: tuple[float, float], gravity: float, glow: float, count: int = 2) -> Spray:
    return Spray(
        shape,
        count,
        (10, 90),
        radius,
        (0.35, 0.7),
        scatter=12,
        gravity=gravity,
        growth=0.5,
        spin=6,
        glow=glow,
    )


_RAINBOW = ((170, 70, 255), (60, 130, 255), (40, 230, 140), (255, 240, 60), (255, 140, 30), (255, 60, 90))
_FLAMES = ((255, 120, 20), (255, 200, 60))
STYLES = {
    "steel": BladeStyle(((255, 255, 255),), 0.45),
    "jade": BladeStyle(
        ((10, 150, 90), (190, 255, 210)),
        0.8,
        0,
        _shed(Shape.DROP, (3, 6), 160, 0),
        ((60, 200, 100), (150, 230, 90)),
    ),
    "ember": BladeStyle(
        ((200, 20, 0), (255, 150, 20), (255, 250, 190)),
        0.8,
        2,
        _shed(Shape.PUFF, (10, 20), -320, 0.8),
        _FLAMES,
    ),
    "frost": BladeStyle(
        ((70, 170, 255), (240, 252, 255)), 0.8, 0, _shed(Shape.SHARD, (2, 5), 260, 0.4), ((200, 240, 255),)
    ),
    "petal": BladeStyle(
        ((255, 90, 170), (255, 230, 242)),
        0.8,
        0,
        _shed(Shape.DROP, (4, 7), 70, 0),
        ((255, 160, 200), (255, 222, 236)),
    ),
    "storm": BladeStyle(
        ((140, 120, 255), (255, 255, 255)), 0.7, 9, _shed(Shape.SPARK, (1.5, 3), 0, 1, 3), ((190, 190, 255),)
    ),
    "shadow": BladeStyle(
        ((30, 8, 50), (6, 2, 10)), 0.85, 0, _shed(Shape.PUFF, (11, 20), -90, 0), ((24, 8, 40),)
    ),
    "gold": BladeStyle(
        ((200, 120, 10), (255, 200, 50), (255, 250, 200)),
        0.8,
        0,
        _shed(Shape.STAR, (7, 14), 120, 0.6),
        ((255, 210, 80),),
    ),
    "prism": BladeStyle(_RAINBOW, 0.85, 0, _shed(Shape.STAR, (6, 12), 0, 0.6), _RAINBOW),
}
