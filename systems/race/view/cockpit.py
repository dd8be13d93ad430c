"""The player's hands."""

from dataclasses import replace

from components.race import Car, Controls, Standing, Station
from components.round import Phase
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.race.bots import Racer
from systems.view.actions import Action
from systems.view.stage import Stage
from systems.view.view import View

STICK_CURVE = 1.6
"""Above 1, a small push on a stick steers finely."""
CHAUFFEUR_SKILL = 0.6

_stations: dict[int, Station] = {}
"""By pane: a radio stays tuned from one race to the next."""


class Cockpit(View):
    """Reads the keys and the controller. After the finish a bot takes the wheel for the winning lap."""

    actions = (
        Action("throttle", "Accelerate", ("UP", "W"), ("righttrigger", "a"), second=("W",)),
        Action("brake", "Brake, reverse", ("DOWN", "S"), ("lefttrigger", "b"), second=("S",)),
        Action("left", "Steer or aim left", ("LEFT", "A"), ("leftx-", "dpleft"), second=("A",)),
        Action("right", "Steer or aim right", ("RIGHT", "D"), ("leftx+", "dpright"), second=("D",)),
        Action("handbrake", "Handbrake, drift", ("SPACE",), ("rightshoulder",), second=("C",)),
        Action("fire", "Use item, fire", ("M", "E"), ("x", "leftshoulder"), second=("E",)),
        Action("reset", "Back on the track", ("BACKSPACE", "R"), ("y",), second=("R",)),
        Action("radio", "Change station", ("N", "Q"), ("dpup",), second=("Q",)),
    )

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.pilot = self
        self._chauffeur = Racer(CHAUFFEUR_SKILL, scene.rng)
        self._pressed: set[str] = set()
        """Since the last tick, so that a tap between two ticks is not lost."""
        _stations.setdefault(stage.pane, Station(1 + (scene.seat or 0) % 3))

    def on_action(self, name: str, pressed: bool) -> None:
        if pressed:
            self._pressed.add(name)
            if name == "radio":
                _stations[self.stage.pane] = Station((_stations[self.stage.pane] + 1) % len(Station))

    def inputs(self, scene: Scene, tick: Tick) -> list[Controls]:
        keys, station = self.stage.keys, _stations[self.stage.pane]
        tapped, self._pressed = self._pressed, set()
        drives = scene.owned(scene.seat, Car) is not None
        if drives and (scene.round.phase is Phase.OVER or scene.of(scene.seat or 0, Standing).time_ms):
            return [replace(self._chauffeur.inputs(scene, tick)[0], station=station, fire="fire" in tapped)]
        steer, throttle = keys.axis("right", "left"), keys.axis("brake", "throttle")
        handbrake, fire, reset = (
            keys.held(name) or name in tapped for name in ("handbrake", "fire", "reset")
        )
        return [Controls(steer * abs(steer) ** (STICK_CURVE - 1), throttle, handbrake, fire, reset, station)]
