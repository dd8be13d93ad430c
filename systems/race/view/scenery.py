"""What stands beside the road: the map's own props, plants and rocks strewn by a seed, and the far hills."""

import cmath
import math
import random
from collections.abc import Iterator

import numpy as np

from systems.race.course import Kind, Theme
from systems.race.track import Track
from systems.race.view import landmarks
from systems.race.view.palettes import CONCRETE, DARK, WHITE, Palette
from systems.race.view.terrain import GROUND_Z_M, Terrain
from systems.view.space.mesh import Colour, Mesh, ball, box, circle, loft, polygon

BARK = (104, 72, 48)
SHIRTS = ((236, 72, 60), (250, 210, 70), (70, 150, 240), WHITE, (90, 200, 130), (236, 130, 200))
_PROPS_A_NODE = {
    Theme.MEADOW: 0.5,
    Theme.DESERT: 0.35,
    Theme.SNOW: 0.5,
    Theme.AUTUMN: 0.55,
    Theme.VOLCANO: 0.45,
    Theme.CITY: 0.3,
}
LAMP_NODES = 10
AUTUMN_LEAVES = ((214, 92, 30), (236, 170, 40), (190, 52, 36), (226, 128, 34))
_CLEARANCE_M = {Kind.TREE: 5.0, Kind.ROCK: 7.0, Kind.HOUSE: 9.0, Kind.STAND: 17.0}


def props(track: Track, palette: Palette, terrain: Terrain) -> Iterator[tuple[int, Mesh]]:
    """Each prop where it stands, with the node that it is nearest."""
    chance = random.Random(track.count)
    road, city = terrain.road_places[: track.count], track.course.theme is Theme.CITY
    placed = [(kind, complex(*point)) for kind, point in track.course.marks if kind in _CLEARANCE_M]
    drawn = placed.copy()
    for _ in range(round(track.count * _PROPS_A_NODE[track.course.theme])):
        kind = (
            Kind.ROCK
            if chance.random() < (0.4 if track.course.theme is Theme.DESERT else 0.12)
            else Kind.TREE
        )
        across = chance.choice((-1, 1)) * (track.wall_m + 7 + 7 * city + 60 * chance.random() ** 2)
        place = complex(*track.spot(chance.uniform(0, track.count), across)[:2])
        clear = all(abs(place - other) > _CLEARANCE_M[big] + 4 for big, other in drawn)
        if clear and np.abs(terrain.road_places - place).min() > track.wall_m + _CLEARANCE_M[kind] + 7 * city:
            placed.append((kind, place))
            drawn += [(Kind.STAND, place)] * city
    for kind, place in placed:
        node = int(np.abs(road - place).argmin())
        facing = cmath.phase(road[node] - place)
        mesh = _prop(kind, track.course.theme, palette, chance)
        yield node, mesh.turned(facing).moved(place.real, place.imag, terrain.height(place.real, place.imag))
    for node in range(LAMP_NODES // 2, track.count, LAMP_NODES) if city else ():
        side = 1 if node // LAMP_NODES % 2 else -1
        x, y, z, heading = track.spot(node, side * (track.wall_m + 0.8))
        if np.abs(terrain.road_places - complex(x, y)).min() > track.wall_m:
            yield node, landmarks.lamp().turned(heading - side * math.pi / 2).moved(x, y, z)


def backdrop(track: Track, palette: Palette) -> tuple[Mesh, Mesh]:
    """The hills with their clouds, and the ground."""
    chance = random.Random(track.count)
    xs, ys = [node.x for node in track.nodes], [node.y for node in track.nodes]
    centre = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    reach = max(abs(complex(x, y) - centre) for x, y in zip(xs, ys, strict=True))
    parts = []
    for index in range(26):
        radius = chance.uniform(110, 190)
        place = cmath.rect(reach + radius + chance.uniform(90, 330), math.tau * index / 26)
        hill = _hill(radius, radius * chance.uniform(0.45, 0.95), track.course.theme, palette, chance)
        parts.append(hill.turned(chance.uniform(0, math.tau)).moved(place.real, place.imag, -1))
    for index in range(9):
        place = cmath.rect(reach + chance.uniform(100, 420), math.tau * (index + chance.random()) / 9)
        puffs = (
            ball(1, palette.cloud, detail=0).scaled(38, 55 - 20 * i, 13).moved(0, 42 * i, -3 * i)
            for i in range(2)
        )
        cloud = Mesh.join(puffs).glowing(0.75).turned(cmath.phase(place))
        parts.append(cloud.moved(place.real, place.imag, chance.uniform(150, 230)))
    rings = [circle(reach * part, GROUND_Z_M, 14) for part in (0, 0.3, 0.6, 0.9, 1.3)]
    ground = loft([*rings, circle(reach + 1500, GROUND_Z_M, 14)], palette.ground, caps=False).mottled(0.03)
    return Mesh.join(parts).moved(centre.real, centre.imag), ground.moved(centre.real, centre.imag)


def _spire(radius: float, low: float, high: float, colour: Colour, sides: int = 5, top: float = 0) -> Mesh:
    return loft([circle(radius, low, sides), circle(top, high, sides)], colour, caps=False)


def _hill(radius: float, height: float, theme: Theme, palette: Palette, chance: random.Random) -> Mesh:
    def ring(part: float, z: float, rough: float) -> list[tuple[float, float, float]]:
        corners = circle(radius * part, z, 6)
        return [
            (x * chance.uniform(0.8, 1.2), y * chance.uniform(0.8, 1.2), z * chance.uniform(1 - rough, 1))
            for x, y, z in corners
        ]

    if theme is Theme.CITY:
        return landmarks.tower(radius * 0.45, height * 1.6, palette, chance)
    if theme is Theme.DESERT:
        foot, cliff = ring(1, 0, 0), ring(0.6, height * 0.3, 0.3)
        table = [(x * 0.85, y * 0.85, height * 0.62) for x, y, _ in cliff]
        return loft([foot, cliff], palette.peak, caps=False) + loft([cliff, table], palette.rock, caps=False)
    snow_line = ring(0.34, height * 0.7, 0.2)
    summit = palette.peak if height > 95 or theme is Theme.SNOW else palette.rock
    cap = loft([snow_line, circle(0, height, 6)], summit, caps=False)
    if theme is Theme.VOLCANO and height > 95:
        cap = cap.glowing(0.8)
    return loft([ring(1, 0, 0), snow_line], palette.rock, caps=False).mottled(0.06) + cap


def _prop(kind: Kind, theme: Theme, palette: Palette, chance: random.Random) -> Mesh:
    if kind is Kind.STAND:
        return _stand(palette, chance)
    if theme is Theme.CITY:
        tall = 2.2 if kind is Kind.HOUSE else 1
        return landmarks.tower(
            chance.uniform(11, 15) * tall**0.5, chance.uniform(18, 46) * tall, palette, chance
        )
    if kind is Kind.HOUSE:
        return _house(palette.peak if theme is Theme.SNOW else (190, 70, 54))
    size, seed = chance.uniform(0.8, 1.45), chance.randrange(1000)
    if kind is Kind.ROCK:
        colour = CONCRETE if theme in (Theme.MEADOW, Theme.AUTUMN) else palette.rock
        tall = chance.uniform(1, 3.2) if theme is Theme.DESERT else 0.8
        return (
            ball(3, colour, detail=0, rough=0.25, seed=seed)
            .scaled(size, size, size * tall)
            .mottled(0.08, seed)
        )
    if theme is Theme.VOLCANO:
        return landmarks.basalt(palette, chance).mottled(0.15, seed).scaled(size, size, size)
    if theme is Theme.AUTUMN:
        return _tree(theme, palette, chance).mottled(0.1, seed).scaled(size, size, size * 1.2)
    shade = polygon(
        circle(2.6 if theme is not Theme.DESERT else 1.2, 0.08, 5), [c * 3 // 4 for c in palette.ground]
    )
    return (_tree(theme, palette, chance).mottled(0.1, seed) + shade).scaled(size, size, size)


def _tree(theme: Theme, palette: Palette, chance: random.Random) -> Mesh:
    green = [min(255, round(channel * chance.uniform(0.85, 1.25))) for channel in palette.foliage]
    if theme is Theme.DESERT:
        arm = _spire(0.4, 0, 2.2, green, 3, 0.3) + _spire(0.35, 0, 1.4, green, 3, 0.35).turned(
            roll=math.pi / 2
        )
        return (
            _spire(0.65, 0, 6, green, 4, 0.45)
            + arm.moved(0, 1.4, 2.4)
            + arm.turned(math.pi).moved(0, -1.4, 3.2)
        )
    trunk = _spire(0.55, -1, 6, BARK, 3)
    if theme is Theme.AUTUMN:
        crown = ball(3.6, chance.choice(AUTUMN_LEAVES), detail=0, rough=0.2, seed=chance.randrange(99))
        return trunk + crown.moved(z=5.6)
    if theme is Theme.MEADOW and chance.random() < 0.4:
        leaves = (green[0] + 50, green[1] + 25, green[2] - 10)
        return trunk + ball(3.2, leaves, detail=0, rough=0.15, seed=chance.randrange(99)).moved(z=5.2)
    crown = _spire(2.2, 5, 10.5, palette.peak if theme is Theme.SNOW else green)
    return trunk + _spire(3.1, 1.6, 7.8, green) + crown.turned(0.6)


def _house(roof: Colour) -> Mesh:
    gable = loft([[(-4.8, y, 4.5), (0, y, 8), (4.8, y, 4.5)] for y in (-6.5, 6.5)], roof)
    panes = (
        polygon(
            [(4.05, y - 0.9, low), (4.05, y + 0.9, low), (4.05, y + 0.9, 3.3), (4.05, y - 0.9, 3.3)], colour
        )
        for y, low, colour in ((-3.6, 1.6, (70, 110, 160)), (0, 0, BARK), (3.6, 1.6, (70, 110, 160)))
    )
    return Mesh.join([box(8, 12, 4.5, (244, 230, 200)), gable, *panes])


def _stand(palette: Palette, chance: random.Random) -> Mesh:
    """A grandstand that faces +X, with its crowd."""
    slope = loft([[(4, y, 0), (4, y, 1.5), (-5, y, 7), (-5, y, 0)] for y in (-12, 12)], CONCRETE)
    parts = [slope, box(10, 25, 0.4, palette.wall).turned(pitch=0.12).moved(-0.5, 0, 10.6)]
    parts += [box(0.4, 0.4, 10, DARK).moved(-4.8, y) for y in (-11.6, 11.6)]
    for row in range(5):
        x, z = 3.4 - 1.8 * row, 1.8 + 1.1 * row
        for seat in range(-7, 8):
            y, tall = 1.5 * seat + chance.uniform(-0.3, 0.3), chance.uniform(1.2, 1.7)
            parts.append(
                Mesh.of([(x, y - 0.6, z), (x, y + 0.6, z), (x, y, z + tall)], chance.choice(SHIRTS)).glowing(
                    0.6
                )
            )
    return Mesh.join(parts)
