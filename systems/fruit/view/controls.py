"""The mouse."""

from collections.abc import Sequence

from components.fruit import Pointer
from net.limits import INPUTS_A_TICK
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.fruit.sword_movement import on_field
from systems.view.stage import Stage
from systems.view.view import View

STALE_SECONDS = 0.25


class Controls(View):
    """Gathers every sample of the pointer and hands them on. It never moves the sword itself."""

    hints = (
        ("Mouse", "Swipe to slice; no clicking"),
        ("One stroke", "Three fruit or more make a combo"),
        ("Your edge", "Dulls in the air; cuts and rest hone it"),
    )

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.pilot = self
        self._samples: list[Pointer] = []
        self._away = True
        self._unasked_seconds = 0.0

    def on_pointer(self, x: float, y: float) -> None:
        place = on_field(x, y)
        outside = place != (x, y)
        # A swipe out of the field cuts as far as the edge. Beyond it the sword follows, but cuts nothing.
        self._samples.append(Pointer(*place, lands=self._away))
        self._away = outside

    def on_pointer_lost(self) -> None:
        self._away = True

    def update(self, seconds: float) -> None:
        self._unasked_seconds += seconds
        if self._unasked_seconds > STALE_SECONDS:  # The link is down, say. Old swipes must not cut later.
            self._samples.clear()
            self._away = True

    def inputs(self, scene: Scene, tick: Tick) -> Sequence[Pointer]:
        """Shares a slow frame's samples among the ticks that it covers."""
        count = -(-len(self._samples) // max(1, int(scene.now) - tick.number + 1))
        samples, self._samples, self._unasked_seconds = self._samples[:count], self._samples[count:], 0.0
        landings = [index for index, sample in enumerate(samples) if sample.lands]
        if landings and len(samples) > INPUTS_A_TICK:
            # The engine thins out a crowded tick, and might drop the sample that marks the gap.
            return [samples[landings[-1]], *samples[landings[-1] + 1 :][1 - INPUTS_A_TICK :]]
        return samples
