"""Synthesizes Fruit Ninjas' effects."""

from collections.abc import Iterator

import numpy as np

from resources.synth import (
    Wave,
    bandpass,
    bell,
    decay,
    delayed,
    envelope,
    glide,
    highpass,
    lowpass,
    mix,
    noise,
    note,
    partials,
    pluck,
    reverb,
    sequence,
    sine,
    sweep,
    times,
    triangle,
    wrap,
)

VARIANTS = 3


def _swell(seconds: float, crest: float) -> Wave:
    return envelope(seconds, (0, 0), (crest * seconds, 1), (seconds, 0)) ** 2


def thump(high_hz: float, low_hz: float, seconds: float) -> Wave:
    return sine(glide(high_hz, low_hz, seconds), seconds) * decay(seconds, seconds / 6)


def _run(notes: str, step_seconds: float, ring_seconds: float, brightness: float = 0.4) -> Wave:
    return sequence(
        (n * step_seconds, bell(note(name), ring_seconds, brightness)) for n, name in enumerate(notes.split())
    )


def _swish(seed: int) -> Wave:
    seconds = 0.22 + 0.02 * seed
    centre = 450 + (2300 + 400 * seed) * _swell(seconds, 0.35)
    return mix(sweep(noise(seconds, seed), centre, 3), 0.5 * sweep(noise(seconds, 9), centre / 3)) * _swell(
        seconds, 0.35
    )


def _slice(seed: int) -> Wave:
    """The edge going in, the body giving way, a squelch, and drops landing."""
    random = np.random.default_rng(seed)
    edge = bandpass(noise(0.08, seed), 2500, 9000) * decay(0.08, 0.012, attack=0.001)
    gurgle = np.abs(lowpass(noise(0.3, seed + 5), 70))
    squelch = sweep(noise(0.3, seed), glide(3000 + 400 * seed, 500, 0.3), 2.5) * gurgle / gurgle.max()
    drops = sequence(
        (start, sine(glide(hz, 1.9 * hz, 0.03), 0.03) * decay(0.03, 0.008) * (0.36 - start))
        for start, hz in zip(random.uniform(0.03, 0.3, 9), random.uniform(500, 1500, 9), strict=True)
    )
    return mix(
        0.8 * edge, 0.6 * thump(240 - 25 * seed, 70, 0.14), 5 * squelch * decay(0.3, 0.07), 0.6 * drops
    )


def _blast() -> Wave:
    crack = highpass(noise(0.2, 1), 900) * decay(0.2, 0.02, attack=0.001)
    roar = sweep(noise(1.5, 2), glide(900, 60, 1.5), 0.7) * decay(1.5, 0.26)
    return reverb(np.tanh(mix(crack, 7 * roar, 1.6 * thump(130, 32, 0.9))), 0.5)


def fuse() -> Wave:
    random = np.random.default_rng(4)
    spits = sequence(
        (random.uniform(0, 1.5), highpass(noise(0.02, n), 1800) * decay(0.02, 0.003, 0.001) * random.random())
        for n in range(70)
    )
    hiss = bandpass(noise(1.5, 3), 3500, 9000) * (1 + 8 * lowpass(noise(1.5, 6), 25))
    return wrap(mix(0.3 * hiss, spits), 1.5)


def _gong() -> Wave:
    modes = (
        (1, 1, 0.6),
        (1.52, 0.7, 0.5),
        (2.03, 0.6, 0.4),
        (2.71, 0.45, 0.33),
        (3.43, 0.3, 0.25),
        (4.9, 0.2, 0.2),
    )
    ring = mix(
        *(sine(110 * n, 2.2) * decay(2.2, half_life, 0.005 * n**2) * level for n, level, half_life in modes)
    )
    return mix(
        ring * (1 + 0.15 * sine(4.5, 2.2)), 0.5 * bandpass(noise(2, 1), 700, 3000) * decay(2, 0.25, 0.1)
    )


def _frenzy() -> Wave:
    roll = sequence((0.06 * n, thump(170 + 9 * n, 70, 0.22) * (0.4 + 0.07 * n)) for n in range(8))
    strings = sequence(
        (0.06 * n, pluck(note(name), 0.6))
        for n, name in enumerate(["D4", "F4", "G4", "A4", "C5", "D5", "F5", "A5"])
    )
    return reverb(mix(roll, 0.5 * strings), 0.4)


def effects() -> Iterator[tuple[str, Wave, float]]:
    """Each one-shot effect's name, wave and peak level."""
    for seed in range(VARIANTS):
        yield f"swish{seed}", _swish(seed), 0.5
        yield f"slice{seed}", _slice(seed), 0.7
    puff = sweep(noise(0.18, 1), glide(300, 1100, 0.18)) * decay(0.18, 0.04)
    yield "toss", mix(thump(110, 210, 0.14), 1.5 * puff), 0.3
    yield "combo", reverb(mix(pluck(note("D4"), 0.5), 0.4 * bell(note("D5"), 0.5, 0.3)), 0.3), 0.5
    yield "kudos", reverb(_run("A5 D6 F6 A6", 0.05, 0.45), 0.35), 0.45
    ring = partials(1850, 0.6, [(1, 1), (1.41, 0.7), (2.24, 0.5), (3.3, 0.3)]) * decay(0.6, 0.09)
    yield "critical", reverb(mix(0.35 * ring, thump(200, 50, 0.3), 2 * _swish(2)), 0.35), 0.7
    yield "miss", mix(triangle(glide(220, 130, 0.28), 0.28) * decay(0.28, 0.09), thump(120, 50, 0.2)), 0.4
    yield "life", reverb(mix(thump(110, 40, 0.6), 0.5 * _run("A3 F3 D3", 0.14, 0.7)), 0.4), 0.7
    yield "knock", mix(thump(320, 130, 0.12), 0.5 * bell(520, 0.15), 0.4 * _slice(1)), 0.6
    yield "blast", _blast(), 0.9
    yield (
        "burst",
        mix(0.5 * _blast()[: len(times(1))] * decay(1, 0.2), _slice(0), delayed(_slice(2), 0.07)),
        0.85,
    )
    wind = sweep(noise(1.2, 2), glide(7000, 1500, 1.2), 5) * _swell(1.2, 0.15)
    yield "freeze", reverb(mix(_run("A7 E7 D7 A6 E6 D6", 0.07, 0.6), 3 * wind), 0.4), 0.5
    yield "frenzy", _frenzy(), 0.65
    yield "double", reverb(mix(_run("D5 A5", 0.08, 0.3), delayed(_run("D6 A6", 0.08, 0.7), 0.2)), 0.4), 0.5
    yield "gong", _gong(), 0.6
