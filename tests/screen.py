"""A game's real views and controls, in this process and in virtual time."""

import arcade

from game.testing import Person
from net.limits import TICK_HZ
from systems.view.show import Show
from systems.view.stage import Stage


class Screen:
    """What one client of a match sees. A person plays by its controls."""

    def __init__(self, window, match, client, **pane):
        self.window, self.match, self.client, self.scene = window, match, client, client.scene
        self.stage = Stage(window, **pane)
        self.show = Show(self.scene.game.view(), self.scene, self.stage)
        self.find = self.stage.find
        if isinstance(client, Person):
            client.pilot = self.show.pilot

    def step(self, ticks):
        for _ in range(ticks):
            self.match.step()
            self.show.update(1 / TICK_HZ)

    def picture(self):
        self.window.clear()
        self.show.draw()
        return arcade.get_image(components=3)
