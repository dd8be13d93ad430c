"""The menus' star and tick. The bundled fonts lack them, and a system's may too."""

import math

from PIL import Image, ImageDraw

ADVANCE = 0.84
_FINER = 4
# Corners, as shares of the text's size, to the right of the pen and above the baseline.
SIGNS = {
    "★": [
        (0.42 + reach * math.sin(n * math.tau / 10), 0.33 + reach * math.cos(n * math.tau / 10))
        for n, reach in enumerate([0.42, 0.17] * 5)
    ],
    "✓": [(0.06, 0.32), (0.15, 0.41), (0.31, 0.22), (0.69, 0.73), (0.78, 0.65), (0.32, 0.02)],
}


def paint(sign: str, pixels: int, stroke: float, size: tuple[int, int], pen: tuple[int, int]) -> Image.Image:
    """Swollen by `stroke` pixels. Pillow's polygons have hard edges, so it is painted larger and reduced."""
    layer = Image.new("L", (size[0] * _FINER, size[1] * _FINER))
    corners = [((pen[0] + x * pixels) * _FINER, (pen[1] - y * pixels) * _FINER) for x, y in SIGNS[sign]]
    draw = ImageDraw.Draw(layer)
    draw.polygon(corners, 255)
    draw.line(corners + corners[:2], 255, round(2 * stroke * _FINER), "curve")
    return layer.reduce(_FINER)
