"""The four items, as the dashboard shows them."""

import math

from resources.paint import Canvas, Field, Paint, curve, ramp

SIDE = 128


def _icon(*layers: tuple[Field, Paint]) -> Canvas:
    canvas = Canvas(SIDE, SIDE)
    for mask, _ in layers:
        canvas.fill(canvas.grow(mask, 3), "#fff7e8")
    for mask, paint in layers:
        canvas.fill(mask, paint)
    return canvas


def icons() -> dict[str, Canvas]:
    c = Canvas(SIDE, SIDE)

    def lit(top: str, bottom: str) -> Field:
        return ramp(c.y, (14, top), (114, bottom))

    bolt = c.polygon([(78, 10), (28, 72), (58, 72), (48, 118), (100, 52), (68, 52)])
    half = curve([(64, 12), (84, 22), (106, 26), (102, 74), (84, 102), (64, 116)])
    shield = c.polygon(half + [(SIDE - x, y) for x, y in reversed(half)])
    tube = c.ellipse(70, 58, 56, 18, -45) * (c.x - c.y > -44)
    fins = c.polygon([(52, 56), (26, 58), (16, 74), (44, 76), (52, 84), (54, 112), (70, 102), (72, 76)])
    rays = [(52 * math.cos(math.pi * turn / 4), 52 * math.sin(math.pi * turn / 4)) for turn in range(4)]
    spikes = sum((c.line([(64 - x, 64 - y), (64 + x, 64 + y)], 10) for x, y in rays), c.alpha).clip(0, 1)
    return {
        "boost": _icon((bolt, lit("#ffe84a", "#ff7a18"))),
        "shield": _icon(
            (shield, lit("#6fe0ff", "#2060e0")), (shield * (c.x > 64), lit("#40b4f8", "#1440b0"))
        ),
        "missile": _icon(
            (c.ellipse(32, 96, 22, 9, -45), "#ffb020"),
            (fins, "#e03028"),
            (tube, lit("#ffffff", "#8892a8")),
            (tube * (c.x - c.y > 46), "#e03028"),
        ),
        "mine": _icon(
            (spikes, "#ffc428"),
            (c.ellipse(64, 64, 37), lit("#646878", "#14141c")),
            (c.ellipse(64, 64, 12), "#ff3828"),
        ),
    }
