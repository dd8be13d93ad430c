"""Game controllers: the Nth one plugged in drives the Nth pane, and any of them works the menus."""

import functools
from collections.abc import Sequence
from contextlib import suppress

from pyglet.input import Controller, ControllerManager
from pyglet.input.base import DeviceException
from pyglet.math import Vec2

from game.screens.menu_pad import MenuPad
from systems.view import own_files
from systems.view.actions import Keys

DEAD_ZONE = 0.15


def _beyond_dead_zone(tilt: float) -> float:
    return max(tilt - DEAD_ZONE, 0.0) / (1 - DEAD_ZONE)


def _opens(controller: Controller) -> bool:
    try:
        controller.open()
    except (DeviceException, OSError) as error:
        # On Windows one that comes back is open still, and on Linux only its rumble may have failed.
        if not controller.device.is_open:
            own_files.unshown.append(f"Cannot use the controller {controller.name}: {error}")
            return False
    return True


class Pads:
    """Turns pyglet's controller events into moves of the parts that actions name."""

    def __init__(self) -> None:
        self.players: Sequence[Keys] = ()
        self.menus: MenuPad | None = None
        self.plugs: ControllerManager | None = None
        self._controllers: list[Controller | None] = []
        """One that is pulled out leaves a gap for the next, so that the others keep their panes."""

    def on_connect(self, controller: Controller) -> None:
        if controller in self._controllers or not _opens(controller):
            return
        controller.push_handlers(self)
        if None in self._controllers:
            self._controllers[self._controllers.index(None)] = controller
        else:
            self._controllers.append(controller)

    def on_disconnect(self, controller: Controller) -> None:
        """Leaves it open: pyglet may be about to read it once more, and would fail on a closed one."""
        if controller not in self._controllers:
            return
        controller.remove_handlers(self)
        self._controllers[self._controllers.index(controller)] = None
        for keys in self.players:
            keys.release_all()
        if self.menus:
            self.menus.release_all()

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._move(controller, {button: 1.0})

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._move(controller, {button: 0.0})

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        self._move(controller, {trigger: value})

    def on_stick_motion(self, controller: Controller, stick: str, tilt: Vec2) -> None:
        side = stick.removesuffix("stick")
        self._tilt(controller, (f"{side}x-", f"{side}x+", f"{side}y-", f"{side}y+"), tilt)

    def on_dpad_motion(self, controller: Controller, tilt: Vec2) -> None:
        self._tilt(controller, ("dpleft", "dpright", "dpdown", "dpup"), tilt)

    def _tilt(self, controller: Controller, parts: Sequence[str], tilt: Vec2) -> None:
        values = map(_beyond_dead_zone, (-tilt.x, tilt.x, -tilt.y, tilt.y))
        self._move(controller, dict(zip(parts, values, strict=True)))

    def _move(self, controller: Controller, parts: dict[str, float]) -> None:
        if self.menus:
            for part, value in parts.items():
                self.menus.move(part, value)
        if self.players and controller in self._controllers:
            keys = self.players[self._controllers.index(controller) % len(self.players)]
            for part, value in parts.items():
                keys.move(part, value)


@functools.cache
def pads() -> Pads:
    """Starts watching for controllers."""
    watching = Pads()
    with suppress(DeviceException, OSError):  # Such as Linux without /dev/input: no controllers.
        watching.plugs = ControllerManager()
        watching.plugs.push_handlers(watching)
        for controller in watching.plugs.get_controllers():
            watching.on_connect(controller)
    return watching
