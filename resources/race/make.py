"""Makes NetRace's sounds, radio tunes and item icons. The tracks are Tiled maps, and are edited as such."""

import resources
from resources.race import effects, icons, tunes
from resources.synth import MUSIC_RATE_HZ, write


def make() -> None:
    sounds = resources.path("race", "sounds")
    for name, wave in effects.loops().items():
        write(sounds / f"{name}.wav", wave, loop=True)
    for name, wave in effects.bangs().items():
        write(sounds / f"{name}.wav", wave)
    for name, tune in tunes.TUNES.items():
        write(sounds / f"radio_{name}.ogg", tunes.played(tune), 0.6, loop=True, rate_hz=MUSIC_RATE_HZ)
    for name, canvas in icons.icons().items():
        canvas.save(resources.path("race", "images", f"{name}.png"))
