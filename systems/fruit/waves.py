"""Each mode's waves."""

from components.fruit import Fruit
from systems.fruit.settings import Wave

_FIVE = (Fruit.PEAR, Fruit.GRAPES, Fruit.APPLE, Fruit.BANANA, Fruit.BLUEBERRIES)
ORCHARD = (*_FIVE, Fruit.WATERMELON, Fruit.ORANGE, Fruit.STRAWBERRY, Fruit.PINEAPPLE)
_NO_BANANA = tuple(
    kind for kind in ORCHARD if kind is not Fruit.BANANA
)  # So that the special ones stand out.

NINJAS = (
    Wave(9, _FIVE[:2], pace=1.0),
    Wave(12, _FIVE[:3], pace=1.08),
    Wave(14, _FIVE[:4], pace=1.16, crossing=0.15),
    Wave(19, _FIVE, pace=1.25, crossing=0.25),
    Wave(26, _FIVE, pace=1.35, crossing=0.35),
)
ARCADE = tuple(Wave(12 + 2 * n, _NO_BANANA, pace=1 + 0.05 * n, crossing=0.03 * n) for n in range(6))
ZEN = tuple(Wave(14 + n, ORCHARD, pace=0.92 + 0.02 * n) for n in range(9))
COOP = tuple(
    Wave(4 + n, ORCHARD[: 3 + n], pace=0.8 + 0.03 * n, crossing=0.015 * n, longest_row=2 + n // 2)
    for n in range(20)
)
CLASSIC = tuple(
    Wave(4 + n, ORCHARD[: 3 + n], pace=0.85 + 0.04 * n, crossing=0.02 * n, longest_row=2 + n // 3)
    for n in range(16)
)
