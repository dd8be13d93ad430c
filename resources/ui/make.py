"""Makes the sounds of the menus and the shared HUD, the cup and the icon."""

from resources import path
from resources.synth import (
    MUSIC_RATE_HZ,
    Wave,
    bell,
    decay,
    glide,
    mix,
    note,
    pluck,
    reverb,
    sequence,
    sine,
    triangle,
    wrap,
    write,
)
from resources.ui.icon import icon
from resources.ui.trophy import trophy

BEAT_SECONDS = 0.5


def knock(hz: float) -> Wave:
    """A wood block."""
    return mix(sine(glide(hz, hz * 0.8, 0.09), 0.09), 0.4 * sine(hz * 2.7, 0.09)) * decay(0.09, 0.012)


def tone(name: str, seconds: float) -> Wave:
    return triangle(note(name), seconds) * decay(seconds, seconds / 3)


def run_of(names: str, step_seconds: float, ring_seconds: float) -> Wave:
    return sequence(
        (index * step_seconds, mix(pluck(note(name), ring_seconds), 0.5 * bell(note(name), ring_seconds)))
        for index, name in enumerate(names.split())
    )


def tune() -> Wave:
    """Eight slow bars on a koto's scale, over a drone."""
    bars = (
        "A4 C5 E5 -",
        "F5 E5 - C5",
        "B4 C5 B4 A4",
        "E4 - - -",
        "A4 C5 E5 A5",
        "F5 - E5 C5",
        "B4 E5 B4 F4",
        "A4 - - -",
    )
    melody = [(beat * BEAT_SECONDS, name) for beat, name in enumerate(" ".join(bars).split()) if name != "-"]
    bass = [(bar * 4 * BEAT_SECONDS, name) for bar, name in enumerate(["A2", "F2", "E2", "E2"] * 2)]
    played = sequence((start, pluck(note(name), 2.4, 0.6)) for start, name in melody + bass)
    return wrap(reverb(played, 1.6, 0.4), len(bars) * 4 * BEAT_SECONDS)


def make() -> None:
    trophy().save(path("ui", "images", "trophy.png"))
    icon().save(path("ui", "images", "icon.png"))
    sounds = {
        "move": (knock(1100), 0.18),
        "press": (mix(knock(620), 0.5 * pluck(note("A5"), 0.2)), 0.4),
        "refuse": (sequence([(0, tone("D#3", 0.14)), (0.12, tone("C3", 0.22))]), 0.45),
        "chat": (run_of("E6 A6", 0.06, 0.25), 0.25),
        "count": (tone("A4", 0.22), 0.5),
        "go": (reverb(mix(tone("A5", 0.6), tone("E5", 0.6)), 0.4), 0.55),
        "beep": (tone("E6", 0.1), 0.35),
        "fanfare": (reverb(run_of("A4 C#5 E5 A5 E5 A5 C#6", 0.11, 1.1), 0.7), 0.65),
    }
    for name, (wave, peak) in sounds.items():
        write(path("ui", "sounds", f"{name}.wav"), wave, peak)
    write(path("ui", "sounds", "music.ogg"), tune(), 0.45, loop=True, rate_hz=MUSIC_RATE_HZ)
