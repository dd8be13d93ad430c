import pytest
from arcade import key
from pyglet.math import Vec2

from game.screens.menu_pad import FIRST_REPEAT_SECONDS, MenuPad
from game.screens.pads import Pads
from systems.view.actions import Action, Keys, default_bindings

ACTIONS = [
    Action("left", "Left", (), ("leftx-", "dpleft")),
    Action("right", "Right", (), ("leftx+",)),
    Action("fire", "Fire", (), ("a",)),
]


class Plugged:
    def open(self):
        pass

    def push_handlers(self, handlers):
        pass


@pytest.fixture
def rig():
    pads, controllers = Pads(), (Plugged(), Plugged())
    pads.players = [Keys(), Keys()]
    for keys, controller in zip(pads.players, controllers, strict=True):
        keys.bind(ACTIONS, default_bindings(ACTIONS))
        pads.on_connect(controller)
    return pads, controllers


def test_each_controller_steers_its_own_player_by_degrees(rig):
    pads, (first, second) = rig
    pads.on_stick_motion(first, "leftstick", Vec2(0.1, 0))
    pads.on_stick_motion(second, "leftstick", Vec2(-0.575, 0))
    assert [keys.axis("left", "right") for keys in pads.players] == pytest.approx([0, -0.5])


def test_an_unplugged_controller_holds_nothing(rig):
    pads, (first, _) = rig
    pads.on_button_press(first, "a")
    assert pads.players[0].held("fire")
    pads.on_disconnect(first)
    assert not pads.players[0].held("fire")


def test_a_controller_works_menus_and_in_a_game_only_opens_one(rig):
    pads, (first, _) = rig
    events, menu = [], [True]
    pads.menus = MenuPad(lambda *event: events.append(event[:2]), lambda: menu[0])
    for tilt in (0.7, 0.9, 0.6):
        pads.on_stick_motion(first, "leftstick", Vec2(0, -tilt))
    pads.menus.update(FIRST_REPEAT_SECONDS / 2)
    assert events == [("on_text_motion", key.MOTION_DOWN)]
    pads.menus.update(FIRST_REPEAT_SECONDS)
    pads.on_button_press(first, "a")
    assert events[1:3] == [("on_text_motion", key.MOTION_DOWN), ("on_key_press", key.ENTER)]
    events.clear()
    menu[0] = False
    pads.menus.update(1)
    pads.on_button_press(first, "b")
    pads.on_button_press(first, "start")
    assert events == [("on_key_press", key.ESCAPE), ("on_key_release", key.ESCAPE)]
