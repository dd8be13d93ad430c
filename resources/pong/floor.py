"""Paints the floor: a dark court at the bottom of a shaft of light. Either end of it can be the near one."""

import numpy as np

from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX
from resources.paint import Canvas, Field, ramp, smoothstep

SIDE_PX = 405
GRID_PX = 54


def _lines(field: Field, width: Field | float) -> Field:
    """Lit where the field is within `width` of a whole number."""
    return smoothstep(1, 0.3, np.abs(field - np.round(field)) / width)


def floor() -> Canvas:
    canvas = Canvas(FIELD_WIDTH_PX, FIELD_HEIGHT_PX, supersample=2)
    across, along = np.abs(canvas.x - FIELD_WIDTH_PX / 2), np.abs(canvas.y - FIELD_HEIGHT_PX / 2)
    radius = np.hypot(across, along)
    canvas.fill(1, ramp(radius, (0, "#1a1040"), (300, "#0d0926"), (560, "#060512")))

    grid = np.maximum(_lines(across / GRID_PX + 0.5, 0.022), _lines(along / GRID_PX + 0.5, 0.022))
    canvas.fill(grid * smoothstep(620, 60, radius), "#6a55e0", 0.2)
    dashes = (along < 1.2) * (radius > 150) * (across % 18 < 10)
    markings = np.maximum(smoothstep(1.8, 0.8, np.abs(radius - 150)), dashes)
    canvas.fill(canvas.blur(markings, 6), "#8d6bff", 0.5)
    canvas.fill(markings, "#8d6bff", 0.3)

    # The shaft's walls, in perspective from straight above.
    beside, height = across > SIDE_PX, np.maximum(across, 1) / SIDE_PX
    haze = ramp(height + along / 1400, (1, "#43156e"), (1.25, "#1d0c40"), (1.8, "#07051a"))
    canvas.fill(beside.astype(float), haze)
    ribs = _lines(along / height / GRID_PX + 0.5, 0.02)
    hoops = _lines(np.log(height) * 13, 0.03)
    mesh = np.maximum(ribs, hoops) * beside * smoothstep(1.85, 1, height)
    canvas.fill(canvas.blur(mesh, 4), "#ff3fc8", 0.6)
    canvas.fill(mesh, "#f45cff", 0.42)
    return canvas
