"""Where each ship is drawn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from components.astro import Course, Design, Foe, Ship
from components.players import Player
from net.limits import TICK_HZ
from systems.astro.chart import Chart, chart_of
from systems.astro.flight import gap, pose_of
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.stage import Stage
from systems.view.theme import Colour
from systems.view.view import View

_BLEND_SECONDS = 0.09
_BANK_SECONDS = 0.14
_BANK_RADIANS = 0.75
_LEAP = 250
FOE_COLOURS: dict[int, Colour] = {Foe.LARGE_SAUCER: (120, 255, 130), Foe.SMALL_SAUCER: (255, 70, 90)}


@dataclass(slots=True)
class Craft:
    """A ship as this frame shows it."""

    player: Player
    ship: Ship
    design: Design
    course: Course
    colour: Colour = theme.PAPER
    place: complex = 0
    velocity: complex = 0
    heading: float = 0
    bank: float = 0
    flying: bool = False
    age_seconds: float = 0
    """Since this life began, or negative until it does."""
    place_error: complex = 0
    heading_error: float = 0


class Tracker(View):
    """Flies each ship along its last known course, and blends the difference away when a new one comes."""

    reads = (Player, Ship, Design, Course)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.crafts: dict[int, Craft] = {}
        """By badge."""
        self.own: Craft | None = None
        self.chart = Chart()

    def update(self, seconds: float) -> None:
        now, before, self.crafts, self.own = self.scene.now, self.crafts, {}, None
        fade, lean = math.exp(-seconds / _BLEND_SECONDS), 1 - math.exp(-seconds / _BANK_SECONDS)
        self.chart = chart = chart_of(self.scene, now)
        for entity, (ship, design, course) in self.scene.query(Ship, Design, Course):
            player = self.scene.get(entity, Player)
            craft = before.get(ship.badge) or Craft(player, ship, design, replace(course))
            pose = pose_of(course, now)
            if course != craft.course:
                old, craft.course = pose_of(craft.course, now), replace(course)
                craft.place_error += gap(pose.place, old.place)
                craft.heading_error += math.remainder(old.heading - pose.heading, math.tau)
            craft.player, craft.ship, craft.design = player, ship, design
            craft.flying, craft.colour = (
                chart.is_flying(ship, now),
                theme.player_colour(self.scene, player.seat),
            )
            keep = fade if craft.flying and abs(craft.place_error) < _LEAP else 0
            craft.place_error, craft.heading_error = craft.place_error * keep, craft.heading_error * keep
            craft.place, craft.heading = pose.place + craft.place_error, pose.heading + craft.heading_error
            craft.velocity, craft.age_seconds = pose.velocity, (now - ship.born) / TICK_HZ
            craft.bank += (-_BANK_RADIANS * course.turn - craft.bank) * lean
            self.crafts[ship.badge] = craft
            if player.seat == self.scene.seat:
                self.own = craft

    def flying(self) -> Iterator[Craft]:
        return (craft for craft in self.crafts.values() if craft.flying)

    def colour_of(self, badge: int) -> Colour:
        return self.crafts[badge].colour if badge in self.crafts else FOE_COLOURS.get(badge, theme.PAPER)
