"""Makes Minicraft's images and sounds: `python -m resources minicraft`."""

import resources
from resources import synth
from resources.minicraft import blocks, miners, sheet, sounds


def make() -> None:
    sheet.write(dict([*blocks.pictures(), *miners.pictures()]))
    folder = resources.path("minicraft", "sounds")
    for name, wave, peak in sounds.effects():
        synth.write(folder / f"{name}.wav", wave, peak)
    synth.write(folder / "music.ogg", sounds.music(), 0.35, loop=True, rate_hz=synth.MUSIC_RATE_HZ)
