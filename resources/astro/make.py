"""Paints the nebula and synthesizes the sounds. The ships are written as XML and need no making."""

import resources
from resources import synth
from resources.paint import Canvas, ramp, smoothstep
from resources.synth import Wave, decay, envelope, glide, lowpass, mix, noise, note, sine

SKY_PX = 1536
BAR_SECONDS = 4.0
CHORDS = ("A2 E3 B3 C4", "F2 C3 A3 E4", "C3 G3 D4 E4", "G2 D3 A3 B3", "D3 A3 E4 F4", "E2 B2 G3 D4")


def make() -> None:
    _nebula().save(resources.path("astro", "images", "nebula.jpg"))
    effects = {
        "shot": (_shot(), 0.5),
        "rock-large": (_blast(1.3, 420, seed=1), 0.9),
        "rock-medium": (_blast(0.8, 800, seed=2), 0.8),
        "rock-small": (_blast(0.45, 1700, seed=3), 0.65),
        "wreck": (_wreck(), 0.9),
        "spawn": (_chime("E5 A5 B5 E6", 0.06), 0.5),
        "kill": (_chime("A4 E5 A5 C#6 E6", 0.08), 0.7),
        "mark": (_chime("B5 B5", 0.14), 0.45),
        "field": (_warp(), 0.7),
        "saucer-shot": (_saucer_shot(), 0.5),
        "jump": (_jump(), 0.7),
        "life": (_chime("C5 E5 G5 C6 E6 G6 C7", 0.07), 0.7),
        "beat": (_beat(), 0.8),
    }
    for name, (wave, peak) in effects.items():
        synth.write(resources.path("astro", "sounds", f"{name}.wav"), wave, peak)
    synth.write(resources.path("astro", "sounds", "thrust.wav"), _thrust(), 0.6, loop=True)
    synth.write(resources.path("astro", "sounds", "siren.wav"), _siren(), 0.4, loop=True)
    music = resources.path("astro", "sounds", "music.ogg")
    synth.write(music, _music(), 0.5, loop=True, rate_hz=synth.MUSIC_RATE_HZ)


def _nebula() -> Canvas:
    """Dark enough for rocks to stand out, and black at the rim, which stretches over the sky above."""
    sky = Canvas(SKY_PX, SKY_PX, supersample=1)
    middle = SKY_PX / 2
    sky.fill(1, "#04050d")
    within = smoothstep(middle, middle * 0.8, sky.distance(middle, middle))
    wisps = sky.noise(40, seed=1, octaves=5)
    for seed, stops in (
        (12, ("#0a1030", "#15306b", "#2a7fa8")),
        (7, ("#150a2c", "#45195f", "#b0487c")),
    ):
        cloud = 0.8 * sky.noise(190, seed, octaves=6) + 0.2 * wisps
        colours = ramp(cloud, *zip((-0.2, 0.5, 1.3), stops, strict=True))
        sky.fill(smoothstep(-0.4, 0.9, cloud) * within, colours, 0.62)
    dust = sky.noise(70, seed=5, octaves=6)
    sky.fill(smoothstep(0.1, 0.9, dust), "#04050d", 0.6)
    return sky


def _shot() -> Wave:
    zap = synth.saw(glide(1900, 240, 0.2), 0.2) + 0.8 * sine(glide(950, 120, 0.2), 0.2)
    return synth.reverb(lowpass(zap, 5000) * decay(0.2, 0.045), 0.25, 0.15)


def _blast(seconds: float, hz: float, seed: int) -> Wave:
    rumble = 4 * lowpass(noise(seconds, seed), hz) * decay(seconds, seconds / 6)
    crack = 0.7 * synth.bandpass(noise(0.12, seed + 10), hz, 4 * hz) * decay(0.12, 0.025)
    thump = 0.8 * sine(glide(hz / 4, 35, seconds / 2), seconds / 2) * decay(seconds / 2, seconds / 9)
    return synth.reverb(mix(rumble, crack, thump), 0.5, 0.2)


def _wreck() -> Wave:
    whine = 0.35 * synth.saw(glide(880, 55, 1.2), 1.2) * decay(1.2, 0.3)
    return mix(_blast(1.8, 600, seed=4), whine, synth.delayed(0.5 * _blast(0.9, 1200, seed=5), 0.18))


def _chime(notes: str, gap_seconds: float) -> Wave:
    return synth.reverb(synth.chimes(notes, gap_seconds, 0.6), 0.6, 0.3)


def _warp() -> Wave:
    swell = envelope(1.6, (0, 0), (1.1, 1), (1.6, 0))
    rush = synth.sweep(noise(1.6, 6), glide(150, 3200, 1.6), 5) * 4 + 0.4 * sine(glide(55, 220, 1.6), 1.6)
    return synth.reverb(rush * swell**2, 0.7, 0.35)


def _saucer_shot() -> Wave:
    return synth.reverb(sine(glide(420, 1500, 0.22), 0.22) * decay(0.22, 0.06), 0.25, 0.15)


def _jump() -> Wave:
    swell = envelope(0.5, (0, 0), (0.04, 1), (0.5, 0))
    rush = 3 * synth.sweep(noise(0.5, 11), glide(4000, 300, 0.5), 5) + sine(glide(160, 1800, 0.5), 0.5)
    return synth.reverb(rush * swell**2, 0.5, 0.3)


def _beat() -> Wave:
    return lowpass(synth.saw(glide(92, 62, 0.2), 0.2), 320) * decay(0.2, 0.05)


def _siren() -> Wave:
    """It warbles eight times in its two seconds."""
    return sine(520 + 110 * sine(4, 2), 2)


def _thrust() -> Wave:
    return 3 * synth.bandpass(noise(2, 8), 50, 380) + 0.25 * synth.bandpass(noise(2, 9), 900, 2600)


def _music() -> Wave:
    """Slow pads over a pulse, with an arpeggio that echoes."""
    events = []
    for bar, chord in enumerate(CHORDS):
        start, pitches = bar * BAR_SECONDS, [note(name) for name in chord.split()]
        pad = mix(*(synth.saw(hz * detune, 6) for hz in pitches for detune in (0.997, 1.003)))
        events.append((start, 0.16 * lowpass(pad, 700) * envelope(6, (0, 0), (1.8, 1), (4, 0.9), (6, 0))))
        for step in range(16):
            when = start + step * BAR_SECONDS / 16
            if step % 2 == 0:
                events.append((when, 0.4 * synth.triangle(pitches[0] / 2, 0.4) * decay(0.4, 0.1, 0.01)))
            if step % 8 in (0, 3, 6):
                blip = synth.pluck(2 * pitches[1 + (step + bar) % 3], 1.0, 0.4)
                events += [(when + 0.75 * echo, 0.45 * 0.4**echo * blip) for echo in range(3)]
    return synth.wrap(synth.reverb(synth.sequence(events), 2.0, 0.4), len(CHORDS) * BAR_SECONDS)
