"""Where things are at any moment, on a field that wraps. Places and velocities are complex numbers."""

import cmath
import math
from typing import NamedTuple

from components.astro import Course, Rock, Saucer, Shot
from net.limits import TICK_HZ

WIDTH, HEIGHT = 1600, 900
THRUST_A_SECOND = 380  # The speed gained in a second,
DRAG_A_SECOND = 0.75  # and the share of it that is lost, which makes for a top speed of about 500.
TURN_RADIANS_A_SECOND = 3.9
_WEAVE, _WEAVE_RADIANS_A_SECOND = 70, 1.5


class Pose(NamedTuple):
    place: complex
    velocity: complex
    heading: float


def wrapped(place: complex) -> complex:
    return complex(place.real % WIDTH, place.imag % HEIGHT)


def gap(start: complex, end: complex) -> complex:
    """The shortest way from one place to another, which may lead over an edge."""
    way = end - start
    return complex(math.remainder(way.real, WIDTH), math.remainder(way.imag, HEIGHT))


def velocity_of(body: Rock | Shot | Course | Saucer) -> complex:
    return complex(body.vx, body.vy)


def place_of(body: Rock | Shot | Saucer, time: float) -> complex:
    """Not wrapped, since `gap` has no need of that."""
    seconds = (time - body.since) / TICK_HZ
    return complex(body.x + body.vx * seconds, body.y + body.vy * seconds)


def pose_of(course: Course, time: float) -> Pose:
    """Solves v' = thrust × e^(i × heading) - drag × v exactly, while the heading turns evenly."""
    seconds = max(0.0, time - course.since) / TICK_HZ
    spin = course.turn * TURN_RADIANS_A_SECOND
    steady = cmath.rect(THRUST_A_SECOND * course.thrust, course.heading) / complex(DRAG_A_SECOND, spin)
    fading = velocity_of(course) - steady
    turned, left = cmath.rect(1, spin * seconds), math.exp(-DRAG_A_SECOND * seconds)
    driven = steady * ((turned - 1) / (1j * spin) if spin else seconds)
    place = complex(course.x, course.y) + driven + fading * (1 - left) / DRAG_A_SECOND
    return Pose(wrapped(place), steady * turned + fading * left, course.heading + spin * seconds)


def saucer_pose(saucer: Saucer, time: float) -> Pose:
    phase = _WEAVE_RADIANS_A_SECOND * (time - saucer.since) / TICK_HZ
    place = place_of(saucer, time) + 1j * _WEAVE * math.sin(phase)
    velocity = velocity_of(saucer) + 1j * _WEAVE * _WEAVE_RADIANS_A_SECOND * math.cos(phase)
    return Pose(wrapped(place), velocity, phase)


def nearest_pass(offset: complex, velocity: complex, seconds: float) -> float:
    """How near something at `offset` comes within `seconds`, if it keeps its `velocity` relative to us."""
    squared = abs(velocity) ** 2
    when = -(offset * velocity.conjugate()).real / squared if squared else 0.0
    return abs(offset + velocity * min(max(when, 0.0), seconds))


def intercept(offset: complex, velocity: complex, speed: float) -> complex:
    """About where a shot of that speed meets something at `offset` that keeps its `velocity`."""
    return offset + velocity * abs(offset + velocity * abs(offset) / speed) / speed
