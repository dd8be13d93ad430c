"""A match in which nothing is thrown but what the test throws."""

from dataclasses import replace

from components.fruit import Fruit, Pointer, Toss
from components.players import Score
from components.space import Velocity
from net.conditioner import Conditions
from systems.fruit.occasional import Occasional
from systems.fruit.settings import Wave
from systems.fruit.throws import Throw, announce

ROW_Y = 400


def far(lag_ms=200):
    return Conditions(lag_ms=lag_ms)


def quiet(game, **settings):
    def mute(system):
        if issubclass(system, Occasional):
            return type(system.__name__, (system,), {"throw": lambda self, at: None})
        return system

    settings = {"waves": (Wave(0, (Fruit.PEAR,), 1),), "critical_chance": 0} | settings
    server = [mute(system) for system in game.server]
    return replace(game, server=server, settings=replace(game.settings, **settings), countdown_seconds=0.5)


class Dojo:
    """Wraps a Match that Ann and Bob have joined and started."""

    def __init__(self, match, ann_link=None, bob_link=None, predict=False):
        self.match = match
        self.ann = match.join("Ann", link=ann_link, predict=predict)
        self.bob = match.join("Bob", link=bob_link, predict=predict)
        match.start()
        if ann_link or bob_link:
            match.run(1.5)  # The clocks find each other.

    @classmethod
    def around(cls, match):
        """For a match with other players than those two."""
        dojo = cls.__new__(cls)
        dojo.match = match
        return dojo

    def __getattr__(self, name):
        return getattr(self.match, name)

    def throw(self, x=640, y=ROW_Y, kind=Fruit.PEAR, speed=(0, 0), seconds=30, points=10, owed=True):
        """Without a speed it hangs there. Returns its entity on the server."""
        toss = Toss(x, y, self.world.tick.number + (1 if any(speed) else -3), 0)
        return announce(self.world, Throw(kind, toss, Velocity(*speed), seconds), points, owed=owed)

    def row(self, count):
        for index in range(count):
            self.throw(200 + 150 * index)
        self.run(0.3)

    def give(self, person, points):
        world = self.world
        world.of(person.seat, Score).points = points
        world.changed(world.players[person.seat], Score)

    def cut(self, person, kind=Fruit.PEAR, **throw):
        """Hangs up one fruit and has it cut."""
        self.throw(kind=kind, **throw)
        self.run(0.2)
        slash(person)
        self.settle(0.2)

    def collect(self, person, kind, seconds=1.0):
        """Runs on, and returns each `kind` that arrives on the person's screen meanwhile."""
        found = []
        for _ in range(round(seconds * 60)):
            self.step()
            found += [component for _, component in person.scene.arrivals(kind)]
        return found


def wait(person, ticks):
    for _ in range(ticks):
        person.press()


def glide(person, start, end, ticks):
    for tick in range(1, ticks + 1):
        person.press(Pointer(*(a + (b - a) * tick / ticks for a, b in zip(start, end, strict=True))))


def swipe(person, start=(100, ROW_Y), end=(1100, ROW_Y), ticks=25):
    """Sets the sword down at `start`, and draws it to `end`."""
    person.press(Pointer(*start, lands=True))
    glide(person, start, end, ticks)


def slash(person, x=640, y=ROW_Y):
    """A short, gentle cut through one place."""
    swipe(person, (x - 120, y), (x + 120, y), ticks=4)
