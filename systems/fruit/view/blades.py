"""Swords: their ribbons, their names and their swishes."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, field

import esper

from components.fruit import Fruit, Landings, Stunned, SwordOwner
from components.players import Player, Presence
from components.round import Phase
from components.space import Position
from systems.engine.scene import Scene
from systems.fruit.view.looks import pan, powers
from systems.fruit.view.ribbon import Ribbons, Trail
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import NameTags, Tag
from systems.view.stage import Stage
from systems.view.view import Outline, View

EASE_HALF_LIFE_SECONDS = 0.005
LANDING_TICKS = 2
STUNNED_COLOUR = (120, 116, 120)
SWISH_FROM_PX_A_SECOND = 1100
LOUDEST_SWISH_PX_A_SECOND = 4500
SWISH_SECONDS = 0.22
SWISHES = 3


@dataclass(slots=True)
class Blade:
    seat: int
    tip: complex
    landings: int
    trail: Trail = field(default_factory=Trail)
    lifted_until_tick: float = 0
    speed: float = 0
    swished_at: float = -SWISH_SECONDS


class Blades(View):
    """Each sword is a ribbon in its player's colour."""

    reads = (SwordOwner, Position, Landings, Player, Presence)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ribbons, self._stamps = Ribbons(), Stamps(stage)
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
            del self.blades[gone]
        for sword, seat in swords.items():
            if sword not in self.blades:
                place, landings = scene.shown(sword, Position), scene.components[sword][Landings]
                self.blades[sword] = Blade(seat, complex(place.x, place.y), landings.count)
            if seconds:
                self._follow(sword, self.blades[sword], seconds)

    def draw(self) -> None:
        trails, stamps = [], self._stamps
        for sword, blade in sorted(self.blades.items(), key=lambda pair: pair[1].seat == self.scene.seat):
            stunned, x, y = Stunned in self.scene.components[sword], blade.tip.real, blade.tip.imag
            colour = STUNNED_COLOUR if stunned else theme.seat_colour(blade.seat)
            stamps.add("glow", x, y, 22, 0, colour, glow=0.3)
            stamps.add("glow", x, y, 8, glow=0.5)
            for star in range(3 if stunned else 0):
                turn = 7 * self._now + star * math.tau / 3
                stamps.add(
                    "star", x + 34 * math.cos(turn), y + 13 * math.sin(turn), 13 - 3 * math.sin(turn), turn
                )
            if len(blade.trail.points) > 1:
                trails.append((blade.trail.points, (*colour, 0.4 if stunned else 1.0)))
        self._ribbons.draw(trails)
        self._stamps.draw()

    def outlines(self) -> list[Outline]:
        places = (self.scene.latest(sword, Position) for sword, _ in esper.get_component(SwordOwner))
        return [Outline(place.x, place.y, 24, 24) for place in places]

    def _follow(self, sword: int, blade: Blade, seconds: float) -> None:
        scene, own = self.scene, blade.seat == self.scene.seat
        shown = scene.shown(sword, Position)
        tip, delay = complex(shown.x, shown.y), scene.delay
        if (sword, Position) in scene.placements:
            delay = 0
        elif own:
            # Interpolation would hold the player's own sword back by a few ticks more than the link does.
            latest, delay = scene.latest(sword, Position), 0
            tip = complex(latest.x, latest.y)
            tip += (blade.tip - tip) * 0.5 ** (seconds / EASE_HALF_LIFE_SECONDS)
        if (landings := scene.components[sword][Landings].count) != blade.landings:
            blade.landings, blade.lifted_until_tick = landings, scene.now + delay + LANDING_TICKS
        if scene.now < blade.lifted_until_tick:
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


class BladeNames(NameTags):
    """At each tip, until the podium has the names."""

    size, above_px = 17, 24

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._blades = stage.find(Blades).blades
        self.labels.warm(" ×2", self.size)

    def tags(self) -> Iterator[Tag]:
        scene = self.scene
        doubled = {power.seat for power in powers(scene) if power.kind is Fruit.DOUBLE}
        for blade in self._blades.values() if scene.round.phase is not Phase.OVER else ():
            seat, tip = blade.seat, blade.tip
            name = scene.of(seat, Player).name + " ×2" * (seat in doubled)
            yield Tag(seat, name, tip.real, tip.imag + self.above_px, theme.seat_colour(seat))
