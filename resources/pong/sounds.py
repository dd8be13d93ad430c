"""Synthesizes the effects: square waves and glass."""

from resources.synth import (
    Wave,
    bell,
    decay,
    glide,
    highpass,
    lowpass,
    mix,
    noise,
    note,
    reverb,
    saw,
    sequence,
    sine,
    square,
    triangle,
)


def blip(hz: float | Wave, seconds: float) -> Wave:
    return lowpass(square(hz, seconds), 3200) * decay(seconds, seconds / 5)


def hiss(seconds: float, from_hz: float) -> Wave:
    return highpass(noise(seconds), from_hz) * decay(seconds, seconds / 7)


def _blips(names: str, step_seconds: float) -> Wave:
    return sequence((index * step_seconds, blip(note(name), 0.2)) for index, name in enumerate(names.split()))


def effects() -> dict[str, tuple[Wave, float]]:
    """By name, each with its peak."""
    thud = sine(glide(190, 70, 0.12), 0.12) * decay(0.12, 0.03)
    fall = lowpass(mix(saw(glide(330, 50, 0.6), 0.6), saw(glide(336, 52, 0.6), 0.6)), 1600) * decay(0.6, 0.16)
    glass = sequence(
        [(0, bell(note("A5"), 0.4)), (0.02, 0.35 * bell(note("E7"), 0.2)), (0, 0.5 * hiss(0.2, 4500))]
    )
    boom = sine(glide(130, 36, 0.5), 0.5) * decay(0.5, 0.13)
    return {
        "return": (reverb(mix(blip(note("A3"), 0.16), thud), 0.25, 0.15), 0.6),
        "serve": (reverb(mix(blip(glide(220, 660, 0.2), 0.2), thud), 0.3, 0.2), 0.55),
        "rail": (triangle(note("E4"), 0.08) * decay(0.08, 0.018), 0.35),
        "crack": (mix(blip(note("E5"), 0.09), 0.5 * hiss(0.06, 2500)), 0.4),
        "shatter": (reverb(mix(glass, 0.5 * blip(note("A4"), 0.14)), 0.35, 0.2), 0.55),
        "out": (reverb(mix(fall, 0.4 * hiss(0.3, 500)), 0.4), 0.6),
        "ready": (_blips("E5 A5", 0.07), 0.3),
        "blast": (reverb(mix(boom, 0.6 * lowpass(hiss(0.5, 120), 2200)), 0.4), 0.75),
        "power": (reverb(_blips("A4 C5 E5 A5 E6", 0.045), 0.3), 0.5),
        "bounty": (reverb(blip(glide(1760, 330, 0.45), 0.45), 0.3), 0.4),
        "wall": (reverb(_blips("A4 E5 A5 C6 A5 E6", 0.1), 0.5), 0.55),
        "pause": (reverb(_blips("A4 E4 C4", 0.12), 0.4), 0.45),
    }
