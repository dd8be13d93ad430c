"""Sprites from the fruit's own sheet, by name."""

import functools
from collections.abc import Sequence

import arcade

from resources.fruit import sheet
from systems.view.sprites import BOX, SHADOW_LEVEL, WHITE, Picture, Sprites
from systems.view.stage import Stage
from systems.view.textures import TextureFile

SMALL_DENSITY = 0.75
"""Up to this many pixels to a field unit, pictures are drawn from copies of half the size."""
SHEET = TextureFile(sheet.IMAGE, mipmaps=SHADOW_LEVEL)


@functools.cache
def _pictures(ctx: arcade.ArcadeContext) -> dict[str, Picture]:
    texture = SHEET.texture(ctx)
    return {name: Picture(texture, BOX.pack(*cell)) for name, cell in sheet.read_index().items()}


class Stamps:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._pictures = _pictures(stage.ctx)
        self._sprites = Sprites(stage, self._pictures["star"].sheet)

    def add(
        self,
        picture: str,
        x: float,
        y: float,
        size: float,
        angle: float = 0,
        colour: Sequence[float] = WHITE,
        alpha: float = 1,
        glow: float = 0,
    ) -> None:
        """`size` is a fruit's radius, or half a flat picture's width."""
        self._sprites.add(self._pictures[picture], x, y, angle, size, colour, alpha, glow)

    def draw(self, *, shadows: bool = False) -> None:
        self._sprites.draw(shadows=shadows, level=int(self._stage.density <= SMALL_DENSITY))
