"""Paints the dojo's wall: old planks under a lamp, scarred by blades and shaded by bamboo."""

import numpy as np

from resources.paint import Canvas, Field, pairs, ramp, smoothstep

WIDTH, HEIGHT = 1920, 1080
SEAMS = (0, 205, 440, 655, 905, 1130, 1345, 1590, 1790, WIDTH)
RAIL_HEIGHTS = (52, HEIGHT - 40)
WOOD = ((0, "#22100a"), (0.3, "#502c18"), (0.6, "#7e4e2a"), (1, "#c08c54"))


def _planks(canvas: Canvas, random: np.random.Generator) -> Field:
    """How light the wood is at each point, from 0 to 1."""
    plank = np.digitize(canvas.x, SEAMS[1:-1])
    rows = (canvas.y.astype(int) + random.integers(0, HEIGHT, len(SEAMS))[plank]) % HEIGHT

    def grain(size: float, seed: int, stretch: float) -> Field:
        # Each plank reads the noise at a height of its own, so no grain runs across a seam.
        return np.take_along_axis(canvas.noise(size, seed, stretch=stretch), rows, axis=0)

    rings, knots = canvas.x / 19 + 2.6 * grain(150, 1, 5) + 0.16 * grain(14, 2, 7), np.zeros_like(canvas.x)
    for x, y in ((110, 760), (545, 270), (1240, 860), (1470, 330), (1850, 640)):
        reach = np.hypot(canvas.x - x, (canvas.y - y) / 2.1)
        rings += 5 * np.exp(-reach / 34) * (plank == np.digitize(x, SEAMS[1:-1]))
        knots += np.exp(-((reach / 12) ** 2))
    tone = 0.57 + random.uniform(-0.07, 0.07, len(SEAMS))[plank] + 0.06 * grain(70, 3, 6) - 0.3 * knots
    tone += -0.075 * np.cos(np.pi * rings) ** 6 + 0.04 * grain(2.4, 4, 26) + 0.025 * grain(9, 5, 30)
    tone -= 0.1 * smoothstep(0.9, 1.4, grain(1.8, 6, 8))
    for seam in SEAMS[1:-1]:
        aside = canvas.x - seam
        tone += 0.17 * np.exp(-(((aside - 6) / 2) ** 2)) - 0.12 * np.exp(-np.abs(aside) / 13)
        tone -= 0.6 * np.exp(-((aside / 3.2) ** 4))
    return np.asarray(tone)


def _carving(canvas: Canvas, random: np.random.Generator) -> Field:
    """How deep the wall is cut at each point by sword scars."""
    scars = []
    for _ in range(22):
        middle = complex(random.uniform(0, WIDTH), random.uniform(0, HEIGHT))
        along = np.exp(1j * (random.choice([-0.7, 0.7]) + random.normal(0, 0.3)))
        reach, gape = along * random.uniform(40, 170), 1j * along * random.uniform(1.2, 2.8)
        scars.append(pairs((middle - reach, middle + gape, middle + reach, middle - gape)))
    return canvas.blur(canvas.polygon(*scars), 0.8)


def _ring(canvas: Canvas) -> Field:
    """One stroke of a drying brush, nearly closed."""
    reach = canvas.distance(WIDTH / 2, HEIGHT / 2 + 10)
    turn = (np.arctan2(canvas.y - HEIGHT / 2, canvas.x - WIDTH / 2) / (2 * np.pi) - 0.36) % 1
    off = reach - 315 - 22 * turn + 3 * canvas.noise(40, 8)
    bristles = np.interp(off, np.linspace(-60, 60, 44), np.random.default_rng(3).random(44))
    stroke = smoothstep(2, -2, np.abs(off) - (50 - 26 * turn) * np.sqrt(np.clip(turn / 0.025, 0, 1)))
    return stroke * smoothstep(0, 0.15, bristles + 0.1 * canvas.noise(5, 9) + 0.9 - 2.05 * turn**1.6)


def _bamboo(canvas: Canvas, random: np.random.Generator) -> Field:
    """The shadow of the bamboo that grows outside the window."""
    shapes: list[list[complex]] = []
    for foot, lean, girth in ((70, 0.05, 21), (205, 0.14, 13), (1840, -0.04, 23), (1715, -0.12, 12)):
        joint, up = complex(foot, HEIGHT + random.uniform(0, 120)), np.exp(1j * (lean - np.pi / 2))
        while joint.imag > -100:
            section = (5 + 1.15j * girth, 30 + 1j * girth, 185 + 1j * girth, 210 + 1.15j * girth)
            shapes.append([joint + up * c for c in (*section, *np.conj(section[::-1]))])
            joint, up = joint + up * 215, up * np.exp(0.1j * lean)
            twig = up * np.exp(1j * np.sign(lean) * random.uniform(0.6, 1.2)) * random.uniform(70, 150)
            if joint.imag < 0.62 * HEIGHT:
                shapes.append([joint - 4, joint + twig, joint + 4])
                for fan in np.linspace(-0.2, 1.5, 4) + random.normal(0, 0.12, 4):
                    leaf = twig / abs(twig) * np.exp(1j * np.sign(lean) * fan) * random.uniform(110, 180)
                    outline = (0, 0.2 + 0.075j, 0.45 + 0.085j, 1, 0.45 - 0.06j, 0.2 - 0.06j)
                    shapes.append([joint + 0.9 * twig + leaf * c for c in outline])
    return canvas.blur(canvas.polygon(*map(pairs, shapes)), 4.5)


def wall() -> Canvas:
    canvas, random = Canvas(WIDTH, HEIGHT, supersample=1), np.random.default_rng(5)
    cuts = _carving(canvas, random)
    tone = _planks(canvas, random) - 0.3 * cuts + 0.2 * np.roll(cuts, 3, axis=0) - 0.13 * _ring(canvas)

    top, bottom = RAIL_HEIGHTS
    inside = np.minimum(canvas.y - top, bottom - canvas.y)
    rail = 0.34 + 0.06 * canvas.noise(90, 7, stretch=0.025) + 0.2 * np.exp(-(((inside + 3) / 2) ** 2))
    tone = np.where(inside < 0, rail, tone - 0.4 * np.exp(-np.abs(inside) / 16))
    canvas.fill(1, ramp(tone, *WOOD))
    for x in np.convolve(SEAMS, (0.5, 0.5), "valid").tolist():
        for y in (top / 2, (bottom + HEIGHT) / 2):
            canvas.fill(canvas.ellipse(x + 1, y + 2, 9), "#140803", 0.7)
            canvas.fill(
                canvas.ellipse(x, y, 7), ramp(canvas.distance(x - 2, y - 3), (0, "#e8c070"), (9, "#4a3010"))
            )

    canvas.fill(_bamboo(canvas, random), "#140704", 0.36)
    lamp = np.hypot((canvas.x - 0.47 * WIDTH) / WIDTH, (canvas.y - 0.36 * HEIGHT) / (1.35 * HEIGHT))
    canvas.fill(smoothstep(0.4, 0, lamp), "#ffc070", 0.09)
    canvas.fill(smoothstep(0.08, 0.74, lamp), "#140704", 0.62)
    return canvas
