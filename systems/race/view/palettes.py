"""The colours and light of each theme."""

from dataclasses import dataclass

from systems.race.course import Theme
from systems.view.space.mesh import Colour
from systems.view.space.renderer import Light

WHITE = (245, 245, 240)
CONCRETE = (176, 174, 170)
DARK = (30, 30, 36)
BOOST = (70, 235, 255)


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
}
