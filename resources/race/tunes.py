"""The radio's three stations, each eight bars that loop."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from resources.synth import (
    Wave,
    bandpass,
    decay,
    glide,
    lowpass,
    mix,
    noise,
    note,
    pluck,
    reverb,
    saw,
    sequence,
    sine,
    square,
    triangle,
    wrap,
)

Voice = Callable[[float, float], Wave]
BAR_STEPS = 16


class Tune(NamedTuple):
    """Patterns have a character a sixteenth, and a full stop is a rest."""

    beats_a_minute: int
    chords: str
    """A bar each: a root, with m for minor."""
    drums: str
    """k kick, s snare, h hi-hat."""
    bass: str
    """Which of the chord's root, third, fifth and octave, from 0."""
    stabs: str
    melody: str
    """An eighth a word; a dash holds the note before it."""
    lead: Voice


def _buzz(hz: float, seconds: float) -> Wave:
    return lowpass(saw(hz, seconds) + saw(hz * 1.006, seconds), 3200) * decay(seconds, seconds, 0.008)


def _flute(hz: float, seconds: float) -> Wave:
    return triangle(hz * (1 + 0.004 * sine(5.5, seconds)), seconds) * decay(seconds, seconds, 0.03)


def _clavinet(hz: float, seconds: float) -> Wave:
    return mix(0.6 * pluck(hz, seconds + 0.2, 0.85), 0.3 * square(hz, seconds) * decay(seconds, 0.09))


TUNES = {
    "nitro": Tune(
        150,
        "Em Em C D Em G C B",
        "k.h.s.h.k.k.s.hh",
        "0.0.3.0.0.0.3.2.",
        "x..x..x.....x...",
        "E5 - B4 E5 G5 - F#5 E5  B4 - - . B4 D5 E5 F#5  G5 - E5 G5 C6 - B5 G5  A5 - - F#5 D5 - F#5 A5 "
        "B5 - G5 B5 E6 - D6 B5  D6 - B5 G5 D5 - G5 B5  C6 - B5 A5 G5 - E5 G5  F#5 - - D#5 B4 - D#5 F#5",
        _buzz,
    ),
    "dusk": Tune(
        100,
        "Am F C G Am F Dm E",
        "k.h.s.hkk.h.s.h.",
        "0.00.00.0.00.03.",
        "x.....x.....x...",
        "E5 - - - C5 - D5 E5  A5 - - - F5 - E5 C5  E5 - G5 - - - E5 C5  D5 - - - B4 - - . "
        "E5 - A5 - B5 - C6 -  C6 - A5 - F5 - - A5  F5 - E5 D5 A4 - D5 F5  E5 - - - G#4 - B4 -",
        _flute,
    ),
    "funk": Tune(
        120,
        "Dm Dm G G Dm Dm Bb A",
        "k.hks.hhh.kks.h.",
        "0..3..0.2.3..01.",
        "..x..x....x...x.",
        "D5 . F5 D5 . A4 C5 D5  . . A5 G5 F5 D5 C5 D5  B4 . D5 F5 . G5 F5 D5  G5 - . . F5 G5 A5 C6 "
        "D6 . C6 A5 . G5 A5 .  F5 G5 F5 D5 - . C5 D5  F5 . F5 D5 . Bb4 D5 F5  E5 . C#5 A4 . E5 G5 A5",
        _clavinet,
    ),
}


def played(tune: Tune) -> Wave:
    step = 15 / tune.beats_a_minute
    music = reverb(sequence([*_harmony(tune, step), *_melody(tune, step)]), 0.7, 0.3)
    rhythm = sequence(_rhythm(tune, step))
    return np.tanh(0.6 * wrap(mix(music, rhythm), step * BAR_STEPS * len(tune.chords.split())))


def _bars(tune: Tune, step: float) -> Iterator[tuple[float, list[float]]]:
    """Each bar's start, and its chord in the bass."""
    for bar, chord in enumerate(tune.chords.split()):
        root, third = note(chord.removesuffix("m") + "2"), 3 if chord.endswith("m") else 4
        yield bar * BAR_STEPS * step, [root * 2 ** (semitones / 12) for semitones in (0, third, 7, 12)]


def _rhythm(tune: Tune, step: float) -> Iterator[tuple[float, Wave]]:
    kit = {
        "k": sine(glide(140, 40, 0.2), 0.2) * decay(0.2, 0.06),
        "s": (1.2 * bandpass(noise(0.2, 1), 900, 7000) + 0.4 * sine(190, 0.2)) * decay(0.2, 0.04),
        "h": 0.35 * bandpass(noise(0.07, 2), 6000, 10000) * decay(0.07, 0.015),
    }
    for start, chord in _bars(tune, step):
        for index, (drum, bass) in enumerate(zip(tune.drums, tune.bass, strict=True)):
            if drum in kit:
                yield start + index * step, kit[drum]
            if bass != ".":
                held = 1.7 * step
                yield (
                    start + index * step,
                    0.6 * lowpass(saw(chord[int(bass)], held), 700) * decay(held, held, 0.006),
                )


def _harmony(tune: Tune, step: float) -> Iterator[tuple[float, Wave]]:
    for start, chord in _bars(tune, step):
        stab = 0.09 * mix(*(_buzz(4 * hz, 2.6 * step) for hz in chord[:3]))
        yield from ((start + index * step, stab) for index, mark in enumerate(tune.stabs) if mark == "x")


def _melody(tune: Tune, step: float) -> Iterator[tuple[float, Wave]]:
    words = tune.melody.split()
    for index, word in enumerate(words):
        if word not in "-.":
            eighths = next(
                (n for n, later in enumerate(words[index + 1 :], 1) if later != "-"), len(words) - index
            )
            yield 2 * index * step, 0.3 * tune.lead(note(word), 2 * eighths * step)
