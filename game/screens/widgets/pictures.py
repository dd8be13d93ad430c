"""Shipped pictures in a menu. At most one is read in a frame, so a page full of them opens at once."""

import functools
import time
from pathlib import Path

from game.screens.widgets.widget import Box
from resources import path
from systems.view.sprites import BOX, WHITE, Picture, Sprites
from systems.view.stage import Stage
from systems.view.textures import TextureFile
from systems.view.theme import Colour

TROPHY = path("ui", "images", "trophy.png")
MIPMAPS = 2
FADE_SECONDS = 0.15
READ_EVERY_SECONDS = 1 / 60


class _Album:
    def __init__(self, stage: Stage) -> None:
        self._ctx, self._read_at = stage.ctx, 0.0
        self._pictures: dict[Path, tuple[Picture, float]] = {}

    def find(self, file: Path) -> tuple[Picture, float] | None:
        """With the time at which it was read. None until it has had its turn."""
        if file not in self._pictures and time.perf_counter() >= self._read_at + READ_EVERY_SECONDS:
            texture = TextureFile(file, mipmaps=MIPMAPS).texture(self._ctx)
            width, height = texture.size
            self._read_at = time.perf_counter()
            box = BOX.pack(0, 0, width, height, width / 2, height / 2, width)
            self._pictures[file] = Picture(texture, box), self._read_at
        return self._pictures.get(file)


_album = functools.cache(_Album)


class Pictures:
    """They are listed afresh each frame."""

    def __init__(self, stage: Stage) -> None:
        # Any sheet of our own spares the menu the making of the games' shared one, which takes frames.
        self._sprites = Sprites(stage, TextureFile(TROPHY, mipmaps=MIPMAPS).texture(stage.ctx))
        self._album = _album(stage)

    def add(self, file: Path, box: Box, tint: Colour = WHITE, alpha: float = 1, angle: float = 0) -> None:
        """As wide as the box, about its middle."""
        if found := self._album.find(file):
            alpha *= min((time.perf_counter() - found[1]) / FADE_SECONDS, 1.0)
            x, y = box.left + box.width / 2, box.bottom + box.height / 2
            self._sprites.add(found[0], x, y, angle, box.width, tint, alpha)

    def draw(self) -> None:
        self._sprites.draw()
