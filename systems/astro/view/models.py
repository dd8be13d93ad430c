"""The game's meshes."""

import math
from itertools import pairwise

import numpy as np
from pyglet.extlibs.earcut import earcut

from components.astro import Corner, Design
from systems.astro.flight import HEIGHT, WIDTH
from systems.view.space.mesh import Mesh, Point, ball, box, circle, loft

DESIGN_UNITS = 127
_DARKEST_SHADE, _LIVERY_GLOW = 90, 0.45
_ORES = ((255, 176, 84), (110, 224, 255))
_BANDS = ((24, 36, 72), (33, 52, 90), (21, 29, 63), (42, 62, 98), (27, 41, 79))
ROCK_SHAPES = len(_ORES)


def ship_mesh(design: Design, livery: bool = False) -> Mesh:
    """Of radius 1. In `livery`, all that does not glow keeps only its shade, and a tint gives the colour."""
    faces = (
        Mesh.of(_triangles(each.corners), (max(*each.colour, _DARKEST_SHADE),) * 3).glowing(_LIVERY_GLOW)
        if livery and not each.glow
        else Mesh.of(_triangles(each.corners), each.colour).glowing(each.glow).untinted()
        for each in design.hull
    )
    return Mesh.join(faces).scaled(*[1 / DESIGN_UNITS] * 3)


def saucer_mesh() -> Mesh:
    """Of radius 1. Its dome and its lamps take a tint."""
    profile = ((0.35, -0.25), (1, -0.04), (1, 0.04), (0.72, 0.17), (0.45, 0.24))
    hull = loft([circle(radius, z, 12) for radius, z in profile], (176, 184, 204)).mottled(0.12).untinted()
    dome = loft([circle(radius, z, 12) for radius, z in ((0.45, 0.24), (0.33, 0.48), (0, 0.6))]).glowing(0.6)
    lamps = (box(0.2, 0.16, 0.12).moved(0.82, 0, 0.14).turned(math.tau * lamp / 6) for lamp in range(6))
    return hull + dome + Mesh.join(lamps).glowing()


def _triangles(corners: tuple[Corner, ...]) -> list[Corner]:
    """The polygon may be concave or bent, so it is cut up as seen from the side that shows most of it."""
    if len(corners) < 3:
        return []
    points = np.array(corners, float)
    facing = np.abs(np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0)).argmax()
    flat = np.delete(points, facing, axis=1).ravel().tolist()
    return [corners[index] for index in earcut(flat)]  # type: ignore[no-untyped-call]


def rock_mesh(shape: int, detail: int) -> Mesh:
    """Of radius about 1, to be tinted, with a few faces of glinting ore."""
    rock = ball(1.0, (232, 232, 232), detail=detail, rough=0.2, seed=shape).mottled(0.1, shape)
    ore = Mesh.of(rock.corners[5 + shape :: 27] * 1.01, _ORES[shape]).glowing(0.35).untinted()
    return (rock + ore).scaled(1.1, 0.95, 0.9)


def ring_mesh(width: float, sides: int = 40) -> Mesh:
    """Flat, with an outer radius of 1."""
    return loft([circle(1, 0, sides), circle(1 - width, 0, sides)], caps=False).glowing()


def bolt_mesh() -> Mesh:
    return loft([circle(0, -22, 4), circle(2.6, 2, 4), circle(0, 7, 4)]).turned(pitch=-math.pi / 2).glowing()


def dust_mesh() -> Mesh:
    """One field's worth of motes below the plane of play, which show the camera's own motion."""
    rng = np.random.default_rng(3)
    places = rng.uniform((0, 0, -420), (WIDTH, HEIGHT, -40), (110, 1, 3))
    motes = places + 1.7 * np.array([(1, 0, 0), (-0.6, 0.9, 0.7), (-0.6, -0.9, -0.7)])
    return Mesh.of(motes, (104, 124, 170)).mottled(0.4).glowing()


def planet_mesh(direction: Point) -> Mesh:
    """A banded giant of radius 1 and its rings, dim enough never to be taken for a rock.

    It always lies in one `direction` from the eye, so it needs no far side.
    """
    latitudes = np.linspace(-math.pi / 2, math.pi / 2, 10)
    rings = [circle(round(math.cos(angle), 6), math.sin(angle), 20) for angle in latitudes]
    bands = (loft(pair, _BANDS[i * 3 % len(_BANDS)], caps=False) for i, pair in enumerate(pairwise(rings)))
    halo = (
        loft([circle(outer, 0, 32), circle(inner, 0, 32)], colour, caps=False).glowing(0.7)
        for inner, outer, colour in ((1.3, 1.55, (24, 28, 54)), (1.6, 1.72, (33, 35, 64)))
    )
    globe, hoops = (Mesh.join(parts).turned(yaw=0.45, roll=-1.5) for parts in (bands, halo))
    near = globe.corners.mean(axis=1) @ direction < 0.05 * math.hypot(*direction)
    return (Mesh(globe.corners[near], globe.looks[near]) + hoops).mottled(0.04)
