"""The props that only the volcano and the city have."""

import random

from systems.race.view.palettes import DARK, LAVA, Palette
from systems.view.space.mesh import Mesh, box, circle, loft, polygon

WINDOWS = ((255, 214, 120), (130, 220, 255), (255, 130, 200), (255, 240, 210))
LAMPLIGHT = (255, 236, 170)


def tower(side: float, height: float, palette: Palette, chance: random.Random, bands: int = 3) -> Mesh:
    """An office block, with bands of lit windows."""
    light, rim = chance.choice(WINDOWS), side * 0.7072 + 0.02 * side
    floors = sorted(chance.sample(range(2, 12), bands))
    lit = [
        loft([circle(rim, height * (floor + up) / 12.5, 4) for up in (0, 0.4)], light, caps=False)
        for floor in floors
    ]
    walls = loft([circle(side * 0.7072, z, 4) for z in (-3, height)], palette.rock, caps=False)
    walls = walls.mottled(0.25, chance.randrange(99)) + polygon(circle(side * 0.7072, height, 4), DARK)
    return (walls + Mesh.join(lit).glowing(0.9)).turned(0.7854)


def lamp() -> Mesh:
    """It leans over towards +X."""
    post = loft([circle(0.2, z, 3) for z in (0, 8)], (120, 126, 150), caps=False)
    return post + box(3, 0.7, 0.3, LAMPLIGHT).moved(1.4, 0, 8).glowing()


def basalt(palette: Palette, chance: random.Random) -> Mesh:
    """A spike of rock, or a pool of lava with a rim."""
    if chance.random() < 0.55:
        top = (chance.uniform(-1, 1), chance.uniform(-1, 1), chance.uniform(5, 11))
        return loft([circle(2.2, -1, 4), [top] * 4], palette.rock, caps=False)
    rim = loft([circle(4.4, -1.5, 6), circle(2.8, 1.3, 6)], palette.rock, caps=False)
    return rim + loft([circle(2.8, 1.3, 6), circle(0, 2.2, 6)], LAVA, caps=False).glowing()
