"""Makes PongOut's floor, sounds and music."""

from resources import path
from resources.pong.floor import floor
from resources.pong.music import music
from resources.pong.sounds import effects
from resources.synth import MUSIC_RATE_HZ, write


def make() -> None:
    floor().save(path("pong", "images", "floor.jpg"))
    for name, (wave, peak) in effects().items():
        write(path("pong", "sounds", f"{name}.wav"), wave, peak)
    write(path("pong", "sounds", "music.ogg"), music(), 0.45, loop=True, rate_hz=MUSIC_RATE_HZ)
