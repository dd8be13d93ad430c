"""Swords: their ribbons, their names and their swishes."""

import random
from dataclasses import dataclass, field

import esper

from components.fruit import SwordOwner
from components.players import Player, Presence
from components.round import Phase
from components.space import Position
from systems.fruit.view.looks import pan
from systems.fruit.view.ribbon import Ribbons, Trail
from systems.fruit.view.stamps import Stamps
from systems.scene import Scene
from systems.view import sound, theme
from systems.view.labels import Label, Labels
from systems.view.stage import Stage
from systems.view.view import Outline, View

EASE_HALF_LIFE_SECONDS = 0.005
REST_TICKS = 6
LEAP_PX = 200
SWISH_FROM_PX_A_SECOND = 1100
LOUDEST_SWISH_PX_A_SECOND = 4500
SWISH_SECONDS = 0.22
SWISHES = 3


@dataclass(slots=True)
class Blade:
    seat: int
    name: Label
    tip: complex
    newest: complex
    trail: Trail = field(default_factory=Trail)
    moved_at_tick: int = 0
    lifted_until_tick: float = 0
    speed: float = 0
    swished_at: float = -SWISH_SECONDS


class Blades(View):
    """Each sword is a ribbon in its player's colour, with their name at its tip."""

    reads = (SwordOwner, Position, Player, Presence)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ribbons, self._stamps, self._labels = Ribbons(stage.ctx), Stamps(stage), Labels(stage)
        self.blades: dict[int, Blade] = {}
        self._now = 0.0

    def update(self, seconds: float) -> None:
        scene = self.scene
        self._now += seconds
        swords = {
            sword: owner.seat
            for sword, owner in esper.get_component(SwordOwner)
            if owner.seat in scene.players and scene.of(owner.seat, Presence).present
        }
        for gone in self.blades.keys() - swords.keys():
            self._labels.remove(self.blades.pop(gone).name)
        for sword, seat in swords.items():
            if sword not in self.blades:
                name = self._labels.add("", 0, 0, 16, theme.seat_colour(seat), align="center", outline=True)
                self.blades[sword] = Blade(seat, name, self._newest(sword), self._newest(sword))
            if seconds:
                self._follow(sword, self.blades[sword], seconds)
            self._sign(self.blades[sword])

    def draw(self) -> None:
        trails = []
        for blade in sorted(self.blades.values(), key=lambda blade: blade.seat == self.scene.seat):
            colour, x, y = theme.seat_colour(blade.seat), blade.tip.real, blade.tip.imag
            self._stamps.add("glow", x, y, 24, 0, colour, glow=0.4)
            self._stamps.add("glow", x, y, 8, glow=0.5)
            if len(blade.trail.points) > 1:
                trails.append((blade.trail.points, (*colour, 1.0)))
        self._ribbons.draw(trails)
        self._stamps.draw()
        self._labels.draw()

    def outlines(self) -> list[Outline]:
        places = (self.scene.latest(sword, Position) for sword, _ in esper.get_component(SwordOwner))
        return [Outline(place.x, place.y, 24, 24) for place in places]

    def _newest(self, sword: int) -> complex:
        """The server's last word on a sword, unless this side moves it."""
        scene = self.scene
        place = (
            scene.shown(sword, Position) if (sword, Position) in scene.rows else scene.latest(sword, Position)
        )
        return complex(place.x, place.y)

    def _follow(self, sword: int, blade: Blade, seconds: float) -> None:
        scene, newest, own = self.scene, self._newest(sword), blade.seat == self.scene.seat
        if newest != blade.newest:
            # No hand leaps so far from rest: the pointer left the window, and has come back elsewhere.
            if abs(newest - blade.newest) > LEAP_PX and scene.heard - blade.moved_at_tick > REST_TICKS:
                blade.lifted_until_tick = scene.now if own else scene.heard + scene.delay + 1
                blade.tip = newest if own else blade.tip
            blade.newest, blade.moved_at_tick = newest, scene.heard
        if own:
            # Interpolation would hold the player's own sword back by a few ticks more than the link does.
            tip = newest + (blade.tip - newest) * 0.5 ** (seconds / EASE_HALF_LIFE_SECONDS)
        else:
            shown = scene.shown(sword, Position)
            tip = complex(shown.x, shown.y)
        if scene.now <= blade.lifted_until_tick:
            blade.trail.lift()
        else:
            self._swish(blade, abs(tip - blade.tip) / seconds, own)
        blade.tip = tip
        blade.trail.follow(tip, self._now)

    def _swish(self, blade: Blade, speed: float, own: bool) -> None:
        """A stroke sounds as it gathers speed: the faster, the louder and the higher."""
        before, blade.speed = blade.speed, (blade.speed + speed) / 2
        if blade.speed > max(before, SWISH_FROM_PX_A_SECOND) and self._now - blade.swished_at > SWISH_SECONDS:
            blade.swished_at, force = self._now, min(speed / LOUDEST_SWISH_PX_A_SECOND, 1)
            volume = (0.3 + 0.7 * force) * (1 if own else 0.3)
            sound.play(
                f"fruit/swish{random.randrange(SWISHES)}", volume, 0.8 + 0.5 * force, pan(blade.tip.real)
            )

    def _sign(self, blade: Blade) -> None:
        name = blade.name
        name.text = self.scene.of(blade.seat, Player).name
        name.x = min(max(blade.tip.real, 44), self.stage.width - 44)
        name.y = min(blade.tip.imag + 24, self.stage.height - 12)
