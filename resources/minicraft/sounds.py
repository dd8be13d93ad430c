"""Synthesizes Minicraft's effects and its tune."""

from collections.abc import Iterator

from resources.synth import (
    Wave,
    bandpass,
    bell,
    chimes,
    decay,
    delayed,
    envelope,
    glide,
    lowpass,
    mix,
    noise,
    note,
    pluck,
    reverb,
    sequence,
    sine,
    square,
    sweep,
    triangle,
    wrap,
)

BEAT_SECONDS = 0.5
CHORDS = ("F2 C3 A3 E4", "C3 G3 B3 E4", "D3 A3 C4 F4", "Bb2 F3 A3 D4")
# One word a beat, eight beats a chord; a dot is a rest.
MELODY = """
    A4 .  C5 .  G5 .  .  E5    .  .  D5 .  E5 .  G4 .     F5 .  .  E5 C5 .  A4 .     D5 .  .  .  .  .  .  .
    C5 .  E5 .  A5 .  .  G5    E5 .  .  .  B4 .  D5 .     C5 .  A4 .  F5 .  E5 .     D5 .  F4 .  G4 .  .  .
"""


def _grit(low_hz: float, high_hz: float, seconds: float, seed: int = 0) -> Wave:
    return bandpass(noise(seconds, seed), low_hz, high_hz) * decay(seconds, seconds / 5)


def _knock(hz: float, seconds: float) -> Wave:
    return triangle(glide(hz, hz / 2, seconds), seconds) * decay(seconds, seconds / 6)


def _crumble(low_hz: float, high_hz: float) -> Wave:
    return sequence((0.045 * n, 0.65**n * _grit(low_hz, high_hz, 0.14, n)) for n in range(4))


def _splash(seconds: float) -> Wave:
    drops = (
        (0.02 + 0.05 * n, 0.12 * sine(glide(hz, 2 * hz, 0.06), 0.06) * decay(0.06, 0.02))
        for n, hz in enumerate((420, 610, 500))
    )
    return mix(
        sweep(noise(seconds), glide(900, 3200, seconds)) * decay(seconds, seconds / 4, 0.02), sequence(drops)
    )


def _whoosh(low_hz: float, high_hz: float, seconds: float) -> Wave:
    swell = envelope(seconds, (0, 0), (0.4 * seconds, 1), (seconds, 0))
    return sweep(noise(seconds, 3), glide(low_hz, high_hz, seconds)) * swell


def effects() -> Iterator[tuple[str, Wave, float]]:
    """Each with its name and its peak."""
    yield "step", mix(_grit(500, 3000, 0.09), 0.2 * _knock(140, 0.07)), 0.2
    yield "step-wood", mix(_knock(260, 0.09), 0.3 * _grit(600, 2000, 0.05)), 0.25
    yield "step-water", _splash(0.2), 0.22
    yield "bump", _knock(130, 0.12), 0.35
    yield "swing", _whoosh(2200, 700, 0.13), 0.2
    yield "smash", mix(_crumble(250, 2400), 0.35 * _knock(150, 0.15)), 0.55
    yield "smash-rock", mix(0.3 * bell(1250, 0.2), _crumble(500, 5000), 0.4 * _knock(120, 0.2)), 0.65
    yield (
        "smash-wood",
        mix(_knock(380, 0.13), delayed(0.6 * _knock(290, 0.13), 0.05), _crumble(800, 3500)),
        0.6,
    )
    yield "splash", _splash(0.4), 0.5
    yield "place", mix(_knock(210, 0.14), 0.7 * _grit(300, 1800, 0.08)), 0.55
    yield "refused", lowpass(square(glide(190, 140, 0.16), 0.16), 1200) * decay(0.16, 0.08), 0.28
    yield "select", _knock(900, 0.05), 0.25
    yield "gold", reverb(chimes("E5 B5 E6 G#6", 0.06, 0.6, 0.35), 0.5), 0.6
    yield "glint", reverb(chimes("B6 E7", 0.07, 0.3, 0.35), 0.4), 0.1
    yield "light", _grit(3500, 9000, 0.6), 0.35
    yield "tick", mix(sine(1500, 0.08) * decay(0.08, 0.02), 0.3 * _grit(4000, 9000, 0.05)), 0.35
    yield "boom", reverb(mix(4 * _grit(30, 420, 1.3), _crumble(300, 4000), _knock(85, 0.7)), 0.7), 0.9
    yield "travel", _whoosh(400, 1800, 0.3), 0.25
    yield "hello", chimes("C5 G5", 0.09, 0.35, 0.35), 0.25


def music() -> Wave:
    """Slow broken chords under a music box."""
    words, notes = MELODY.split(), []
    for beat, word in enumerate(words):
        start, chord = beat * BEAT_SECONDS, CHORDS[beat // 8 % len(CHORDS)].split()
        if string := {0: 1, 1: 2, 2: 3, 3: 4, 5: 3, 6: 2}.get(beat % 8):
            notes.append((start, 0.5 * pluck(note(chord[string - 1]), 3.5, 0.4)))
        if word != ".":
            notes.append((start, 0.3 * bell(note(word), 2.5, 0.12)))
    return wrap(reverb(sequence(notes), 2.2, 0.45), len(words) * BEAT_SECONDS)
