"""Synthesizes the sounds of the menus and the shared HUD."""

from resources import path
from resources.synth import (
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
    write,
)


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


def make() -> None:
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
