"""Turning and thrust."""

from components.astro import Course, Helm, Ship
from systems.astro.fleet import is_flying, own_ship
from systems.astro.flight import pose_of
from systems.engine.system import System
from systems.engine.tick import Tick


class Steering(System):
    """Sets a new course when the helm moves. While it rests there is nothing to do or to send."""

    reads = (Ship,)
    writes = (Course,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        if not (own := own_ship(self.world)):
            return
        entity, ship, course = own
        helm = tick.commands[-1].input if tick.commands else Helm()
        if (helm.turn, helm.thrust) != (course.turn, course.thrust) and is_flying(ship, tick.number):
            place, velocity, heading = pose_of(course, tick.number)
            motion = place.real, place.imag, velocity.real, velocity.imag
            self.world.add(entity, Course(*motion, heading, helm.turn, helm.thrust, tick.number))
