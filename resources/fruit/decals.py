"""Paints the flat pictures: stains, lights and marks. White ones are tinted as they are drawn."""

import numpy as np

from resources.paint import Canvas, curve, pairs, ramp, smoothstep


def stain(seed: int) -> Canvas:
    """Juice flung at the wall along the x axis: a pool, fingers that end in beads, and stray drops."""
    canvas, random = Canvas(288, 192, supersample=2), np.random.default_rng(seed)
    wet = canvas.ellipse(144, 96, 46, 35)
    for index in range(44):
        heading = np.exp(1j * random.uniform(0, 2 * np.pi))
        way = complex(1.5 * heading.real, heading.imag)
        bead, end = random.uniform(2.2, 6), 144 + 96j + way * random.uniform(40, 84)
        if index < 17:
            end = 144 + 96j + way * random.uniform(36, 72)
            base = 1j * heading * random.uniform(9, 16)
            corners = (144 + 96j + base, end + 0.1 * base, end - 0.1 * base, 144 + 96j - base)
            wet = np.maximum(wet, canvas.polygon(pairs(corners)))
        else:
            bead *= 0.8
        wet = np.maximum(
            wet, canvas.ellipse(end.real, end.imag, 1.35 * bead, bead, np.degrees(np.angle(way)))
        )
    wet = smoothstep(0.4, 0.52, canvas.blur(wet, 2))
    depth = canvas.blur(wet, 4)
    sheen = depth - np.roll(depth, (3, 3), axis=(0, 1))
    shade = ramp(0.5 * depth + 3 * sheen, (-0.1, "#9a9a9a"), (0.5, "#dcdcdc"), (0.8, "#ffffff"))
    canvas.fill(wet * (0.92 + 0.08 * canvas.noise(22, seed)), shade)
    return canvas


def drips() -> Canvas:
    """Runs of juice, from the middle of the picture downwards."""
    canvas = Canvas(256, 256, supersample=2)
    wet = 0 * canvas.x
    for x, end, width in ((106, 196, 3.6), (126, 246, 4.6), (150, 214, 4)):
        wet += canvas.line([(x, 128), (x, end)], width) + canvas.ellipse(x, end, 0.9 * width, 1.4 * width)
    canvas.fill(smoothstep(0.35, 0.6, canvas.blur(wet, 1.2)) * smoothstep(140, 172, canvas.y), "#cfcfcf")
    return canvas


def glow() -> Canvas:
    canvas = Canvas(96, 96, supersample=1)
    canvas.fill(smoothstep(47, 0, canvas.distance(48, 48)) ** 1.4, "#fff")
    return canvas


def rays() -> Canvas:
    canvas = Canvas(256, 256, supersample=2)
    angle, reach = np.arctan2(canvas.y - 128, canvas.x - 128), canvas.distance(128, 128)
    beams = smoothstep(0, 0.7, np.sin(11 * angle + 0.9 * np.sin(3 * angle))) + smoothstep(60, 0, reach)
    canvas.fill(np.clip(beams, 0, 1) * smoothstep(126, 10, reach), "#fff")
    return canvas


def slash() -> Canvas:
    """The flash of a cut, along the x axis."""
    canvas = Canvas(256, 40, supersample=2)
    width = 5 * np.clip(1 - np.abs(canvas.x - 128) / 126, 1e-3, 1) ** 1.3
    canvas.fill(
        np.exp(-(((canvas.y - 20) / width) ** 2)) + 0.4 * np.exp(-np.abs(canvas.y - 20) / width), "#fff"
    )
    return canvas


def cross() -> Canvas:
    """Two brush strokes: the mark of a miss."""
    canvas = Canvas(112, 112)
    strokes = (
        [(14, 24), (27, 12), (62, 48), (100, 96), (92, 99), (48, 62)],
        [(86, 11), (100, 23), (64, 62), (18, 101), (13, 94), (49, 50)],
    )
    mark = canvas.polygon(*(curve(stroke, closed=True) for stroke in strokes))
    canvas.fill(canvas.grow(mark, 3.5), "#3a0604")
    canvas.fill(mark, ramp(canvas.y, (10, "#ff5a40"), (100, "#d80e14")))
    return canvas


def heart() -> Canvas:
    canvas = Canvas(96, 96)
    turn = np.linspace(0, 2 * np.pi, 120)
    rise = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    outline = list(zip(48 + 38 * np.sin(turn) ** 3, 44 - 2.4 * rise, strict=True))
    shape = smoothstep(0.3, 0.4, canvas.blur(canvas.polygon(outline), 3))
    canvas.fill(canvas.grow(shape, 3.5), "#3a0610")
    canvas.fill(shape, ramp(canvas.distance(34, 30), (0, "#ff7a80"), (26, "#f52440"), (60, "#a80828")))
    canvas.fill(canvas.blur(canvas.ellipse(28, 29, 9, 5, -35), 1), "#fff", 0.85)
    return canvas


def star() -> Canvas:
    canvas = Canvas(48, 48)
    corners = [24 + 25j + (18, 8.5)[n % 2] * np.exp(1j * np.pi * (n / 5 - 0.5)) for n in range(10)]
    shape = canvas.polygon(pairs(corners))
    canvas.fill(canvas.grow(shape, 2.5), "#4a2a00")
    canvas.fill(shape, ramp(canvas.y, (8, "#fff6a0"), (40, "#ffb81c")))
    return canvas


def frost() -> Canvas:
    """Ice that creeps up from the bottom edge. It tiles from left to right."""
    canvas, random = Canvas(480, 150, supersample=2), np.random.default_rng(2)
    canvas.fill(smoothstep(10, 190, canvas.y + 14 * canvas.noise(30, 1, octaves=3)), "#bfeaff", 0.9)
    for layer in range(7):
        shards = []
        for _ in range(16):
            foot = complex(random.uniform(0, 480), 156)
            shard = np.exp(1j * random.normal(-np.pi / 2, 0.42)) * random.uniform(0.3, 1) * (140 - 14 * layer)
            corners = (0, shard * (0.7 + 0.09j), shard, shard * (0.7 - 0.09j))
            shards += [pairs(foot + c + tile for c in corners) for tile in (-480, 0, 480)]
        canvas.fill(canvas.polygon(*shards), "#ffffff" if layer % 2 else "#a8e2ff", 0.3)
    return canvas
