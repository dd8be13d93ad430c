"""The sprite sheet: every picture but the wall in one image, so that any mix of them is one draw call."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

import resources
from resources import sheet_index

IMAGE = resources.path("fruit", "images", "sheet.webp")
INDEX = resources.path("fruit", "images", "sheet.json")
WALL = resources.path("fruit", "images", "wall.jpg")

WIDTH_PIXELS = 2048
GUTTER_PIXELS = 16  # Shadows are drawn from a blurred copy of the sheet, in which neighbours must not mix.
OPENING_FRAMES = 5
STAINS = 4


class Cell(NamedTuple):
    """A picture's rectangle on the sheet, the point it turns about, and its pixels to a unit of size."""

    left: int
    top: int
    width: int
    height: int
    pivot_x: float
    pivot_y: float
    unit: float


def wall_path(dojo: str) -> Path:
    """Of a dojo that a feat unlocks."""
    return WALL.with_stem(f"wall-{dojo}")


def half_name(fruit: str, side: int, frame: int) -> str:
    return f"{fruit}-{'upper' if side > 0 else 'lower'}-{frame}"


def read_index() -> dict[str, Cell]:
    return sheet_index.read(INDEX, Cell)


def write(pictures: dict[str, tuple[Image.Image, float]]) -> None:
    """Trims (picture, unit) pairs and packs them in rows, tallest first."""
    boxes = {name: picture.getbbox() or (0, 0, 1, 1) for name, (picture, _) in pictures.items()}
    cells: dict[str, Cell] = {}
    x = y = next_y = GUTTER_PIXELS
    for name in sorted(boxes, key=lambda name: boxes[name][1] - boxes[name][3]):
        (picture, unit), (left, top, right, bottom) = pictures[name], boxes[name]
        if x + right - left + GUTTER_PIXELS > WIDTH_PIXELS:
            x, y = GUTTER_PIXELS, next_y
        pivot = x - left + picture.width / 2, y - top + picture.height / 2
        cells[name] = Cell(x, y, right - left, bottom - top, *pivot, unit)
        x, next_y = x + right - left + GUTTER_PIXELS, max(next_y, y + bottom - top + GUTTER_PIXELS)

    sheet = Image.new("RGBA", (WIDTH_PIXELS, next_y + -next_y % GUTTER_PIXELS))
    for name, cell in cells.items():
        sheet.paste(pictures[name][0].crop(boxes[name]), (cell.left, cell.top))
    sheet.save(IMAGE, quality=86)
    sheet_index.write(INDEX, cells)
