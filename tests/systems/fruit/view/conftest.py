from dataclasses import replace

import pytest

from components.fruit import Fruit, Toss
from components.space import Velocity
from game import catalog
from systems.fruit.settings import Wave
from systems.fruit.throws import Throw, announce
from systems.view import sound
from tests.screen import Screen


class FruitScreen(Screen):
    def point(self, *places):
        """Samples of the mouse, all within one tick. None is the pointer leaving the window."""
        for place in places:
            for view in self.show.each():
                view.on_pointer(*place) if place else view.on_pointer_lost()
        self.step(1)

    def hang(self, x, y, kind=Fruit.APPLE):
        """Puts a fruit that does not move on the field."""
        world = self.match.world
        throw = Throw(kind, Toss(x, y, self.match.room.tick, 0), Velocity(0, 0), 60)
        announce(world, throw, world.game.settings.slice_points, owed=False)
        self.step(5)

    def colour_at(self, x, y):
        return self.picture().getpixel((x // 2, (720 - y) // 2))


@pytest.fixture
def sounds(monkeypatch):
    """The name, volume, pitch and pan of each sound asked for. The machine stays quiet."""
    asked = []

    def play(name, volume=1.0, pitch=1.0, pan=0.0):
        assert sound._load(sound._locate(name))
        asked.append((name, volume, pitch, pan))

    monkeypatch.setattr(sound, "play", play)
    with sound.hushed():
        yield asked


@pytest.fixture
def watch(window, sounds):
    return lambda match, client: FruitScreen(window, match, client)


@pytest.fixture
def dojo(host, watch):
    """`dojo(mode)` gives Ann's screen in a round with Bob, in which the Grocer throws nothing."""

    def dojo(mode="ninjas"):
        game = catalog.find("fruit", mode)
        settings = replace(game.settings, waves=(Wave(0, (Fruit.PEAR,), 1),), growth=0, critical_chance=0)
        match = host(replace(game, settings=settings, countdown_seconds=0.5))
        ann, _ = match.join("Ann"), match.join("Bob")
        return watch(match.start(), ann)

    return dojo
