"""Turning, thrust and hyperspace."""

import cmath
import math
from random import Random

from components.astro import Course, Jump, Ship, Wreck
from components.wire import quantized
from net.limits import TICK_HZ
from systems.astro.chart import chart_of
from systems.astro.fleet import Order, orders
from systems.astro.flight import Pose, pose_of, wrapped
from systems.engine.system import System
from systems.engine.tick import Tick

RECHARGE_TICKS = 4 * TICK_HZ
_JUMP_LENGTH = (280, 450)


def _course_from(pose: Pose, order: Order) -> Course:
    motion = pose.place.real, pose.place.imag, pose.velocity.real, pose.velocity.imag
    return quantized(Course(*motion, pose.heading, order.helm.turn, order.helm.thrust, order.time))


class Steering(System):
    """Sets a new course when the helm moves. While it rests there is nothing to do or to send."""

    reads = (Ship, Wreck)
    writes = (Course,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        world = self.world
        for order in orders(world, tick):
            helm, course = order.helm, world.get(order.entity, Course)
            moved = helm.turn != course.turn or helm.thrust != course.thrust
            if moved and chart_of(world, tick.number).is_flying(order.ship, order.time):
                world.add(order.entity, _course_from(pose_of(course, order.time), order))


def is_charged(jump: Jump, time: float) -> bool:
    return not jump.at or time >= jump.at + RECHARGE_TICKS


class Hyperspace(System):
    """Throws a ship somewhere else, at rest and with no shield. Both sides draw the same place."""

    reads = (Ship, Wreck)
    writes = (Course, Jump)
    creates = (Jump,)
    reads_input = True

    def joined(self, seat: int) -> None:
        self.world.add(self.world.players[seat], Jump())

    def process(self, tick: Tick) -> None:
        world = self.world
        for order in orders(world, tick):
            wanted = order.helm.jump and is_charged(world.get(order.entity, Jump), order.time)
            if wanted and chart_of(world, tick.number).is_flying(order.ship, order.time):
                dice = Random(order.ship.badge * 2**32 + order.command.tick).random
                (least, most), pose = _JUMP_LENGTH, pose_of(world.get(order.entity, Course), order.time)
                place = wrapped(pose.place + cmath.rect(least + (most - least) * dice(), math.tau * dice()))
                world.add(order.entity, _course_from(Pose(place, 0, pose.heading), order))
                world.add(order.entity, quantized(Jump(order.time, pose.place.real, pose.place.imag)))
