"""Composes the dojo's tune: koto, bamboo flute and drums, in D minor pentatonic."""

from collections.abc import Iterator

from resources.fruit.sounds import thump
from resources.synth import (
    Wave,
    bandpass,
    bell,
    decay,
    envelope,
    noise,
    note,
    partials,
    pluck,
    reverb,
    sequence,
    sine,
    sweep,
    wrap,
)

EIGHTH_SECONDS = 0.25
BAR_SECONDS = 8 * EIGHTH_SECONDS

D, F, G, C = "D3 A3 D4 F4", "F3 C4 F4 A4", "G2 D3 G3 C4", "C3 G3 C4 D4"
CHORDS = (D, D, F, C, D, D, G, C, F, C, D, D, F, G, C, D)
PICKING = (0, 1, 2, 1, 3, 2, 1, 2)
# One word an eighth note; a dash holds the note before it and a dot is a rest.
MELODY = """
    .  .  .  .  .  .  .  .    .  .  .  .  .  .  A4 C5   D5 -  -  -  C5 -  A4 -    G4 -  -  -  -  -  F4 G4
    A4 -  -  -  -  -  .  .    .  .  D4 F4 G4 -  A4 -    G4 -  -  F4 D4 -  -  -    C4 -  -  -  -  -  .  .
    F5 -  -  -  D5 -  C5 -    D5 -  -  C5 G4 -  -  -    A4 -  -  C5 D5 -  F5 -    D5 -  -  -  -  -  .  .
    C5 -  -  D5 C5 -  A4 -    G4 -  -  A4 G4 -  F4 -    G4 -  -  -  F4 -  C4 -    D4 -  -  -  -  -  .  .
"""


def _flute(hz: float, seconds: float) -> Wave:
    scoop = envelope(seconds, (0, 0.97), (0.07, 1))
    vibrato = 0.007 * sine(5.2, seconds) * envelope(seconds, (0.2, 0), (0.7, 1))
    tone = partials(hz * (scoop + vibrato), seconds, [(1, 1), (2, 0.22), (3, 0.12)])
    breath = sweep(noise(seconds), 2 * hz, 4)
    return (tone + 0.9 * breath) * envelope(seconds, (0, 0), (0.06, 1), (seconds - 0.12, 0.7), (seconds, 0))


def _tune() -> Iterator[tuple[float, Wave]]:
    words = MELODY.split()
    for index, word in enumerate(words):
        if word not in ".-":
            eighths = next(n for n, later in enumerate(words[index + 1 :], 1) if later != "-")
            yield index * EIGHTH_SECONDS, 0.3 * _flute(note(word), eighths * EIGHTH_SECONDS + 0.05)


def _backing() -> Iterator[tuple[float, Wave]]:
    shaker = bandpass(noise(0.07), 4500, 9000) * decay(0.07, 0.014, attack=0.008)
    drums = {0: 0.6 * thump(110, 48, 0.5), 3: 0.35 * thump(120, 55, 0.35), 6: 0.1 * bell(880, 0.09)}
    for bar, chord in enumerate(CHORDS):
        strings = [note(name) for name in chord.split()]
        yield bar * BAR_SECONDS, 0.4 * pluck(strings[0] / 2, BAR_SECONDS, 0.45)
        for eighth, string in enumerate(PICKING):
            start = bar * BAR_SECONDS + eighth * EIGHTH_SECONDS
            yield start, (0.16 if eighth % 2 else 0.23) * pluck(strings[string], 1.1, 0.66)
            yield start, (0.12 if eighth % 2 else 0.06) * shaker
            if eighth in drums:
                yield start, drums[eighth]


def music() -> Wave:
    return wrap(reverb(sequence([*_tune(), *_backing()]), 1.6, 0.35), len(CHORDS) * BAR_SECONDS)
