"""What a ship's shots hit, and what it runs into. Each finding becomes a fact for all."""

from collections.abc import Iterator
from typing import ClassVar

from components.astro import Course, Field, Rock, Saucer, Ship, Shot, Split, Wreck
from net.limits import TICK_HZ
from systems.astro.chart import Chart, chart_of
from systems.astro.fleet import SHIP_RADIUS, Order, orders
from systems.astro.flight import Pose, gap, nearest_pass, place_of, pose_of, velocity_of
from systems.astro.rocks import ROCK_RADIUS, is_solid
from systems.astro.steering import Steering
from systems.engine.system import System
from systems.engine.tick import Tick

_SHOT_RADIUS = 4
_GRAZE = 0.85  # Rocks are lumpy, so a ship may scrape their circle.
_NEAR, _DRIFT_A_TICK = 70, 10  # No ship covers more in a tick.


def strikes(shot: Shot, time: int, place: complex, velocity: complex, radius: float) -> bool:
    """Sweeps a shot along its next tick of flight, so that it passes through nothing."""
    offset = gap(place_of(shot, time), place)
    return nearest_pass(offset, velocity - velocity_of(shot), 1 / TICK_HZ) < radius + _SHOT_RADIUS


class Impacts(System):
    """Judges each tick of a ship by the world of that tick, and turns a hit into a fact."""

    reads: ClassVar[tuple[type, ...]] = (Ship, Course, Field, Shot)
    creates = (Split, Wreck)
    reads_input = True

    def process(self, tick: Tick) -> None:
        for order in orders(self.world, tick):
            self.judge(order, chart_of(self.world, tick.number), tick)

    def judge(self, order: Order, chart: Chart, tick: Tick) -> None:
        raise NotImplementedError

    def pose(self, order: Order) -> Pose:
        return pose_of(self.world.get(order.entity, Course), order.time)

    def shots(self, badge: int, time: int, chart: Chart) -> list[Shot]:
        fired = self.world.every(Shot)
        return [s for _, s in fired if s.by == badge and s.since <= time and chart.is_live(s, time)]

    def split(self, order: Order, chart: Chart, rock: Rock, shot: int = 0) -> None:
        assert chart.field
        split = Split(chart.field.level, rock.seed, rock.number, order.time, order.ship.badge, shot)
        self.world.spawn(split, by=order.command)

    def wreck(self, order: Order, craft: Ship | Saucer, place: complex, by: int, shot: int = 0) -> None:
        wreck = Wreck(int(craft.badge), craft.life, order.time, int(by), shot, place.real, place.imag)
        self.world.spawn(wreck, by=order.command)


class Hits(Impacts):
    """Shots break rocks."""

    def judge(self, order: Order, chart: Chart, tick: Tick) -> None:
        time = order.time
        for shot in self.shots(order.ship.badge, time, chart):
            for rock in chart.rocks_near(place_of(shot, time).real, time):
                body = place_of(rock, time), velocity_of(rock), ROCK_RADIUS[rock.size]
                if is_solid(rock, time) and strikes(shot, time, *body):
                    self.split(order, chart, rock, shot.since)
                    break


class Crashes(Impacts):
    """Running into a rock breaks both. Nobody scores for that."""

    def judge(self, order: Order, chart: Chart, tick: Tick) -> None:
        ship, time = order.ship, order.time
        if not chart.is_exposed(ship, time):
            return
        place = self.pose(order).place
        for rock in chart.rocks_near(place.real, time):
            touching = _GRAZE * (ROCK_RADIUS[rock.size] + SHIP_RADIUS)
            if is_solid(rock, time) and abs(gap(place, place_of(rock, time))) < touching:
                self.split(order, chart, rock)
                self.wreck(order, ship, place, ship.badge)
                return


class Encounters(Impacts):
    """Judges by where a pilot saw the other ships."""

    rewinds = (Steering,)

    def process(self, tick: Tick) -> None:
        self._fleet: list[tuple[Ship, complex]] | None = None
        super().process(tick)

    def rivals(
        self, order: Order, chart: Chart, tick: Tick, places: list[complex]
    ) -> Iterator[tuple[Ship, Pose]]:
        """Looking into the past is costly, so none are given unless one is near one of the `places`."""
        if self._fleet is None:
            courses = self.world.query(Ship, Course)
            self._fleet = [(ship, pose_of(course, tick.number).place) for _, (ship, course) in courses]
        own, time = order.ship, order.time
        reach = _NEAR + _DRIFT_A_TICK * abs(tick.number - time)
        others = [at for ship, at in self._fleet if ship is not own]
        if any(abs(gap(place, at)) < reach for place in places for at in others):
            for _, (ship, course) in self.world.seen(order.command, Ship, Course):
                if ship is not own and chart.is_exposed(ship, time):
                    yield ship, pose_of(course, time)


class Duels(Encounters):
    """Shots wreck ships."""

    def judge(self, order: Order, chart: Chart, tick: Tick) -> None:
        time = order.time
        if not (shots := self.shots(order.ship.badge, time, chart)):
            return
        for rival, pose in self.rivals(order, chart, tick, [place_of(shot, time) for shot in shots]):
            for shot in shots:
                if strikes(shot, time, pose.place, pose.velocity, SHIP_RADIUS):
                    self.wreck(order, rival, pose.place, order.ship.badge, shot.since)
                    shots.remove(shot)
                    break


class Collisions(Encounters):
    """Ships that meet are both wrecked. Nobody scores for that."""

    def judge(self, order: Order, chart: Chart, tick: Tick) -> None:
        if not chart.is_exposed(order.ship, order.time):
            return
        place = self.pose(order).place
        for rival, pose in self.rivals(order, chart, tick, [place]):
            if abs(gap(place, pose.place)) < 2 * SHIP_RADIUS:
                self.wreck(order, rival, pose.place, order.ship.badge)
                self.wreck(order, order.ship, place, rival.badge)
                return
