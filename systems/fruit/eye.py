"""What a bot believes about the fruit."""

import math
from typing import Any

from components.fruit import RADIUS_PX, TOUGH, FruitKind, Sliced, Toss
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from systems.engine.scene import Scene
from systems.fruit.slice_detection import entry

Parts = dict[type, Any]
_TRUST_TICKS = 40  # A fruit that is still whole this long after the blade passed through was missed.


def in_sight(x: float, y: float) -> bool:
    return 0 < x < FIELD_WIDTH_PX and 0 < y < FIELD_HEIGHT_PX


class Eye:
    """Sees what the screen shows, a reaction time late.

    Like a player, it takes a fruit that its own pointer has passed through for cut, and does not wait
    for the server to say so. Without that, a far bot would hack at each of its fruit for a round trip.
    """

    def __init__(self, reaction_ticks: float) -> None:
        self._reaction_ticks = reaction_ticks
        self._whole_from: dict[int, float] = {}
        self._split_from: dict[int, float] = {}

    def watch(self, scene: Scene, now: int, start: tuple[float, float], end: tuple[float, float]) -> None:
        """Takes in one tick, in which the hand went from `start` to `end`."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        for fruit, (kind, _, place) in scene.query(FruitKind, Toss, Position):
            if fruit not in self._whole_from and in_sight(place.x, place.y):
                self._whole_from[fruit] = now + self._reaction_ticks
            if Sliced in scene.components[fruit]:
                self._split_from.setdefault(fruit, now + self._reaction_ticks)
            elif (
                (dx or dy)
                and kind.kind not in TOUGH
                and entry(x - place.x, y - place.y, dx, dy, RADIUS_PX[kind.kind]) is not None
            ):
                self._whole_from[fruit] = now + _TRUST_TICKS

    def whole(self, scene: Scene, now: int) -> list[Parts]:
        """All that it takes to be flying and uncut."""
        for notes in (self._whole_from, self._split_from):
            for gone in notes.keys() - scene.components.keys():
                del notes[gone]
        return [
            scene.components[fruit]
            for fruit, since in self._whole_from.items()
            if since <= now < self._split_from.get(fruit, math.inf)
        ]
