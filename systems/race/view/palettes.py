"""The colours and light of each theme."""

from dataclasses import dataclass

from systems.race.course import Theme
from systems.view.space.mesh import Colour
from systems.view.space.renderer import Light

WHITE = (245, 245, 240)
CONCRETE = (176, 174, 170)
DARK = (30, 30, 36)
BOOST = (70, 235, 255)
HAZARD = (255, 200, 36)
SHORTCUT = (40, 200, 96)
LAVA = (255, 96, 20)


@dataclass(frozen=True, slots=True)
class Palette:
    zenith: Colour
    horizon: Colour
    light: Light
    ground: Colour
    verge: Colour
    tarmac: Colour
    kerb: Colour
    wall: Colour
    foliage: Colour
    rock: Colour
    peak: Colour
    dust: Colour
    dirt: Colour = (168, 122, 76)
    sun: Colour = (255, 240, 200)
    cloud: Colour = WHITE
    neon: float = 0.0
    """How far walls and kerbs glow."""


def shaded(colour: Colour, factor: float) -> Colour:
    return [round(channel * factor) for channel in colour]


PALETTES = {
    Theme.MEADOW: Palette(
        zenith=(52, 128, 232),
        horizon=(196, 228, 248),
        light=Light((-0.5, 0.55, 0.65), (165, 152, 125), (142, 152, 172), (105, 108, 100)),
        ground=(98, 168, 68),
        verge=(116, 184, 76),
        tarmac=(84, 86, 96),
        kerb=(226, 52, 48),
        wall=(44, 112, 214),
        foliage=(52, 136, 66),
        rock=(104, 140, 108),
        peak=(244, 248, 255),
        dust=(150, 128, 84, 150),
    ),
    Theme.DESERT: Palette(
        zenith=(78, 84, 176),
        horizon=(255, 192, 132),
        light=Light((0.85, 0.3, 0.3), (215, 160, 104), (176, 160, 176), (130, 100, 90)),
        ground=(226, 164, 96),
        verge=(238, 188, 122),
        tarmac=(96, 86, 92),
        kerb=(24, 156, 164),
        wall=(214, 72, 44),
        foliage=(84, 148, 84),
        rock=(190, 98, 62),
        peak=(222, 140, 84),
        dust=(236, 196, 140, 160),
    ),
    Theme.SNOW: Palette(
        zenith=(34, 70, 156),
        horizon=(214, 214, 242),
        light=Light((-0.3, -0.8, 0.42), (160, 138, 128), (168, 180, 212), (128, 134, 156)),
        ground=(232, 240, 250),
        verge=(214, 228, 246),
        tarmac=(70, 80, 104),
        kerb=(255, 128, 36),
        wall=(206, 48, 92),
        foliage=(36, 104, 98),
        rock=(108, 122, 156),
        peak=(250, 252, 255),
        dust=(255, 255, 255, 180),
    ),
    Theme.AUTUMN: Palette(
        zenith=(70, 150, 190),
        horizon=(250, 226, 176),
        light=Light((0.55, -0.6, 0.42), (190, 158, 104), (150, 150, 156), (112, 100, 84)),
        ground=(150, 150, 58),
        verge=(196, 148, 62),
        tarmac=(88, 84, 88),
        kerb=(250, 190, 40),
        wall=(128, 66, 38),
        foliage=(214, 92, 30),
        rock=(168, 104, 56),
        peak=(206, 150, 70),
        dust=(200, 130, 50, 170),
        dirt=(150, 106, 66),
    ),
    Theme.VOLCANO: Palette(
        zenith=(44, 16, 40),
        horizon=(214, 84, 44),
        light=Light((-0.7, 0.4, 0.4), (200, 132, 92), (160, 140, 152), (170, 84, 60)),
        ground=(66, 52, 58),
        verge=(84, 62, 64),
        tarmac=(112, 104, 112),
        kerb=(255, 120, 24),
        wall=(226, 62, 28),
        foliage=(60, 44, 44),
        rock=(58, 42, 50),
        peak=LAVA,
        dust=(120, 104, 104, 170),
        dirt=(156, 92, 66),
        sun=(255, 120, 50),
        cloud=(92, 50, 54),
        neon=0.35,
    ),
    Theme.CITY: Palette(
        zenith=(6, 8, 34),
        horizon=(78, 44, 118),
        light=Light((0.3, 0.7, 0.5), (110, 116, 150), (150, 146, 186), (96, 80, 128)),
        ground=(34, 36, 58),
        verge=(50, 50, 80),
        tarmac=(76, 78, 98),
        kerb=(30, 220, 240),
        wall=(255, 50, 160),
        foliage=(30, 80, 80),
        rock=(52, 56, 96),
        peak=(52, 56, 96),
        dust=(150, 150, 180, 130),
        dirt=(138, 110, 92),
        sun=(150, 160, 200),
        cloud=(58, 44, 100),
        neon=0.75,
    ),
}
