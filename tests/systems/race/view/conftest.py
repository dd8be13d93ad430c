"""A racer's screen and speakers, in a small window and in virtual time."""

import pytest

import resources
from net.limits import TICK_HZ
from systems.race.view import cockpit
from systems.view import sound
from systems.view.hud import Hud
from systems.view.labels import Label
from tests.screen import Screen


class RaceScreen(Screen):
    def run(self, seconds):
        self.step(round(seconds * TICK_HZ))

    def move(self, control, amount):
        self.stage.keys.move(control, amount)

    def tap(self, key):
        self.move(key, 1)
        self.move(key, 0)
        self.run(0.1)

    def texts(self):
        self.picture()
        huds = [view for view in self.show.views if isinstance(view, Hud)]
        return [mark.text for view in huds for mark in view.labels if isinstance(mark, Label) and mark.packed]

    def captions(self, view):
        """What it would draw."""
        return [mark.text for mark in self.find(view).labels if isinstance(mark, Label)]


class Ear:
    """Stands in for the speakers."""

    def __init__(self, monkeypatch):
        self.loops, self.played = {}, []
        monkeypatch.setattr(sound.Loop, "set", lambda loop, *how, **named: self._set(loop, *how, **named))
        monkeypatch.setattr(sound, "play", self._play)

    def _set(self, loop, volume=1.0, pitch=1.0, pan=0.0):
        self.loops[loop] = volume, pitch, pan

    def _play(self, name, volume=1.0, pitch=1.0, pan=0.0):
        assert resources.path(name.split("/")[0], "sounds", f"{name.split('/')[1]}.wav").exists()
        self.played.append((name, volume, pan))

    def hears(self, name):
        """The volume, pitch and pan of each loop of that name."""
        return [how for loop, how in self.loops.items() if loop.path.stem == name]


@pytest.fixture
def ear(monkeypatch):
    monkeypatch.setattr(cockpit, "_stations", {})
    with sound.hushed():
        yield Ear(monkeypatch)


@pytest.fixture
def watch(window, ear):
    screens = []
    yield lambda race, client, **pane: screens.append(RaceScreen(window, race, client, **pane)) or screens[-1]
    for screen in screens:
        screen.show.close()


@pytest.fixture
def duel(meeting, watch):
    """Ann's screen, in a race with Bob."""
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    screen = watch(race, ann)
    screen.run(0.8)
    return race, ann, bob, screen
