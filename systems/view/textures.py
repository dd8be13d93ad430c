"""Shipped pictures that are too large to load within a frame."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import arcade
from arcade.gl import Texture2D
from PIL import Image
from pyglet import gl

from systems.view.loading import Resume, Steps, in_background

STRIP_ROWS = 128

_loaded: dict[tuple[arcade.ArcadeContext, "TextureFile"], Texture2D] = {}


class _Strip(NamedTuple):
    level: int
    box: tuple[int, int, int, int]
    pixels: bytes


@dataclass(frozen=True, slots=True)
class TextureFile:
    """Becomes one texture for each window, with premultiplied colours and sides divided by `reduction`."""

    path: Path
    reduction: int = 1
    mipmaps: int = 0

    def texture(self, ctx: arcade.ArcadeContext) -> Texture2D:
        """Loads it now, unless `load` has."""
        if (ctx, self) not in _loaded:
            for _ in self._upload(ctx, *self._decode()):
                pass
        return _loaded[ctx, self]

    def load(self, ctx: arcade.ArcadeContext) -> Steps[None]:
        if (ctx, self) not in _loaded:
            yield from self._upload(ctx, *(yield from in_background(self._decode)))

    def _decode(self) -> tuple[list[tuple[int, int]], list[_Strip]]:
        """Each level's size, and their pixels. Software rendering takes frames to make mipmaps itself."""
        with Image.open(self.path) as file:
            image = file.convert("RGBA").convert("RGBa").reduce(self.reduction)
        sizes, strips = [], []
        for level in range(self.mipmaps + 1):
            if level:
                image = image.reduce(2, (0, 0, image.width // 2 * 2, image.height // 2 * 2))
            sizes.append(image.size)
            for top in range(0, image.height, STRIP_ROWS):
                strip = image.crop((0, top, image.width, min(top + STRIP_ROWS, image.height)))
                strips.append(_Strip(level, (0, top, strip.width, strip.height), strip.tobytes()))
        return sizes, strips

    def _upload(
        self, ctx: arcade.ArcadeContext, sizes: list[tuple[int, int]], strips: list[_Strip]
    ) -> Steps[None]:
        texture = ctx.texture(sizes[0], wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
        texture.use(ctx.default_texture_unit)
        for level, size in enumerate(sizes[1:], 1):  # arcade has no way to make room for a level.
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, level, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None
            )
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, self.mipmaps)
        if self.mipmaps:
            texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
        for level, box, pixels in strips:
            yield Resume.AT_ONCE
            texture.write(pixels, level, box)
        _loaded[ctx, self] = texture
