"""What this peer's shots hit, and what its ship runs into. Each finding becomes a fact for all."""

import esper

from components.astro import Course, Field, Rock, Ship, Shot, Split, Wreck
from net.limits import TICK_HZ
from systems.astro.fleet import SHIP_RADIUS, exposed_rivals, is_exposed, own_ship
from systems.astro.flight import gap, nearest_pass, place_of, pose_of, velocity_of
from systems.astro.rocks import ROCK_RADIUS, solid_rocks
from systems.engine.system import System
from systems.engine.tick import Tick

_SHOT_RADIUS = 4
_REACH = 100  # No shot touches anything further off than this within one tick.
_GRAZE = 0.85  # Rocks are lumpy, so a ship may scrape their circle.


def all_hits() -> list[Split | Wreck]:
    hits: list[Split | Wreck] = [split for _, split in esper.get_component(Split)]
    return hits + [wreck for _, wreck in esper.get_component(Wreck)]


class Impacts(System):
    """Turns a hit into a fact."""

    reads = (Ship, Course, Rock, Field, Shot)
    creates = (Split, Wreck)

    def split(self, rock: Rock, tick: Tick, by: Ship, shot: int = 0) -> None:
        level = self.world.one(Field).level
        self.world.spawn(Split(level, rock.seed, rock.number, tick.number, by.badge, shot))

    def wreck(self, ship: Ship, course: Course, tick: Tick, by: Ship, shot: int = 0) -> None:
        place = pose_of(course, tick.number).place
        self.world.spawn(Wreck(ship.badge, ship.life, tick.number, by.badge, shot, place.real, place.imag))


class Hits(Impacts):
    """Sweeps each of this peer's shots along its next tick of flight, so none passes through anything."""

    def process(self, tick: Tick) -> None:
        if not (own := own_ship(self.world)):
            return
        ship, now = own[1], tick.number
        if not (shots := [shot for _, shot in esper.get_component(Shot) if shot.by == ship.badge]):
            return
        rocks = [(place_of(rock, now), rock) for rock in solid_rocks(now)]
        rivals = [(pose_of(course, now), rival, course) for rival, course in exposed_rivals(ship, now)]
        for shot in shots:
            start, velocity = place_of(shot, now), velocity_of(shot)
            for place, rock in rocks:
                offset = gap(start, place)
                if abs(offset) < _REACH and _touches(
                    offset, velocity_of(rock) - velocity, ROCK_RADIUS[rock.size]
                ):
                    self.split(rock, tick, ship, shot.since)
                    break
            else:
                for pose, rival, course in rivals:
                    if _touches(gap(start, pose.place), pose.velocity - velocity, SHIP_RADIUS):
                        self.wreck(rival, course, tick, ship, shot.since)
                        break


def _touches(offset: complex, velocity: complex, radius: float) -> bool:
    return nearest_pass(offset, velocity, 1 / TICK_HZ) < radius + _SHOT_RADIUS


class Crashes(Impacts):
    """Wrecks this peer's ship along with what it runs into. Nobody scores for that."""

    def process(self, tick: Tick) -> None:
        if not (own := own_ship(self.world)) or not is_exposed(own[1], tick.number):
            return
        (_, ship, course), now = own, tick.number
        place = pose_of(course, now).place
        for rock in solid_rocks(now):
            if abs(gap(place, place_of(rock, now))) < _GRAZE * (ROCK_RADIUS[rock.size] + SHIP_RADIUS):
                self.split(rock, tick, ship)
                self.wreck(ship, course, tick, ship)
                return
        for rival, its_course in exposed_rivals(ship, now):
            if abs(gap(place, pose_of(its_course, now).place)) < 2 * SHIP_RADIUS:
                self.wreck(rival, its_course, tick, ship)
                self.wreck(ship, course, tick, rival)
                return
