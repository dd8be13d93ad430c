import pytest
from arcade import key
from pyglet.event import EventDispatcher
from pyglet.input.base import Device, DeviceOpenException
from pyglet.math import Vec2

from game.screens.menu_pad import FIRST_REPEAT_SECONDS, MenuPad
from game.screens.pads import Pads
from systems.view import own_files
from systems.view.actions import Action, Keys, default_bindings

ACTIONS = [
    Action("left", "Left", (), ("leftx-", "dpleft")),
    Action("right", "Right", (), ("leftx+",)),
    Action("fire", "Fire", (), ("a",)),
]


class Plugged(EventDispatcher):
    event_types = ("on_button_press",)
    name = "Pad"

    def __init__(self):
        self.device = Device(None, self.name)
        self.open = self.device.open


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


def test_a_controller_that_comes_back_has_its_pane_again_and_the_other_keeps_its_own(rig):
    pads, (first, second) = rig
    pads.on_disconnect(first)
    second.dispatch_event("on_button_press", second, "a")
    assert [keys.held("fire") for keys in pads.players] == [False, True]
    pads.on_connect(first)  # Which is still open, and says so with an exception.
    first.dispatch_event("on_button_press", first, "a")
    assert pads.players[0].held("fire")


@pytest.mark.parametrize("error", [DeviceOpenException, OSError])
def test_a_controller_that_will_not_open_is_named_and_left_out(rig, error, monkeypatch):
    def refuse():
        raise error("no leave")

    monkeypatch.setattr(own_files, "unshown", [])
    (pads, (first, _)), locked = rig, Plugged()
    locked.open = refuse
    pads.on_button_press(first, "a")
    pads.on_connect(locked)
    pads.on_disconnect(locked)
    assert own_files.unshown == ["Cannot use the controller Pad: no leave"]
    assert pads.players[0].held("fire")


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
