"""Composes the tune: a pulsing bass, arpeggios and a drum machine, in A minor."""

from collections.abc import Iterator

from resources.pong.sounds import blip, hiss
from resources.synth import Wave, decay, envelope, glide, lowpass, note, reverb, saw, sequence, sine, wrap

STEP_SECONDS = 0.125
BAR_SECONDS = 16 * STEP_SECONDS

AM, F, C, G, DM, EM = "A3 C4 E4", "F3 A3 C4", "C4 E4 G4", "G3 B3 D4", "D3 F3 A3", "E3 G3 B3"
CHORDS = (AM, AM, F, G, AM, AM, F, G, C, G, DM, EM)
PLAIN_BARS = 4
ARPEGGIO = (0, 2, 1, 2, 0, 1, 2, 1)


def _pad(chord: list[float]) -> Wave:
    seconds = BAR_SECONDS + 0.3
    voices = sequence((0, saw(hz * detune, seconds)) for hz in chord for detune in (0.997, 1.003))
    return lowpass(voices, 1100) * envelope(seconds, (0, 0), (0.5, 1), (seconds - 0.4, 0.8), (seconds, 0))


def _parts() -> Iterator[tuple[float, Wave]]:
    kick = sine(glide(130, 40, 0.22), 0.22) * decay(0.22, 0.06)
    drums = {0: 0.7 * kick, 2: 0.07 * hiss(0.07, 7000)}
    for bar, names in enumerate(CHORDS):
        chord, start = [note(name) for name in names.split()], bar * BAR_SECONDS
        bass = lowpass(saw(chord[0] / 4, 0.22), 520) * decay(0.22, 0.09, attack=0.01)
        yield start, 0.075 * _pad(chord)
        for step in range(16):
            time = start + step * STEP_SECONDS
            if step % 4 in drums:
                yield time, drums[step % 4]
            if step % 8 == 4:
                yield time, 0.2 * hiss(0.22, 1400)
            if step % 2 == 0:
                yield time, (0.6 if step % 4 else 0.3) * bass
            if bar >= PLAIN_BARS:
                lead = blip(2 * chord[ARPEGGIO[step % 8]], 0.2)
                yield time, 0.085 * lead
                yield time + 3 * STEP_SECONDS, 0.03 * lead


def music() -> Wave:
    return wrap(reverb(sequence(_parts()), 1.2, 0.2), len(CHORDS) * BAR_SECONDS)
