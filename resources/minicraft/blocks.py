"""Paints the blocks' tops and sides, and what is laid over them."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from PIL import Image, ImageDraw

from components.minicraft import FUSE_SECONDS, STACK_ITEMS
from resources.minicraft.pixels import drawn, numeral, outlined
from resources.minicraft.sheet import CELL_TEXELS, FRAMES, VARIANTS

WIDTH, HEIGHT = CELL_TEXELS
SIDE_TEXELS = 10
Pen = ImageDraw.ImageDraw
Painter = Callable[[Pen, Random, int], None]

# Each from dark to light.
EARTH = ("#4e3322", "#5f402a", "#6b4930", "#795538", "#93704c")
GRASS = ("#3d8535", "#4f9e3c", "#58a942", "#63b549", "#86cf5c")
WATER = ("#235fb0", "#2a70c4", "#2f7acd", "#4b9be0", "#a6dcf7")
ROCK = ("#565a6b", "#7d8292", "#8c91a0", "#9ba0ad", "#bfc4cd")
WOOD = ("#6e4320", "#b07a3c", "#bf8846", "#cc9752", "#e3b673")
GOLD = ("#a8660c", "#e5a11c", "#f7bf2b", "#ffd84d", "#fff6b8")
TNT = ("#701616", "#b3241f", "#d2342a", "#e84a38", "#ff8266")
PETALS = {6: "#fff4f0", 7: "#ff9ec4"}


def _mottle(pen: Pen, rng: Random, shades: Sequence[str], grain: int = 2) -> None:
    for y in range(HEIGHT):
        for x in range(-(y % grain), WIDTH, grain):
            pen.line((x, y, x + grain - 1, y), rng.choices(shades[1:4], (1, 4, 1))[0])


def _spots(rng: Random, count: int) -> Iterator[tuple[int, int]]:
    return ((rng.randrange(2, WIDTH - 4), rng.randrange(3, HEIGHT - 3)) for _ in range(count))


def _bevel(pen: Pen, light: str, dark: str) -> None:
    pen.line((0, HEIGHT - 1, WIDTH - 1, HEIGHT - 1, WIDTH - 1, 0), dark)
    pen.line((0, HEIGHT - 2, 0, 0, WIDTH - 2, 0), light)


def _earth(pen: Pen, rng: Random, variant: int) -> None:
    _mottle(pen, rng, EARTH)
    for x, y in _spots(rng, 3):
        pen.line((x, y, x + 1, y), EARTH[4])
        pen.line((x, y + 1, x + 2, y + 1), EARTH[0])


def _grass(pen: Pen, rng: Random, variant: int) -> None:
    _mottle(pen, rng, GRASS)
    _bevel(pen, GRASS[3], GRASS[1])
    for x, y in _spots(rng, 1 + variant % 3):
        pen.point([(x, y), (x + 1, y + 1), (x + 2, y), (x + 2, y + 1)], GRASS[0])
        pen.point([(x, y - 1), (x + 2, y - 1), (x + 3, y - 2)], GRASS[4])
    for x, y in _spots(rng, 1 if variant in PETALS else 0):
        pen.point([(x, y + 2), (x + 1, y + 1)], GRASS[0])
        pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], PETALS[variant])
        pen.point((x, y), "#f0a23a")


def _rock(pen: Pen, rng: Random, variant: int) -> None:
    _mottle(pen, rng, ROCK, grain=3)
    for x, y in _spots(rng, 3):
        length = rng.randrange(2, 5)
        pen.line((x, y, x + length, y, x + length + 1, y - 1), "#6a6f80")
        pen.line((x, y + 1, x + length, y + 1), "#aeb3be")
    _bevel(pen, ROCK[4], "#6a6f80")


def _wood(pen: Pen, rng: Random, variant: int) -> None:
    _mottle(pen, rng, WOOD, grain=6)
    for y in range(0, HEIGHT, 4):
        joint = rng.randrange(4, WIDTH - 4)
        pen.line((0, y + 3, WIDTH, y + 3), "#8d5c2b")
        pen.line((joint, y, joint, y + 2), "#8d5c2b")
        pen.point((joint + 2, y + 1), WOOD[0])
    _bevel(pen, WOOD[4], WOOD[0])


def _gold(pen: Pen, rng: Random, variant: int) -> None:
    _mottle(pen, rng, GOLD, grain=4)
    pen.rectangle((2, 2, WIDTH - 3, HEIGHT - 3), outline=GOLD[1])
    for x in (5, 6, 9):
        pen.line((x, 11, x + 7, 4), GOLD[4])
    _bevel(pen, GOLD[4], GOLD[0])


def _tnt(pen: Pen, rng: Random, variant: int) -> None:
    for x in range(WIDTH):
        pen.line((x, 0, x, HEIGHT), TNT[(3, 2, 2, 1)[x % 4]])
    pen.rectangle((5, 3, WIDTH - 6, HEIGHT - 4), "#f4ead8", TNT[0])
    _bevel(pen, TNT[4], TNT[0])


def _water(variant: int, frame: int) -> Image.Image:
    rng, image = Random(variant), Image.new("RGBA", CELL_TEXELS)
    pen = ImageDraw.Draw(image)
    _mottle(pen, rng, (WATER[0], WATER[1], WATER[2], WATER[2]), grain=6)
    for x, y in _spots(rng, 3):
        age = (frame + rng.randrange(FRAMES)) % FRAMES
        pen.line((x + age - 2, y, x + age + (0, 2, 3, 0)[age], y), WATER[4 if age == 2 and y % 2 else 3])
    return image


def _top(paint: Painter, variant: int) -> Image.Image:
    image = Image.new("RGBA", CELL_TEXELS)
    paint(ImageDraw.Draw(image), Random(variant), variant)
    return image


def _side(name: str, top: Image.Image) -> Image.Image:
    """The top's pattern in shade. Turf hangs over earth."""
    image = (_top(_earth, 1) if name == "grass" else top).crop((0, 2, WIDTH, 2 + SIDE_TEXELS))
    pen, rng = ImageDraw.Draw(image), Random(0)
    for x in range(WIDTH):
        if name == "grass":
            pen.line((x, 0, x, rng.choice((0, 1, 1))), GRASS[1])
        elif name == "tnt":
            pen.line((x, 0, x, SIDE_TEXELS), TNT[(3, 2, 2, 0)[x % 4]])
            pen.line((x, 2, x, 3), "#f4ead8")
    return Image.alpha_composite(
        image, Image.new("RGBA", image.size, (16, 12, 40, 40 if name == "gold" else 120))
    )


def _overlays() -> Iterator[tuple[str, list[Image.Image]]]:
    yield "white", [Image.new("RGBA", (1, 1), "#fff")]
    nugget = drawn(
        ".oooo. ollggo olggdo oggddo .oooo.", {"l": GOLD[4], "g": GOLD[3], "d": GOLD[1], "o": "#6b3d08"}
    )
    glints = ("", "..... ..#.. .###. ..#.. .....", "..#.. ..#.. ##### ..#.. ..#..", "")
    frames = [Image.new("RGBA", (18, 12)) for _ in glints]
    for frame, glint in zip(frames, glints, strict=True):
        for place in ((1, 5), (11, 7), (8, 1)):
            frame.paste(nugget, place, nugget)
        if glint:
            frame.alpha_composite(drawn(glint, {"#": "#fff"}), (8, 0))
    yield "specks", frames
    cursor = Image.new("RGBA", CELL_TEXELS)
    pen = ImageDraw.Draw(cursor)
    pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), "#ffffff28", "#fff")
    pen.rectangle((6, 0, WIDTH - 7, HEIGHT), "#ffffff28")
    pen.rectangle((0, 5, WIDTH, HEIGHT - 6), "#ffffff28")
    yield "cursor", [cursor]
    stripes = " ".join("".join("#."[(x + y) // 4 % 2] for x in range(WIDTH)) for y in range(HEIGHT))
    yield "danger", [drawn(stripes, {"#": "#ff2a1cb4", ".": "#ff2a1c30"})]
    for fuse in range(1, FUSE_SECONDS + 1):
        yield f"fuse-{fuse}", [numeral(fuse, "#2a1414")]
        yield f"buried-fuse-{fuse}", [outlined(numeral(fuse, "#fff"), TNT[1])]
    for count in range(1, STACK_ITEMS + 1):
        yield f"count-{count}", [outlined(numeral(count, "#fff"), "#2b2a36")]


def pictures() -> Iterator[tuple[str, list[Image.Image]]]:
    for paint in (_earth, _grass, _rock, _wood, _gold, _tnt):
        name = paint.__name__.lstrip("_")
        yield f"side-{name}", [_side(name, _top(paint, 0))]
        for variant in range(VARIANTS):
            yield f"top-{name}-{variant}", [_top(paint, variant)]
    yield "side-water", [_side("water", _water(0, 0))]
    for variant in range(VARIANTS):
        yield f"top-water-{variant}", [_water(variant, frame) for frame in range(FRAMES)]
    yield from _overlays()
