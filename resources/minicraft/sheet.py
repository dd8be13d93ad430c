"""The sprite sheet: every picture in one image, an animation's frames side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

import resources
from resources import sheet_index

IMAGE = resources.path("minicraft", "images", "sheet.png")
INDEX = resources.path("minicraft", "images", "sheet.json")

CELL_TEXELS = (24, 16)
"""A cell seen from the front and above."""
VARIANTS = 8
FRAMES = 4
SLOT_TEXELS = 26
SLOTS_ACROSS = 16


class Slot(NamedTuple):
    """A picture's rectangle on the sheet, and how far to the right its next frame lies."""

    left: int
    top: int
    width: int
    height: int
    stride: int


def read_index() -> dict[str, Slot]:
    return sheet_index.read(INDEX, Slot)


def write(pictures: Mapping[str, Sequence[Image.Image]]) -> None:
    """Each picture has one frame or `FRAMES`. The animated ones go first, so that none wraps round."""
    count = sum(map(len, pictures.values()))
    sheet = Image.new("RGBA", (SLOTS_ACROSS * SLOT_TEXELS, -(-count // SLOTS_ACROSS) * SLOT_TEXELS))
    slots, used = {}, 0
    for name, frames in sorted(pictures.items(), key=lambda entry: -len(entry[1])):
        left, top = used % SLOTS_ACROSS * SLOT_TEXELS, used // SLOTS_ACROSS * SLOT_TEXELS
        slots[name] = Slot(left, top, *frames[0].size, SLOT_TEXELS if len(frames) > 1 else 0)
        for number, frame in enumerate(frames):
            sheet.paste(frame, (left + number * SLOT_TEXELS, top))
        used += len(frames)
    IMAGE.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(IMAGE, optimize=True)
    sheet_index.write(INDEX, slots)
