"""Races on a small oval, where a lap takes a bot about twelve seconds."""

import math
from dataclasses import replace

import pytest

from components.race import Car, Controls, Motion, Pose
from game import catalog
from systems.race.course import Course, Danger, Hazard, Hill, Kind, Mark, Oval, Point, pack, unpack
from systems.race.handling import quantize
from systems.race.track import Track

OVAL = Course(
    points=tuple(
        Point(200 + 90 * math.cos(turn * math.tau / 12), -200 + 55 * math.sin(turn * math.tau / 12))
        for turn in range(12)
    ),
    marks=(
        Mark(Kind.START, Point(200, -255)),
        Mark(Kind.CHECKPOINT, Point(290, -200)),
        Mark(Kind.CHECKPOINT, Point(110, -200)),
        Mark(Kind.CRATES, Point(200, -145)),
    ),
    laps=1,
)

LANE = (Point(272, -167), Point(240, -176), Point(160, -176), Point(128, -167))
WILD_OVAL = replace(
    OVAL,
    marks=(*OVAL.marks[:1], Mark(Kind.CHECKPOINT, Point(278, -228)), Mark(Kind.CHECKPOINT, Point(122, -228))),
    hills=(Hill(Oval(Point(290, -200), 90, 90), 9),),
    shortcuts=(LANE,),
    hazards=tuple(Hazard(Danger.GEYSER, Oval(Point(x, -252), 12, 12)) for x in (222.7, 230, 237.3)),
)
"""With a hill, a shortcut along the back, and geysers across the whole road, of which one always spouts."""


class OneTrack:
    def __init__(self, course):
        self._course = course

    def names(self):
        return ["oval"]

    def pack(self, name):
        return pack(self._course)

    def unpack(self, data):
        return Track(unpack(data))


class Foot:
    """A pilot that holds the controls as a test last set them."""

    def __init__(self):
        self.controls = Controls()

    def inputs(self, scene, tick):
        return [self.controls]


class Meeting:
    """A match, in a racer's words."""

    def __init__(self, match):
        self.match = match

    def __getattr__(self, name):
        return getattr(self.match, name)

    def driver(self, name="Ann", **options):
        person = self.match.join(name, **options)
        person.pilot = Foot()
        return person

    def car(self, client):
        """The server's components of the client's car."""
        world = self.match.world
        return world.components[world.owned(client.seat, Car)]

    def put(self, client, along, across=0.0, speed=0.0, turned=0.0):
        """Sets the client's car down on the server."""
        world, car = self.match.world, self.car(client)
        pose, motion = car[Pose], car[Motion]
        pose.x, pose.y, pose.z, heading = world.map.spot(along, across)
        pose.heading = heading + turned
        motion.node = math.floor(along) % world.map.count
        motion.vx, motion.vy = speed * math.cos(pose.heading), speed * math.sin(pose.heading)
        quantize(pose, motion)
        self.marked(client, Pose, Motion)

    def marked(self, client, *kinds):
        for kind in kinds:
            self.match.world.changed(self.match.world.owned(client.seat, Car), kind)

    def speed(self, client):
        return math.hypot(self.car(client)[Motion].vx, self.car(client)[Motion].vy)


@pytest.fixture
def oval():
    return OVAL


@pytest.fixture
def meeting(host):
    def meeting(mode="race", laps=1, game=None, course=OVAL, **options):
        maps = OneTrack(replace(course, laps=laps))
        game = replace(game or catalog.find("race", mode), maps=maps, countdown_seconds=0.5)
        return Meeting(host(game, **options))

    return meeting
