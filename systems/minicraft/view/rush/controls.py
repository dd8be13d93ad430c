"""The player's keys and pointer in `rush`."""

from components.minicraft import SWING_TICKS, Act, Material, Stack, Verb
from components.minicraft.rush import Pouch
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.minicraft.rush import rules
from systems.minicraft.stacks import walkable
from systems.minicraft.view.controls import WALKING, Controls
from systems.minicraft.view.errands import RushErrand
from systems.view.actions import Action
from systems.view.stage import Stage

KEYS = {Material.TNT: "light", Material.ROCK: "wall"}


class RushControls(Controls):
    """Keeps to the server's pace. A press that comes too soon waits for its turn."""

    actions = (
        *WALKING,
        Action("light", "Light TNT", ("E",), ("b",)),
        Action("wall", "Build a wall", ("Q",), ("x",)),
    )
    hints = (("Left click", "Go there and dig"), ("Right click", "Go and place TNT or a wall"))
    supply, errands = rules.SUPPLY, RushErrand
    step_ticks, first_step_ticks, first_swing_ticks, most_waiting = rules.STEP_TICKS, 11, SWING_TICKS, 2

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ready_at = 0

    def inputs(self, scene: Scene, tick: Tick) -> list[Act]:
        acts = super().inputs(scene, tick)
        for act in acts:
            self._ready_at = tick.number + rules.RECOVERY_TICKS[act.verb]
        return acts

    def may_act(self, tick: Tick) -> bool:
        if not self.scene.round.running(tick.number - 1) or rules.dazed(self._pouch(), tick.number):
            self._acts.clear()
            return False
        return tick.number >= self._ready_at

    def act_for(self, name: str) -> Act:
        for material, key in KEYS.items():
            if name == key:
                return Act(Verb.PLACE, material=material)
        return super().act_for(name)

    def objection(self, material: Material, stack: Stack) -> str:
        if material is Material.ROCK:
            return (
                super().objection(material, stack) if self._pouch().walls else "Smash rock to get more walls"
            )
        if rules.reloaded(self._pouch(), self.scene.now) < 1:
            return "The next TNT is not ready yet"
        return "" if walkable(stack) else "TNT does not go on rock"

    def _pouch(self) -> Pouch:
        return self.scene.of(self.scene.seat or 0, Pouch)
