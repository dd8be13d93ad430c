"""The window's icon."""

from PIL import Image
from pyglet.image import ImageData

import resources

SIZES = (16, 32, 48, 128)
"""Each system picks what suits its title bar and its task bar."""


def icons() -> list[ImageData]:
    with Image.open(resources.path("ui", "images", "icon.png")) as picture:
        upturned = picture.reduce(2).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return [ImageData(size, size, "RGBA", upturned.resize((size, size)).tobytes()) for size in SIZES]
