"""Paints the program's icon: a watermelon, cut in two. Its shapes are bold enough for 16 pixels."""

import numpy as np

from resources.paint import Canvas, ramp

SIZE = 512
MIDDLE = SIZE / 2
RADIUS = 178
CUT_RADIANS = np.radians(-32)
OUTLINE = "#140a1e"


def icon() -> Canvas:
    canvas = Canvas(SIZE, SIZE, supersample=2)
    tile = canvas.rect(16, 16, SIZE - 16, SIZE - 16, 104)
    canvas.fill(tile, ramp(canvas.y, (16, "#4a2a6a"), (SIZE, "#1c1030")))
    place = (canvas.x - MIDDLE + 1j * (canvas.y - MIDDLE)) * np.exp(-1j * CUT_RADIANS)
    for side in (-1, 1):
        _half(canvas, side * place - (-16 + 26j))
    blade = np.abs(place.imag) < 13 * (1 - (place.real / 262) ** 2)
    canvas.fill(tile * canvas.blur(blade.astype(np.float32), 9), "#8fe4ff", 1.4)
    canvas.fill(tile * blade, "#ffffff")
    return canvas


def _half(canvas: Canvas, place: np.ndarray) -> None:
    """`place` is measured from the middle of its cut edge, as complex numbers that run along that edge."""
    reach = np.abs(place)
    canvas.fill((reach < RADIUS + 8) & (place.imag > -8), OUTLINE)
    rings = (0, "#ff6a6a"), (134, "#ee2446"), (138, "#f4ffd8"), (150, "#d2f59a"), (154, "#46c04a")
    canvas.fill((reach < RADIUS) & (place.imag > 0), ramp(reach, *rings, (RADIUS, "#1c8a36")))
    for angle in np.radians([30, 70, 110, 150]):
        seed = place * np.exp(-1j * angle) - 90
        canvas.fill(np.hypot(seed.real / 17, seed.imag / 10) < 1, OUTLINE)
