"""A small kit for synthesizing sound. A wave is a numpy array of mono samples, `RATE_HZ` a second.

Everything is seeded, so remaking a sound gives the same file.
"""

import io
import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE_HZ = 32_000
MUSIC_RATE_HZ = 22_050
FULL_SCALE = 32_767
EDGE_SECONDS = 0.003
LOUDEST = 0.95
VORBIS_COMPRESSION = 0.4
SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def times(seconds: float) -> Wave:
    """The time of each sample of a sound this long."""
    return np.arange(round(seconds * RATE_HZ), dtype=np.float64) / RATE_HZ


def note(name: str) -> float:
    """The frequency of a note such as "A4", "C#5" or "Bb2"."""
    semitones = SEMITONES[name[0]] + name.count("#") - name.count("b") + 12 * (int(name[-1]) - 4)
    return 440 * math.pow(2, semitones / 12)


def glide(start: float, end: float, seconds: float) -> Wave:
    """A frequency that slides evenly in pitch. Oscillators and `sweep` take it in place of a number."""
    return np.geomspace(start, end, len(times(seconds)), dtype=np.float64)


def _cycles(hz: float | Wave, seconds: float) -> Wave:
    steps = np.broadcast_to(hz, times(seconds).shape) / RATE_HZ
    return np.asarray(np.cumsum(steps) - steps[0])


def partials(hz: float | Wave, seconds: float, strengths: Iterable[tuple[float, float]]) -> Wave:
    """A sum of sines given as (multiple of `hz`, strength). Those that would alias are left out."""
    angle = math.tau * _cycles(hz, seconds)
    total = np.zeros_like(angle)
    for multiple, strength in strengths:
        total += strength * np.sin(multiple * angle) * (multiple * hz < RATE_HZ / 2)
    return total


def sine(hz: float | Wave, seconds: float) -> Wave:
    return partials(hz, seconds, [(1, 1)])


def saw(hz: float | Wave, seconds: float) -> Wave:
    return partials(hz, seconds, ((n, 0.55 / n) for n in range(1, 40)))


def square(hz: float | Wave, seconds: float) -> Wave:
    return partials(hz, seconds, ((n, 1 / n) for n in range(1, 40, 2)))


def triangle(hz: float | Wave, seconds: float) -> Wave:
    return partials(hz, seconds, ((n, 0.81 * (-1) ** (n // 2) / n**2) for n in range(1, 16, 2)))


def noise(seconds: float, seed: int = 0) -> Wave:
    return np.random.default_rng(seed).uniform(-1, 1, len(times(seconds)))


def envelope(seconds: float, *points: tuple[float, float]) -> Wave:
    """Straight lines through (time, level) points."""
    when, level = zip(*points, strict=True)
    return np.asarray(np.interp(times(seconds), when, level))


def decay(seconds: float, half_life: float, attack: float = EDGE_SECONDS) -> Wave:
    """The envelope of something struck. It starts and ends at zero."""
    edges = envelope(seconds, (0, 0), (attack, 1), (max(attack, 0.8 * seconds), 1), (seconds, 0))
    return edges * np.exp2(-times(seconds) / half_life)


def bell(hz: float, seconds: float, brightness: float = 0.5) -> Wave:
    """A struck metal bar: its overtones die sooner than its note."""
    modes = ((1, 1, 6), (2.76, brightness, 14), (5.4, brightness**2, 30))
    return mix(*(partials(hz, seconds, [(n, level)]) * decay(seconds, seconds / k) for n, level, k in modes))


def pluck(hz: float, seconds: float, brightness: float = 0.7) -> Wave:
    """A plucked string."""
    return mix(
        *(
            partials(hz, seconds, [(n * (1 + 0.0003 * n * n), brightness ** (n - 1) * math.sin(0.85 * n))])
            * decay(seconds, seconds / (4 + 2 * n))
            for n in range(1, 10)
        )
    )


def bandpass(wave: Wave, low_hz: float, high_hz: float) -> Wave:
    """Keeps what lies between two frequencies. The wave is taken as circular, so a loop stays a loop."""
    hz = np.fft.rfftfreq(len(wave), 1 / RATE_HZ) + 1e-6
    gain = ((1 + (low_hz / hz) ** 4) * (1 + (hz / high_hz) ** 4)) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def lowpass(wave: Wave, hz: float) -> Wave:
    return bandpass(wave, 0, hz)


def highpass(wave: Wave, hz: float) -> Wave:
    return bandpass(wave, hz, math.inf)


def sweep(wave: Wave, hz: float | Wave, resonance: float = 2.0) -> Wave:
    """A resonant band-pass filter whose centre may move: over noise, a whoosh."""
    tunings = np.tan(np.pi * np.broadcast_to(hz, wave.shape) / RATE_HZ)
    out, first, second = [], 0.0, 0.0
    for sample, tuning in zip(wave.tolist(), tunings.tolist(), strict=True):
        band = (first + tuning * (sample - second)) / (1 + tuning * (tuning + 1 / resonance))
        first, second = 2 * band - first, second + 2 * tuning * band
        out.append(band / resonance)
    return np.array(out)


def delayed(wave: Wave, seconds: float) -> Wave:
    return np.concatenate([np.zeros(round(seconds * RATE_HZ)), wave])


def mix(*waves: Wave) -> Wave:
    """The sum of waves of any lengths."""
    return sequence((0, wave) for wave in waves)


def sequence(events: Iterable[tuple[float, Wave]]) -> Wave:
    """The sum of (start in seconds, wave) events: a tune."""
    placed = [(round(start * RATE_HZ), wave) for start, wave in events]
    total = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        total[start : start + len(wave)] += wave
    return total


def chimes(notes: str, gap_seconds: float, ring_seconds: float, brightness: float = 0.3) -> Wave:
    """Bells struck one after another: `chimes("C5 E5 G5", 0.08, 0.6)`."""
    struck = enumerate(notes.split())
    return sequence((n * gap_seconds, bell(note(name), ring_seconds, brightness)) for n, name in struck)


def reverb(wave: Wave, seconds: float = 0.8, wet: float = 0.25) -> Wave:
    """The wave as heard in a room; it grows by `seconds`."""
    room = lowpass(noise(seconds, seed=7), 4500) * decay(seconds, seconds / 8, attack=0.015)
    size = len(wave) + len(room)
    tail = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(room / np.linalg.norm(room), size), size)
    return mix(wave, wet * tail)


def wrap(wave: Wave, seconds: float) -> Wave:
    """A seamless loop of this length: whatever rings on past the end sounds over the start."""
    size = len(times(seconds))
    return np.asarray(np.pad(wave, (0, -len(wave) % size)).reshape(-1, size).sum(axis=0))


def write(path: Path, wave: Wave, peak: float = 0.8, *, loop: bool = False, rate_hz: int = RATE_HZ) -> None:
    """Saves a sound scaled to `peak`, with no offset and, unless it is a loop, with silent ends.

    A path that ends in .ogg gets Vorbis, which is for music. Any other gets a 16-bit WAV.
    """
    spectrum = np.fft.rfft(highpass(wave, 20))
    wave = np.fft.irfft(spectrum, round(len(wave) * rate_hz / RATE_HZ))
    if not loop:
        ramp = np.linspace(0, 1, round(EDGE_SECONDS * rate_hz))
        wave[: len(ramp)] *= ramp
        wave[-len(ramp) :] *= ramp[::-1]
    samples = np.round(wave * min(peak, LOUDEST) * FULL_SCALE / np.abs(wave).max())
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".ogg":
        _write_vorbis(path, samples / FULL_SCALE, rate_hz)
    else:
        soundfile.write(path, samples.astype(np.int16), rate_hz, format="WAV")


def _write_vorbis(path: Path, wave: Wave, rate_hz: int) -> None:
    """Each Ogg stream gets a random serial number, so a file that sounds the same is left as it is."""
    encoded = io.BytesIO()
    with soundfile.SoundFile(
        encoded, "w", rate_hz, 1, format="OGG", compression_level=VORBIS_COMPRESSION
    ) as file:
        for start in range(0, len(wave), rate_hz):  # Given minutes at once, libvorbis overflows its stack.
            file.write(wave[start : start + rate_hz])
    encoded.seek(0)
    if not path.exists() or not np.array_equal(read(path), soundfile.read(encoded)[0]):
        path.write_bytes(encoded.getvalue())


def read(path: Path) -> Wave:
    return np.asarray(soundfile.read(path)[0])


def flaws(wave: Wave) -> list[str]:
    """What a listener would object to in a finished sound."""
    level, steps = np.abs(wave), np.abs(np.diff(wave))
    beside_seam = max(steps[:64].max(), steps[-64:].max())
    level_ahead = np.lib.stride_tricks.sliding_window_view(level[1:], 32).max(axis=1)
    found = {
        "it is silent": level.max() < 0.02,
        "it clips": level.max() > 0.99,
        "it has a constant offset": abs(wave.mean()) > 0.02,
        "it clicks where it ends or repeats": abs(wave[0] - wave[-1]) > 1.5 * beside_seam + 0.002,
        "it clicks where a part is cut off": np.any(level[: len(level_ahead)] > 0.05 + 12 * level_ahead),
    }
    return [flaw for flaw, present in found.items() if present]
