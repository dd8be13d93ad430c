"""Engines, tyres and bangs."""

import numpy as np

from resources.synth import (
    Wave,
    bandpass,
    bell,
    chimes,
    decay,
    envelope,
    glide,
    lowpass,
    mix,
    noise,
    partials,
    reverb,
    saw,
    sequence,
    sine,
    square,
    sweep,
    triangle,
)

ENGINE_HZ = 64


def loops() -> dict[str, Wave]:
    """A second each, in whole cycles."""
    # Orders of the crankshaft: the half orders are what make it a rough engine and not an organ.
    orders = [(n / 2, (1.0 if n % 2 == 0 else 0.4) / (n / 2) ** 0.8) for n in range(1, 40)]
    firing = np.tanh(1.3 * partials(ENGINE_HZ, 1, orders))
    breath = bandpass(noise(1, 1), 300, 2200) * (1 + sine(ENGINE_HZ, 1))
    wobble = 1 + 0.025 * sine(9, 1) + 0.012 * sine(23, 1)
    return {
        "engine": lowpass(firing + 0.3 * breath, 1900),
        "tyres": partials(880 * wobble, 1, [(1, 0.5), (2, 0.25), (3, 0.08)])
        + 1.6 * bandpass(noise(1, 2), 800, 2400),
        "gravel": bandpass(noise(1, 3), 60, 900) * (1 + 0.5 * sine(17, 1))
        + 0.5 * bandpass(noise(1, 4) ** 9, 900, 4000),
    }


def _thud(hz: float, seconds: float) -> Wave:
    return sine(glide(2.2 * hz, hz * 0.6, seconds), seconds) * decay(seconds, seconds / 6)


def _crunch(low_hz: float, high_hz: float, seconds: float, seed: int) -> Wave:
    return bandpass(noise(seconds, seed), low_hz, high_hz) * decay(seconds, seconds / 7)


def _whoosh(start_hz: float, end_hz: float, seconds: float, seed: int) -> Wave:
    swell = envelope(seconds, (0, 0), (0.06, 1), (seconds / 2, 0.6), (seconds, 0))
    return sweep(noise(seconds, seed), glide(start_hz, end_hz, seconds)) * swell


def bangs() -> dict[str, Wave]:
    beep = lowpass(square(990, 0.11), 3000) * envelope(0.11, (0, 0), (0.01, 1), (0.08, 1), (0.11, 0))
    return {
        "wall": mix(_thud(70, 0.35), 2 * _crunch(200, 2800, 0.4, 5)),
        "crash": mix(
            _thud(90, 0.3), 1.8 * _crunch(400, 5000, 0.35, 6), 0.3 * bell(410, 0.4), 0.2 * bell(627, 0.3)
        ),
        "blast": reverb(
            mix(1.3 * _thud(48, 0.9), 5 * _crunch(40, 900, 1.2, 7), _crunch(900, 6000, 0.4, 8)), 0.5
        ),
        "zap": mix(saw(glide(1500, 160, 0.28), 0.28) * decay(0.28, 0.08), _crunch(1500, 7000, 0.2, 9)),
        "blocked": mix(bell(740, 0.7, 0.7), 0.6 * bell(1109, 0.6)),
        "crate": mix(chimes("E5 A5 E6", 0.05, 0.35), 0.8 * _crunch(1000, 6000, 0.15, 10)),
        "launch": mix(3 * _whoosh(500, 3200, 0.8, 11), 0.6 * _thud(110, 0.2)),
        "shot": triangle(glide(1700, 260, 0.18), 0.18) * decay(0.18, 0.05),
        "drop": sequence([(0, _thud(130, 0.18)), (0.12, 0.25 * beep)]),
        "boost": mix(
            4 * _whoosh(260, 2400, 1.0, 12), 0.3 * saw(glide(90, 260, 0.9), 0.9) * decay(0.9, 0.3, 0.04)
        ),
        "land": mix(_thud(55, 0.3), _crunch(100, 900, 0.2, 13)),
        "tick": sine(1320, 0.05) * decay(0.05, 0.012),
        "warning": sequence((0.16 * index, beep) for index in range(3)),
        "lap": chimes("G5 C6", 0.12, 0.7),
        "finish": reverb(chimes("C5 E5 G5 C6 G5 C6 E6", 0.1, 0.9), 0.6),
    }
