"""Paints the cup."""

import numpy as np

from resources.paint import Canvas, curve, ramp

SIZE = 320
MIDDLE = SIZE / 2
OUTLINE = "#3a1c08"


def _both_sides(half: list[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(MIDDLE + x, y) for x, y in half] + [(MIDDLE - x, y) for x, y in reversed(half)]


def trophy() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    grip = curve([(70, 58), (112, 50), (132, 78), (112, 124), (54, 152)])
    handles = np.maximum(*(canvas.line([(MIDDLE + side * x, y) for x, y in grip], 15) for side in (-1, 1)))
    side = curve([(86, 30), (82, 90), (62, 150), (22, 188), (12, 212), (20, 236), (52, 252)])
    body = canvas.polygon(_both_sides(side))
    rim, knot = canvas.rect(66, 18, SIZE - 66, 38, 10), canvas.ellipse(MIDDLE, 200, 27, 9)
    plinth = canvas.rect(88, 250, SIZE - 88, 304, 8)
    canvas.fill(canvas.grow(np.clip(handles + body + rim + plinth, 0, 1), 5), OUTLINE)

    def gold(across: np.ndarray) -> np.ndarray:
        stops = "#a85e08", "#ffd54a", "#fff8d0", "#ffc832", "#c97a0a", "#f0b028"
        return ramp(across, *zip((-1, -0.65, -0.42, -0.1, 0.7, 1), stops, strict=True))

    canvas.fill(handles, ramp(canvas.y, (45, "#ffe27a"), (150, "#b86c0a")))
    half_width = np.interp(canvas.y, [y for _, y in side], [x for x, _ in side])
    canvas.fill(body, gold((canvas.x - MIDDLE) / half_width))
    canvas.fill(body * canvas.blur(canvas.rect(0, 30, SIZE, 46), 4), "#7a4004", 0.5)
    canvas.fill(rim, gold((canvas.x - MIDDLE) / 94))
    canvas.fill(knot, gold((canvas.x - MIDDLE) / 27))
    turns = np.arange(10) * np.pi / 5
    reach = np.where(np.arange(10) % 2, 16, 38)
    star = canvas.polygon(list(zip(MIDDLE + reach * np.sin(turns), 102 - reach * np.cos(turns), strict=True)))
    canvas.fill(canvas.grow(star, 3), "#9a5406")
    canvas.fill(star, ramp(canvas.y, (64, "#fffbe0"), (135, "#ffd54a")))
    canvas.fill(plinth, ramp(canvas.y, (250, "#7a3f26"), (304, "#3e1c12")))
    canvas.fill(canvas.rect(118, 266, SIZE - 118, 288, 4), gold((canvas.x - MIDDLE) / 42))
    return canvas
