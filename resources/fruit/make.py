"""Makes Fruit Ninjas' images and sounds: `python -m resources fruit`."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

import resources
from resources import synth
from resources.fruit import decals, dojo, music, orchard, sheet, sounds, studio, tropics, walls

# Each model, and the pixels to its radius: enough to be sharp on a screen 1,080 pixels high.
MODELS = (
    (orchard.apple, 68),
    (orchard.blueberries, 60),
    (orchard.grapes, 68),
    (orchard.orange, 68),
    (orchard.pear, 68),
    (orchard.pomegranate, 84),
    (orchard.strawberry, 56),
    (orchard.watermelon, 92),
    (tropics.banana, 72),
    (tropics.bomb, 72),
    (tropics.double, 72),
    (tropics.freeze, 72),
    (tropics.frenzy, 72),
    (tropics.giant, 112),
    (tropics.pineapple, 88),
)
FLAT = (
    decals.cross,
    decals.drips,
    decals.frost,
    decals.glow,
    decals.heart,
    decals.rays,
    decals.slash,
    decals.star,
)
OPENING_DEGREES = np.linspace(12, 46, sheet.OPENING_FRAMES).tolist()


def _pictures() -> Iterator[tuple[str, tuple[Image.Image, float]]]:
    """A fruit's unit of size is its radius; a flat picture's is half its width."""
    for build, radius in MODELS:
        model = build()
        yield build.__name__, (studio.whole(model, radius), radius)
        for side in (1, -1) if model.flesh else ():
            for frame, degrees in enumerate(OPENING_DEGREES):
                name = sheet.half_name(build.__name__, side, frame)
                yield name, (studio.half(model, radius, side, degrees), radius)
    flat = {paint.__name__: paint() for paint in FLAT}
    flat |= {f"stain-{seed}": decals.stain(seed) for seed in range(sheet.STAINS)}
    for name, canvas in flat.items():
        yield name, (canvas.image(), canvas.width / 2)


def make_images() -> None:
    dojo.wall().save(sheet.WALL)
    for wall in walls.WALLS:
        wall().save(sheet.wall_path(wall.__name__))
    sheet.write(dict(_pictures()))


def make_sounds() -> None:
    folder = resources.path("fruit", "sounds")
    for name, wave, peak in sounds.effects():
        synth.write(folder / f"{name}.wav", wave, peak)
    synth.write(folder / "fuse.wav", sounds.fuse(), 0.4, loop=True)
    synth.write(folder / "music.ogg", music.music(), 0.4, loop=True, rate_hz=synth.MUSIC_RATE_HZ)


def make() -> None:
    make_images()
    make_sounds()
