"""Paints the dojos that feats unlock. All are dark, so that the fruit stands out."""

from collections.abc import Iterator

import numpy as np

from resources.fruit.dojo import HEIGHT, RAIL_HEIGHTS, WIDTH
from resources.paint import Canvas, Field, curve, pairs, ramp, smoothstep


def _blank(seed: int) -> tuple[Canvas, np.random.Generator]:
    return Canvas(WIDTH, HEIGHT, supersample=1), np.random.default_rng(seed)


def _framed(canvas: Canvas, wood: tuple[str, str], panels: int = 0) -> Canvas:
    """Lays rails over it, and the stiles of a folding screen, and darkens its corners."""
    top, bottom = RAIL_HEIGHTS
    inside = np.minimum(canvas.y - top, bottom - canvas.y)
    if panels:
        pitch = WIDTH / panels
        fold = np.abs(canvas.x / pitch % 2 - 1)
        canvas.fill(fold * (canvas.x // pitch % 2), "#000", 0.16)
        inside = np.minimum(inside, np.abs((canvas.x + pitch / 2) % pitch - pitch / 2) - 4)
    canvas.fill(np.exp(-np.abs(inside) / 12), "#000", 0.5)
    tone = 0.4 + 0.15 * canvas.noise(90, 7, stretch=0.025) + 0.6 * np.exp(-(((inside + 3) / 2) ** 2))
    canvas.fill(smoothstep(0.7, -0.7, inside), ramp(tone, (0, wood[0]), (1, wood[1])))
    reach = np.hypot((canvas.x - WIDTH / 2) / WIDTH, (canvas.y - 0.42 * HEIGHT) / (1.35 * HEIGHT))
    canvas.fill(smoothstep(0.15, 0.78, reach), "#050308", 0.55)
    return canvas


def _ridges(canvas: Canvas, colours: list[str], mist: str, first_y: float) -> None:
    """Ranges of hills, from far to near, with mist at their feet."""
    for index, colour in enumerate(colours):
        wander = canvas.noise(260 - 30 * index, 20 + index, octaves=4)[100 * index]
        depth = canvas.y - (first_y + 105 * index + (120 - 18 * index) * wander)
        canvas.fill(smoothstep(-1, 1, depth), ramp(depth, (0, colour), (330, mist)))


def moon() -> Canvas:
    """A night sky, painted on a folding screen."""
    canvas, random = _blank(1)
    canvas.fill(1, ramp(canvas.y, (0, "#0c1230"), (500, "#1e2c60"), (800, "#3a4a86")))
    stars = np.zeros_like(canvas.x)
    stars[random.integers(60, 700, 260), random.integers(0, WIDTH, 260)] = random.uniform(1, 3, 260) ** 2.4
    canvas.fill(canvas.blur(stars, 1.2), "#e6ecff")
    reach = canvas.distance(1440, 300)
    canvas.fill(smoothstep(520, 100, reach) ** 2, "#8ea4e6", 0.4)
    seas = 0.5 + 0.3 * canvas.noise(55, 3, octaves=4)
    canvas.fill(smoothstep(151, 149, reach), ramp(seas, (0, "#9aa4c4"), (1, "#dcdcd4")))
    clouds = canvas.noise(420, 5, octaves=4, stretch=0.09) - np.abs(canvas.y - 420) / 330
    canvas.fill(smoothstep(0, 0.5, clouds), "#56669e", 0.6)
    _ridges(canvas, ["#27366a", "#1a2552", "#101838", "#080d22"], "#35447c", 640)
    canvas.fill(0.5 + 0.5 * canvas.noise(2.5, 8), "#000", 0.1)
    return _framed(canvas, ("#08060c", "#5c4c38"), 4)


def _twigs(
    random: np.random.Generator, start: complex, way: complex, girth: float
) -> Iterator[tuple[list[complex], float]]:
    kink = start + way * (0.5 + 1j * random.normal(0, 0.12))
    yield [start, kink, start + way], girth
    for turn in (-0.45, 0.35) if girth > 4 else ():
        onward = way * random.uniform(0.6, 0.85) * np.exp(1j * (turn + random.normal(0, 0.16)))
        yield from _twigs(random, start + way, onward, girth * 0.6)


def blossom() -> Canvas:
    """Cherry boughs at dusk, on a folding screen."""
    canvas, random = _blank(4)
    canvas.fill(1, ramp(canvas.y, (0, "#34183c"), (480, "#6a2e52"), (760, "#a8565a")))
    canvas.fill(smoothstep(112, 110, canvas.distance(1180, 660)), "#e89a78", 0.75)
    _ridges(canvas, ["#6c3454", "#4a2444", "#2c162e"], "#7c4058", 740)
    twigs = [*_twigs(random, -30 + 330j, 250 - 70j, 34), *_twigs(random, 1950 + 130j, -220 + 50j, 28)]
    wood = np.zeros_like(canvas.x)
    for points, girth in twigs:
        wood = np.maximum(wood, canvas.line(curve(pairs(points)), girth))
    canvas.fill(canvas.blur(wood, 0.8), "#1c0c14")
    thin = [point for points, girth in twigs if girth < 14 for point in points[1:]]
    turn = np.linspace(0, 2 * np.pi, 50)
    for colour, count in (("#a04c78", 300), ("#d07c9c", 190), ("#eab0c2", 90)):
        places = random.choice(thin, count) + random.normal(0, 24, count) + 1j * random.normal(0, 20, count)
        petals = (0.55 + 0.45 * np.abs(np.cos(2.5 * turn)) ** 0.6) * np.exp(1j * turn)
        flowers = [pairs(at + random.uniform(9, 16) * np.exp(6j * random.random()) * petals) for at in places]
        canvas.fill(canvas.blur(canvas.polygon(*flowers), 0.7), colour)
        canvas.fill(canvas.blur(canvas.polygon(*(pairs(at + 3 * petals) for at in places)), 0.9), "#7c2048")
    canvas.fill(0.5 + 0.5 * canvas.noise(2.5, 8), "#000", 0.12)
    return _framed(canvas, ("#14060a", "#6e3428"), 3)


def grove() -> Canvas:
    """A fence of green bamboo, in dappled light."""
    canvas, random = _blank(2)
    seams = np.cumsum(random.uniform(74, 112, 30)) - 120
    pole = np.digitize(canvas.x, seams)
    across = (canvas.x - seams[pole - 1]) / (seams[pole] - seams[pole - 1]) * 2 - 1
    section = random.uniform(280, 380, 31)[pole]
    node = (canvas.y + random.uniform(0, 400, 31)[pole] - 9 * (1 - across**2)) % section - section / 2
    tone = np.sqrt(np.clip(1 - across**2, 0, 1)) * (0.55 + random.uniform(-0.08, 0.08, 31)[pole])
    tone += 0.14 * np.exp(-(((across + 0.35) / 0.2) ** 2)) + 0.03 * canvas.noise(2.4, 4, stretch=40)
    tone += (
        0.16 * np.exp(-(((node + 6) / 3) ** 2))
        - 0.3 * np.exp(-((node / 2.6) ** 2))
        - 0.1 * np.exp(-np.abs(node) / 22)
    )
    tone += 0.09 * smoothstep(0.1, 0.8, canvas.noise(110, 6, octaves=2))
    canvas.fill(1, ramp(tone, (0, "#04100a"), (0.3, "#14321c"), (0.6, "#2e5a2c"), (1, "#8aa850")))
    canvas.fill(
        smoothstep(0.2, 1, np.sin((canvas.x + 0.55 * canvas.y) / 130)) * smoothstep(900, 0, canvas.y),
        "#e8f0a0",
        0.1,
    )
    return _framed(canvas, ("#140c04", "#7a5c28"))


def forge() -> Canvas:
    """Rough stone, lit from below by coals."""
    canvas, random = _blank(3)
    x, y = canvas.x + 4 * canvas.noise(60, 1, octaves=3), canvas.y + 4 * canvas.noise(60, 2, octaves=3)
    course = ((y + 108) // 160).astype(int)
    length = random.uniform(250, 340, 9)[course]
    along = (x + 20 + random.uniform(0, 300, 9)[course]) / length
    dx, dy = (0.5 - np.abs(along % 1 - 0.5)) * length, 80 - np.abs((y + 108) % 160 - 80)
    inside: Field = 16 - np.hypot(np.maximum(16 - dx, 0), np.maximum(16 - dy, 0))
    height = 9 * smoothstep(2, 16, inside) + 3 * canvas.noise(46, 3, octaves=5)
    tone = 0.45 + random.uniform(-0.09, 0.09, (9, 12))[course, along.astype(int)] + 0.04 * canvas.noise(3, 5)
    tone -= 0.3 * np.gradient(height, axis=0)
    canvas.fill(1, ramp(tone, (0, "#0c0a0e"), (0.5, "#3e3a44"), (1, "#847a7c")))
    heat = smoothstep(420, 1150, canvas.y + 90 * canvas.noise(260, 9))
    joints = smoothstep(5, 2, inside)
    canvas.fill(joints, ramp(heat, (0, "#08060a"), (0.35, "#5a1206"), (0.7, "#e05410"), (1, "#ffc050")))
    canvas.fill(canvas.blur(joints * heat, 12), "#ff6a14", 0.9)
    canvas.fill(heat, "#e8480c", 0.22)
    return _framed(canvas, ("#08080a", "#5a5458"))


WALLS = (moon, blossom, grove, forge)
