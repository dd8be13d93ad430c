"""Swords: their ribbons, their names and their swishes."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, field

import esper

from components.fruit import Dull, Edge, Fruit, Hit, Landings, Sliced, Stunned, SwordOwner
from components.players import Player, Presence
from components.round import Phase
from components.space import Position
from systems.engine.looks import worn
from systems.engine.scene import Scene
from systems.fruit import wear
from systems.fruit.unlocks import BLADE
from systems.fruit.view.blade_styles import SHED_FROM_PX_A_SECOND, SHED_SECONDS, STYLES, BladeStyle
from systems.fruit.view.effects import Effects
from systems.fruit.view.lives import front_runner, is_out
from systems.fruit.view.looks import pan, powers
from systems.fruit.view.ribbon import Ribbons, Streak, Trail
from systems.fruit.view.rings import Rings
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import NameTags, Tag
from systems.view.stage import Stage
from systems.view.view import Outline, View

EASE_HALF_LIFE_SECONDS = 0.005
LANDING_TICKS = 2
BLUNT_COLOUR = (130, 126, 130)
BLUNT = BladeStyle((BLUNT_COLOUR,))
GREYS_FROM_KEENNESS = 0.45
OWN_BREADTH, OTHERS_BREADTH, OTHERS_OPACITY = 1.25, 0.72, 0.9
RING_PX = 21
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
    shed_at: float = 0
    style: BladeStyle = STYLES["steel"]
    edge: Edge = field(default_factory=Edge)
    """Worked out from what this screen shows. Whether it is `dull` is the server's word."""

    @property
    def keenness(self) -> float:
        """From 0 to 1. A dull blade's is how near it is to cutting again."""
        left_px = wear.EDGE_PX - self.edge.worn_px
        if self.edge.dull:
            return min(left_px / (wear.EDGE_PX - wear.KEEN_AGAIN_PX), 1)
        return max(left_px / wear.EDGE_PX, 0.03)


class Blades(View):
    """Each sword is a ribbon in its player's colour, which greys as it wears.

    The player's own is broader and brighter than the others, and a ring round its tip shows its edge.
    """

    reads = (SwordOwner, Position, Landings, Player, Presence)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ribbons, self._stamps = Ribbons(), Stamps(stage)
        self._rings, self._effects = Rings(), stage.find(Effects)
        self.blades: dict[int, Blade] = {}
        self._now = 0.0

    def update(self, seconds: float) -> None:
        scene = self.scene
        self._now += seconds
        swords = {
            sword: owner.seat
            for sword, owner in esper.get_component(SwordOwner)
            if owner.seat in scene.players
            and scene.of(owner.seat, Presence).present
            and not is_out(scene, owner.seat)
        }
        cutters = [cut.seat for _, cut in scene.arrivals(Sliced)] + [
            hit.seat for _, hit in scene.arrivals(Hit)
        ]
        for gone in self.blades.keys() - swords.keys():
            del self.blades[gone]
        for sword, seat in swords.items():
            if sword not in self.blades:
                place, landings = scene.shown(sword, Position), scene.components[sword][Landings]
                self.blades[sword] = Blade(seat, complex(place.x, place.y), landings.count)
            blade = self.blades[sword]
            blade.style = STYLES[worn(scene, seat, BLADE)]
            if seconds:
                self._wear(sword, blade, self._follow(sword, blade, seconds), cutters.count(seat))

    def draw(self) -> None:
        streaks, stamps, seated = [], self._stamps, self.scene.seat is not None
        for sword, blade in sorted(self.blades.items(), key=lambda pair: pair[1].seat == self.scene.seat):
            stunned, x, y = Stunned in self.scene.components[sword], blade.tip.real, blade.tip.imag
            own, blunt = blade.seat == self.scene.seat, stunned or blade.edge.dull
            shine = 0 if blunt else min(blade.keenness / GREYS_FROM_KEENNESS, 1)
            colour = [
                a + (b - a) * shine for a, b in zip(BLUNT_COLOUR, theme.seat_colour(blade.seat), strict=True)
            ]
            stamps.add("glow", x, y, 30 if own else 18, 0, colour, glow=0.3)
            stamps.add("glow", x, y, 11 if own else 6, glow=0.5)
            for star in range(3 if stunned else 0):
                turn = 7 * self._now + star * math.tau / 3
                stamps.add(
                    "star", x + 34 * math.cos(turn), y + 13 * math.sin(turn), 13 - 3 * math.sin(turn), turn
                )
            if own and self.scene.round.phase is not Phase.OVER:
                gauge = theme.DANGER if blunt else theme.PAPER if shine == 1 else theme.WARNING
                self._rings.add(blade.tip, RING_PX, 4.5, gauge, blade.keenness)
            if len(blade.trail.points) > 1:
                breadth, opacity = (
                    (OWN_BREADTH, 1) if own else (OTHERS_BREADTH, OTHERS_OPACITY) if seated else (1, 1)
                )
                tint = (*colour, opacity * (0.55 + 0.45 * shine))
                streaks.append(
                    Streak(
                        blade.trail.points,
                        tint,
                        BLUNT if blunt else blade.style,
                        breadth * (0.6 + 0.4 * shine),
                    )
                )
        self._ribbons.draw(streaks)
        self._rings.draw()
        self._stamps.draw()

    def outlines(self) -> list[Outline]:
        places = (self.scene.latest(sword, Position) for sword, _ in esper.get_component(SwordOwner))
        return [Outline(place.x, place.y, 24, 24) for place in places]

    def _follow(self, sword: int, blade: Blade, seconds: float) -> float:
        """Returns how far it swung."""
        scene, own, way_px = self.scene, blade.seat == self.scene.seat, 0.0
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
            way_px = abs(tip - blade.tip)
            self._swish(blade, way_px / seconds, own)
        blade.tip = tip
        blade.trail.follow(tip, self._now)
        self._shed(blade)
        return way_px

    def _wear(self, sword: int, blade: Blade, way_px: float, cuts: int) -> None:
        edge, was_dull = blade.edge, blade.edge.dull
        wear.rest(edge, self.scene.now)
        wear.swing(edge, way_px)
        for _ in range(cuts):
            wear.hone(edge)
        edge.dull = Dull in self.scene.components[sword]
        if edge.dull != was_dull:
            edge.worn_px = wear.EDGE_PX if edge.dull else min(edge.worn_px, wear.KEEN_AGAIN_PX)
            if blade.seat == self.scene.seat:
                sound.play("fruit/knock" if edge.dull else "fruit/combo", 0.5, 0.6 if edge.dull else 2)
                if not edge.dull:
                    self._effects.flash("rays", blade.tip, 70, theme.PAPER, 0.25)

    def _shed(self, blade: Blade) -> None:
        style, due = blade.style, self._now - blade.shed_at > SHED_SECONDS
        if style.sheds and due and blade.speed > SHED_FROM_PX_A_SECOND and not blade.edge.dull:
            blade.shed_at = self._now
            self._effects.spray(style.sheds, blade.tip, random.choice(style.shed_colours))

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

    size, above_px = 15, 26

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._blades = stage.find(Blades).blades
        self.labels.warm(" ×2Dull!Restit", self.size)

    def tags(self) -> Iterator[Tag]:
        scene = self.scene
        doubled = {power.seat for power in powers(scene) if power.kind is Fruit.DOUBLE}
        ahead = front_runner(scene)
        for blade in self._blades.values() if scene.round.phase is not Phase.OVER else ():
            seat, x, y = blade.seat, blade.tip.real, blade.tip.imag + self.above_px
            name, colour = scene.of(seat, Player).name + " ×2" * (seat in doubled), theme.seat_colour(seat)
            if seat != scene.seat:
                yield Tag(seat, name, x, y, colour, backing=(*theme.INK, 225), crowned=seat == ahead)
            elif blade.edge.dull:
                yield Tag(seat, "Dull! Rest it", x, y + RING_PX - 4, theme.PAPER, backing=(190, 30, 24))
            elif len(scene.players) > 1:
                yield Tag(seat, name, x, y + RING_PX - 4, theme.INK, backing=colour, crowned=seat == ahead)
