"""The player's keys."""

from collections import deque

from components.minicraft import STACK_ITEMS, Act, Direction, Material, Miner, Verb
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.minicraft.grid import beside, in_world, under
from systems.minicraft.stacks import SUPPLY, placed, walkable
from systems.minicraft.view.survey import Survey
from systems.view import sound
from systems.view.actions import Action
from systems.view.stage import Stage
from systems.view.view import View

FIRST_REPEAT_TICKS = 13
STEP_TICKS, SWING_TICKS = 7, 15
_WAYS = {direction.name.lower(): direction for direction in Direction}
_CHOICES = {material.name.lower(): material for material in SUPPLY}


def caption(material: Material) -> str:
    return "TNT" if material is Material.TNT else material.name.lower()


class Controls(View):
    """Every press acts once, however short. Of the keys that are held, the newest repeats."""

    actions = (
        Action("left", "Walk left", ("LEFT", "A"), ("dpleft", "leftx-")),
        Action("right", "Walk right", ("RIGHT", "D"), ("dpright", "leftx+")),
        Action("up", "Walk up", ("UP", "W"), ("dpup", "lefty+")),
        Action("down", "Walk down", ("DOWN", "S"), ("dpdown", "lefty-")),
        Action("smash", "Smash", ("SPACE",), ("a",)),
        Action("place", "Place", ("P",), ("x",)),
        Action("material", "Next material", ("M",), ("y", "rightshoulder")),
        *(
            Action(name, f"Choose {caption(material)}", (f"KEY_{number}",))
            for number, (name, material) in enumerate(_CHOICES.items(), 1)
        ),
    )

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.pilot = self
        self._survey = stage.find(Survey)
        self._acts: deque[Act] = deque(maxlen=8)
        self._held: list[str] = []
        self._wait_ticks = 0
        self.material = SUPPLY[0]
        self.swings = 0
        self.complaints: list[str] = []
        """Why acts will come to nothing. Whoever shows them takes them away."""

    def choose(self, material: Material) -> None:
        self.material = material
        sound.play("minicraft/select")

    def on_action(self, name: str, pressed: bool) -> None:
        if name in self._held:
            self._held.remove(name)
        if not pressed or self.scene.seat is None:
            return
        if name == "material":
            self.choose(SUPPLY[(SUPPLY.index(self.material) + 1) % len(SUPPLY)])
        elif name in _CHOICES:
            self.choose(_CHOICES[name])
        else:
            self._held.append(name)
            self._acts.append(self._act(name))
            self._wait_ticks = FIRST_REPEAT_TICKS if name in _WAYS else 2 * SWING_TICKS

    def inputs(self, scene: Scene, tick: Tick) -> list[Act]:
        self._wait_ticks -= 1
        if self._held and self._wait_ticks <= 0 and not self._acts:
            self._acts.append(self._act(self._held[-1]))
            self._wait_ticks = STEP_TICKS if self._held[-1] in _WAYS else SWING_TICKS
        if not self._acts:
            return []
        act = self._acts.popleft()
        if miner := self._survey.miner():
            self._answer(act, self._foreseen(miner))
        return [act]

    def _act(self, name: str) -> Act:
        if name in _WAYS:
            return Act(Verb.MOVE, _WAYS[name])
        return Act(Verb.SMASH) if name == "smash" else Act(Verb.PLACE, material=self.material)

    def _foreseen(self, miner: Miner) -> Miner:
        """Where the next act will find the miner. Unless this side walks, steps are still on their way."""
        scene = self.scene
        if (scene.players.get(scene.seat or 0), Miner) in scene.placements:
            return miner
        for act in (command.input for _, commands, _ in scene.outbox.unconfirmed for command in commands):
            if act.verb is Verb.MOVE:
                miner = Miner(miner.x, miner.y, act.direction)
                if (stack := self._survey.ahead(miner)) is not None and walkable(stack):
                    miner.x, miner.y = beside(under(miner), act.direction)
        return miner

    def _answer(self, act: Act, miner: Miner) -> None:
        """What is heard at once. What an act does to the world is heard when the server has done it."""
        if act.verb is Verb.MOVE:
            if not in_world(beside(under(miner), act.direction)):
                self._complain("The world ends here")
            elif not walkable(self._survey.ahead(Miner(miner.x, miner.y, act.direction)) or b""):
                sound.play("minicraft/bump")
            return
        self.swings += 1
        sound.play("minicraft/swing")
        stack = self._survey.ahead(miner)
        if stack is None:
            self._complain("You cannot reach across the tile's edge")
        elif act.verb is Verb.PLACE and not placed(stack, act.material):
            full = len(stack) >= STACK_ITEMS
            self._complain("That stack can grow no higher" if full else "Only rock goes on rock or water")

    def _complain(self, text: str) -> None:
        sound.play("minicraft/refused")
        self.complaints.append(text)
