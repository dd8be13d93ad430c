"""The camera, and where the wrapping field puts things as seen through it."""

import cmath
import math
from typing import NamedTuple

from systems.astro.flight import HEIGHT, WIDTH, gap
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view.actions import Action
from systems.view.space.camera import Camera
from systems.view.stage import Stage
from systems.view.view import View

FOV_DEGREES = 38
HORIZON = 870
"""How far a following camera sees. It is less than the field's height, so nobody sees their own tail."""
_NORTH = math.tau / 4
_CENTRE = complex(WIDTH, HEIGHT) / 2
_MOVE_SECONDS, _SWING_SECONDS = 0.14, 0.22


class Mount(NamedTuple):
    name: str
    dip_degrees: float
    distance: float
    follows: bool = False
    turns: bool = False
    lead: float = 0
    """How far ahead of the ship it looks."""


MOUNTS = (
    Mount("Overhead", 90, HEIGHT / 2 / math.tan(math.radians(FOV_DEGREES / 2))),
    Mount("Follow", 54, 900, follows=True),
    Mount("Chase", 21, 470, follows=True, turns=True, lead=140),
)


class Lens(View):
    actions = (Action("camera", "Next camera", ("C",), ("y",)),)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker = stage.find(Tracker)
        self.mount = MOUNTS[0]
        self.focus = _CENTRE
        """It is never wrapped, so the camera crosses an edge without a jump."""
        self._yaw, self._dip_degrees, self._distance = _NORTH, self.mount.dip_degrees, self.mount.distance
        self._lead = 0.0
        self.camera = self._aim()

    def on_action(self, name: str, pressed: bool) -> None:
        if name == "camera" and pressed:
            self.mount = MOUNTS[(MOUNTS.index(self.mount) + 1) % len(MOUNTS)]

    def update(self, seconds: float) -> None:
        mount, focus, yaw = self.mount, _CENTRE, _NORTH
        craft = self._tracker.own or next(iter(self._tracker.crafts.values()), None)
        if mount.follows and craft:
            yaw = craft.heading if mount.turns else _NORTH
            focus = craft.place + craft.velocity * _MOVE_SECONDS
            if craft.age_seconds < -0.8:  # Stay with the wreck for a moment before leaving for the new berth.
                focus, yaw = self.focus, self._yaw
        move, swing = (1 - math.exp(-seconds / lag) for lag in (_MOVE_SECONDS, _SWING_SECONDS))
        zoom = 1.0 if self.stage.preferences.reduced_motion else swing
        self.focus += gap(self.focus, focus) * move
        self._yaw += math.remainder(yaw - self._yaw, math.tau) * swing
        self._dip_degrees += (mount.dip_degrees - self._dip_degrees) * zoom
        self._lead += (mount.lead - self._lead) * zoom
        self._distance += (mount.distance - self._distance) * zoom
        self.camera = self._aim()

    def _aim(self) -> Camera:
        dip, ahead = math.radians(self._dip_degrees), cmath.rect(1, self._yaw)
        target = self.focus + self._lead * ahead + complex(*self.stage.offset)
        eye, up = target - ahead * self._distance * math.cos(dip), ahead * math.sin(dip)
        return Camera(
            (eye.real, eye.imag, self._distance * math.sin(dip)),
            (target.real, target.imag, 0),
            (up.real, up.imag, math.cos(dip)),
            FOV_DEGREES,
            near=30,
            far=12_000,
        )

    def nearest(self, place: complex) -> complex:
        return self.focus + gap(self.focus, place)

    def images(self, place: complex, radius: float) -> list[tuple[complex, float]]:
        """Each spot at which a thing shows, nearest first, and its size there."""
        near = gap(self.focus, place)
        wide, high = WIDTH / 2 + radius, HEIGHT / 2 + radius
        if not self.mount.follows and abs(near.real) < WIDTH - wide and abs(near.imag) < HEIGHT - high:
            return [(self.focus + near, 1)]
        xs = near.real, near.real - math.copysign(WIDTH, near.real)
        ys = near.imag, near.imag - math.copysign(HEIGHT, near.imag)
        if self.mount.follows:
            offsets = (complex(x, y) for x in xs for y in ys)
            return [
                (self.focus + at, min(1, (HORIZON - abs(at)) / 90)) for at in offsets if abs(at) < HORIZON
            ]
        return [(self.focus + complex(x, y), 1) for x in xs if abs(x) < wide for y in ys if abs(y) < high]

    def on_field(self, place: complex) -> tuple[float, float, float] | None:
        """Where it first shows in the window, and how many of the window's pixels one unit takes there."""
        for at, _ in self.images(place, 0):
            if seen := self.camera.project((at.real, at.imag, 0)):
                return seen[0], seen[1], self.stage.height / 2 / (seen[2] * self.camera.spread[1])
        return None

    def hearing(self, place: complex) -> tuple[float, float]:
        """The volume and the pan of a sound that is made there."""
        own = self._tracker.own
        distance = abs(gap(own.place if own else self.focus, place))
        aside = (gap(self.focus, place) * cmath.rect(1, _NORTH - self._yaw)).real
        return 1 / (1 + distance / 450), aside / (WIDTH / 2)
