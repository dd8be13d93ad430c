"""The mouse, the keys and the controller."""

from components.pong import Paddle, Steer
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.pong.court import stride
from systems.pong.view.vantage import MIDDLE_X
from systems.view.actions import Action
from systems.view.stage import Stage
from systems.view.view import View

# A tap of a key nudges the paddle, and holding it crosses the court in under a second.
FIRST_KEY_PX, KEY_GAIN_PX, FASTEST_KEY_PX = 5, 1.5, 15


class Controls(View):
    """Steers by whichever was used last. It never moves the paddle itself."""

    hints = (("Mouse", "Move the paddle; click to serve"),)
    actions = (
        Action("left", "Move left", keys=("LEFT", "A"), pad=("leftx-", "dpleft"), second=("A",)),
        Action("right", "Move right", keys=("RIGHT", "D"), pad=("leftx+", "dpright"), second=("D",)),
        Action("serve", "Serve along the dotted line", keys=("SPACE", "UP"), pad=("a",), second=("S", "W")),
    )

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.pilot = self
        self._pointer_x: float | None = None
        self._hand_x: float | None = None
        """Where the player holds the paddle, which they may see there only a round trip later."""
        self._held_ticks = 0
        self._serves = False

    def on_pointer(self, x: float, y: float) -> None:
        self._pointer_x = x - MIDDLE_X

    def on_click(self, x: float, y: float, pressed: bool) -> None:
        self._serves |= pressed

    def on_action(self, name: str, pressed: bool) -> None:
        self._serves |= pressed and name == "serve"

    def inputs(self, scene: Scene, tick: Tick) -> list[Steer]:
        """Never nothing: the server holds the balls back for as long as an input could still come."""
        if (paddle := scene.owned(scene.seat, Paddle)) is None:
            return []
        serves, self._serves = self._serves, False
        axis = self.stage.keys.axis("left", "right")
        self._held_ticks = self._held_ticks + 1 if axis else 0
        if axis:
            self._pointer_x = None
        x = scene.components[paddle][Paddle].x if self._hand_x is None else self._hand_x
        pace = min(FIRST_KEY_PX + KEY_GAIN_PX * (self._held_ticks - 1), FASTEST_KEY_PX)
        goal = x + axis * pace if self._pointer_x is None else self._pointer_x
        self._hand_x = stride(x, goal)
        return [Steer(goal, serves)]
