"""The meshes of everything that moves. White faces take the colour of the driver's seat."""

import math
from dataclasses import dataclass

from systems.race.view.palettes import DARK, WHITE
from systems.view.space.mesh import Colour, Mesh, ball, box, circle, cylinder, loft, polygon

PAINT = (255, 255, 255)
SHADED_PAINT = (170, 170, 170)
GLASS = (34, 52, 78)
STEEL = (150, 156, 168)
AXLES_M = (-1.28, 1.3)
WHEELS_APART_M = 1.84

Section = tuple[float, float, float, float]
"""A cut across a hull: how far forward, half the width, and the heights of its bottom and top."""


@dataclass(frozen=True, slots=True, eq=False)
class Body:
    mesh: Mesh
    """Without its wheels."""
    far_mesh: Mesh
    """Plainer, and with blocks for wheels."""
    wheel_m: float
    """The radius of its wheels."""
    roof_m: float
    tail_m: float
    lamp_m: float
    """The height of its tail lamps."""


def _hull(sections: list[Section], colour: Colour = PAINT) -> Mesh:
    """From tail to nose, with bevelled shoulders."""
    rings = []
    for x, half, low, high in sections:
        shoulder = high - 0.3 * (high - low)
        side = [(x, half, low), (x, half, shoulder), (x, half * 0.78, high)]
        rings.append(side + [(x, -y, z) for x, y, z in reversed(side)])
    return loft(rings, colour)


def _cabin(
    tail: float, roof_from: float, roof_to: float, nose: float, half: float, low: float, high: float
) -> Mesh:
    def ring(back: float, front: float, y: float, z: float) -> list[tuple[float, float, float]]:
        return [(front, y, z), (back, y, z), (back, -y, z), (front, -y, z)]

    roof = ring(roof_from, roof_to, half * 0.78, high)
    glass = loft([ring(tail, nose, half, low), roof], GLASS, caps=False).untinted()
    stripe = polygon(ring(roof_from, roof_to, 0.16, high + 0.01), WHITE).untinted()
    return glass + polygon(roof, PAINT) + stripe


def _pair(mesh: Mesh) -> Mesh:
    return mesh + mesh.scaled(1, -1, 1)


def _panel(x: float, y: float, z: float, width: float, height: float, colour: Colour) -> Mesh:
    """An upright face on the nose or the tail."""
    corners = [
        (x, y + dy * width / 2, z + dz * height / 2) for dy, dz in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return polygon(corners if x > 0 else corners[::-1], colour).untinted()


def _trim(tail: float, nose: float, half: float, high: float, nose_high: float) -> Mesh:
    lamps = _panel(tail - 0.02, half * 0.6, high, half * 0.5, 0.15, (235, 30, 34))
    lamps += _panel(nose + 0.02, half * 0.52, nose_high, 0.34, 0.12, (255, 250, 214))
    bumper = box(0.3, 2 * half, 0.22, DARK).moved(tail + 0.05, 0, high - 0.46).untinted()
    return _pair(lamps.glowing()) + bumper + _panel(tail - 0.02, 0, high - 0.06, 0.44, 0.16, WHITE)


def _wing(x: float, half: float, low: float, high: float, colour: Colour) -> Mesh:
    strut = box(0.2, 0.07, high - low, DARK).moved(x, half * 0.55, low).untinted()
    return _pair(strut) + box(0.5, 2 * half, 0.07, colour).turned(pitch=-0.15).moved(x - 0.05, 0, high)


def _without_underside(mesh: Mesh) -> Mesh:
    """Faces that look straight down are never seen, but their corners would still be worked out."""
    kept = mesh.vertices()[::3, 5] > -0.9
    return Mesh(mesh.corners[kept], mesh.looks[kept])


def _body(shell: Mesh, details: Mesh, wheel_m: float, lamp_m: float) -> Body:
    axles = Mesh.join(box(1.7 * wheel_m, 2.2, 1.7 * wheel_m, DARK).moved(x) for x in AXLES_M).untinted()
    shell, details, axles = map(_without_underside, (shell, details, axles))
    (tail_m, _, _), (_, _, roof_m) = shell.corners.min(axis=(0, 1)), shell.corners.max(axis=(0, 1))
    return Body(shell + details, shell + axles, wheel_m, float(roof_m), float(tail_m), lamp_m)


def _comet() -> Body:
    hull = [
        (-2.15, 0.92, 0.34, 0.88),
        (-1.3, 1.0, 0.24, 0.95),
        (1.1, 0.98, 0.24, 0.86),
        (2.2, 0.8, 0.28, 0.6),
    ]
    shell = _hull(hull) + _cabin(-1.55, -0.8, 0.15, 0.95, 0.78, 0.86, 1.38)
    details = _wing(-1.95, 0.95, 0.88, 1.16, SHADED_PAINT) + _trim(-2.15, 2.2, 0.92, 0.68, 0.46)
    return _body(shell, details, wheel_m=0.4, lamp_m=0.68)


def _arrow() -> Body:
    hull = [
        (-2.2, 0.98, 0.32, 0.82),
        (-0.9, 1.02, 0.2, 0.84),
        (0.9, 0.85, 0.2, 0.66),
        (2.35, 0.62, 0.2, 0.36),
    ]
    shell = _hull(hull) + _cabin(-1.7, -0.55, 0.0, 1.15, 0.62, 0.64, 1.14)
    fins = _pair(box(0.7, 0.05, 0.42, WHITE).moved(-2.05, 1.12, 1.1))
    splitter = box(0.45, 2.0, 0.06, DARK).moved(2.15, 0, 0.16)
    details = _wing(-2.0, 1.12, 0.82, 1.34, PAINT) + _trim(-2.2, 2.35, 0.98, 0.62, 0.29)
    return _body(shell, details + (fins + splitter).untinted(), wheel_m=0.38, lamp_m=0.62)


def _flea() -> Body:
    hull = [
        (-1.8, 0.84, 0.36, 0.98),
        (-1.2, 0.94, 0.26, 1.04),
        (1.1, 0.92, 0.26, 0.98),
        (1.85, 0.76, 0.32, 0.78),
    ]
    shell = _hull(hull) + _cabin(-1.7, -1.35, 0.25, 0.9, 0.74, 0.97, 1.66)
    details = box(0.35, 1.2, 0.06, SHADED_PAINT).moved(-1.48, 0, 1.63) + _trim(-1.8, 1.85, 0.84, 0.74, 0.6)
    return _body(shell, details, wheel_m=0.38, lamp_m=0.74)


def _bison() -> Body:
    hull = [(-2.2, 1.02, 0.55, 1.26), (1.5, 1.04, 0.5, 1.28), (2.2, 0.96, 0.55, 1.14)]
    shell = _hull(hull) + _cabin(-0.6, -0.5, 0.6, 1.15, 0.84, 1.26, 1.95)
    bed = box(1.4, 1.45, 0.03, DARK).moved(-1.4, 0, 1.26)
    hoop = _pair(box(0.1, 0.1, 0.85, STEEL).moved(-0.78, 0.68, 1.26))
    bars = box(0.16, 1.5, 0.12, STEEL).moved(-0.78, 0, 2.05) + box(0.2, 1.7, 0.36, STEEL).moved(2.28, 0, 0.45)
    details = (bed + hoop + bars).untinted() + _trim(-2.2, 2.2, 1.02, 0.96, 0.94)
    return _body(shell, details, wheel_m=0.56, lamp_m=0.96)


_BODIES = (_comet(), _arrow(), _flea(), _bison())


def body_of(model: int) -> Body:
    """They are numbered as in the garage."""
    return _BODIES[model % len(_BODIES)]


def wheel() -> Mesh:
    """Of radius 1, on an axle along Y."""
    hubs = polygon(circle(0.55, 0.47, 4), STEEL) + polygon(circle(0.55, -0.47, 4)[::-1], STEEL)
    return (cylinder(1, 0.9, DARK, sides=8).moved(z=-0.45) + hubs).turned(roll=math.pi / 2).untinted()


def turret() -> Mesh:
    barrel = cylinder(0.1, 1.3, DARK, sides=5).turned(pitch=-math.pi / 2).moved(0.2, 0, 0.26).untinted()
    return cylinder(0.5, 0.42, PAINT, sides=6, top=0.32) + barrel


def missile() -> Mesh:
    tube = cylinder(0.24, 1.3, WHITE, sides=6) + cylinder(0.24, 0.55, (235, 50, 40), sides=6, top=0).moved(
        z=1.3
    )
    fins = box(1.0, 0.05, 0.4, (235, 50, 40)) + box(0.05, 1.0, 0.4, (235, 50, 40))
    return (tube + fins).moved(z=-0.9).turned(pitch=-math.pi / 2)


def mine() -> Mesh:
    spike = cylinder(0.16, 1.15, (255, 196, 40), sides=4, top=0).turned(pitch=1.0)
    spikes = Mesh.join(spike.turned(math.tau * turn / 6) for turn in range(6))
    return ball(0.75, DARK, detail=0) + spikes


def crate() -> Mesh:
    """A cube of side 1 about its centre, with a bright diamond on each face."""
    diamond = polygon(circle(0.36, 0.51, 4), WHITE).glowing().untinted()
    faces = [diamond.turned(pitch=math.pi / 2 * turn) for turn in range(4)]
    faces += [diamond.turned(roll=roll) for roll in (math.pi / 2, -math.pi / 2)]
    return box(1, 1, 1).moved(z=-0.5).glowing(0.45) + Mesh.join(faces)


def shadow() -> Mesh:
    """A car's, for scaling to anything else."""
    corners = [(2.4, 0.8), (2.0, 1.25), (-2.1, 1.25), (-2.5, 0.9)]
    outline = [(x, y, 0.0) for x, y in corners] + [(x, -y, 0.0) for x, y in reversed(corners)]
    return polygon(outline, (0, 0, 12, 105)).glowing()


def bubble() -> Mesh:
    return ball(1, detail=1).mottled(0.25).glowing(0.8)


def flame() -> Mesh:
    """A metre long, from the origin backwards."""
    sheath = loft(
        [circle(0.12, 0, 5), circle(0.27, 0.25, 5), circle(0, 1, 5)], (255, 130, 30, 170), caps=False
    )
    core = cylinder(0.17, 0.6, (190, 245, 255, 230), sides=5, top=0)
    return (sheath + core).turned(pitch=math.pi / 2).glowing()


def skid() -> Mesh:
    """A metre of one tyre's mark, from the origin along X."""
    return polygon([(0, -0.17, 0), (1, -0.17, 0), (1, 0.17, 0), (0, 0.17, 0)], (8, 8, 12, 110)).glowing()
