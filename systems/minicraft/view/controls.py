"""The player's keys and pointer."""

from collections import deque
from typing import ClassVar

from components.minicraft import (
    STACK_ITEMS,
    SWING_TICKS,
    TURN_TICKS,
    Act,
    Cell,
    Direction,
    Material,
    Miner,
    Stack,
    Verb,
)
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.minicraft.grid import beside, in_world, under, within_tile
from systems.minicraft.routes import SMASH
from systems.minicraft.stacks import SUPPLY, placed, walkable
from systems.minicraft.view.board import cell_at
from systems.minicraft.view.errands import Errand
from systems.minicraft.view.survey import Survey
from systems.view import sound
from systems.view.actions import Action
from systems.view.stage import Stage
from systems.view.view import View

_WAYS = {direction.name.lower(): direction for direction in Direction}
_CHOICES = {material.name.lower(): material for material in SUPPLY}

WALKING = (
    Action("left", "Walk left", ("LEFT", "A"), ("dpleft", "leftx-")),
    Action("right", "Walk right", ("RIGHT", "D"), ("dpright", "leftx+")),
    Action("up", "Walk up", ("UP", "W"), ("dpup", "lefty+")),
    Action("down", "Walk down", ("DOWN", "S"), ("dpdown", "lefty-")),
    Action("turn", "Hold to turn only", ("LSHIFT",), ("leftshoulder",)),
    Action("smash", "Smash", ("SPACE",), ("a",)),
)


def caption(material: Material) -> str:
    return "TNT" if material is Material.TNT else material.name.lower()


class Controls(View):
    """Every press acts once, however short. The newest key that is held repeats, and so does a button."""

    actions: ClassVar[tuple[Action, ...]] = (
        *WALKING,
        Action("place", "Place", ("P",), ("x",)),
        Action("material", "Next material", ("M",), ("y", "rightshoulder")),
        *(
            Action(name, f"Choose {caption(material)}", (f"KEY_{number}",))
            for number, (name, material) in enumerate(_CHOICES.items(), 1)
        ),
    )
    hints: ClassVar[tuple[tuple[str, str], ...]] = (
        ("Left click", "Go there and smash"),
        ("Right click", "Go there and place"),
    )
    supply: ClassVar[tuple[Material, ...]] = SUPPLY
    errands: ClassVar[type[Errand]] = Errand
    step_ticks, first_step_ticks, first_swing_ticks, most_waiting = 7, 13, 2 * SWING_TICKS, 8

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.pilot = self
        self._survey = stage.find(Survey)
        self._acts: deque[Act] = deque(maxlen=self.most_waiting)
        self._held: list[str] = []
        self._button: Verb | None = None
        self._wait_ticks = 0
        self.pointed: Cell | None = None
        """It stays while the pointer does, though the stack under it grows or shrinks."""
        self.errand: Errand | None = None
        self.material = self.supply[0]
        self.swings = 0
        self.complaints: list[str] = []
        """Why acts will come to nothing. Whoever shows them takes them away."""

    def choose(self, material: Material) -> None:
        self.material = material
        sound.play("minicraft/select")

    def update(self, seconds: float) -> None:
        if self._survey.entered:
            self.errand = self._button = None

    def on_action(self, name: str, pressed: bool) -> None:
        if name in self._held:
            self._held.remove(name)
        if not pressed or name == "turn" or self.scene.seat is None:
            return
        if name == "material":
            self.choose(self.supply[(self.supply.index(self.material) + 1) % len(self.supply)])
        elif name in _CHOICES:
            self.choose(_CHOICES[name])
        else:
            self.errand = self.pointed = None
            self._held.append(name)
            self._acts.append(self.act_for(name))
            self._wait_ticks = self.first_step_ticks if name in _WAYS else self.first_swing_ticks

    def on_pointer(self, x: float, y: float) -> None:
        self.pointed = cell_at(x, y, self._survey.cells) if self.scene.seat is not None else None

    def on_pointer_lost(self) -> None:
        self.pointed = self._button = None

    def on_click(self, x: float, y: float, pressed: bool) -> None:
        self._click(Verb.SMASH, x, y, pressed)

    def on_right_click(self, x: float, y: float, pressed: bool) -> None:
        self._click(Verb.PLACE, x, y, pressed)

    def inputs(self, scene: Scene, tick: Tick) -> list[Act]:
        self._wait_ticks -= 1
        miner = self._survey.miner()
        if miner is None or not self.may_act(tick):
            return []
        if self._wait_ticks <= 0 and not self._acts and (act := self._unasked(miner)):
            self._acts.append(act)
            waits = {Verb.MOVE: self.step_ticks, Verb.TURN: TURN_TICKS}
            self._wait_ticks = waits.get(act.verb, SWING_TICKS)
        if not self._acts:
            return []
        act = self._acts.popleft()
        self._answer(act, self._foreseen(miner))
        return [act]

    def may_act(self, tick: Tick) -> bool:
        return True

    def act_for(self, name: str) -> Act:
        if name in _WAYS:
            return Act(Verb.TURN if self.stage.keys.held("turn") else Verb.MOVE, _WAYS[name])
        return SMASH if name == "smash" else Act(Verb.PLACE, material=self.material)

    def objection(self, material: Material, stack: Stack) -> str:
        """Why it cannot be placed there, if so."""
        if placed(stack, material):
            return ""
        return (
            "That stack can grow no higher"
            if len(stack) >= STACK_ITEMS
            else "Only rock goes on rock or water"
        )

    def _click(self, verb: Verb, x: float, y: float, pressed: bool) -> None:
        self._button = None
        if pressed:
            if self.pointed is None:
                self.on_pointer(x, y)
            if self.pointed:
                self._button, self._wait_ticks = verb, 0
                self._send_to(self.pointed, verb)

    def _send_to(self, cell: Cell, verb: Verb) -> None:
        self.errand = self.errands(cell, SMASH if verb is Verb.SMASH else Act(verb, material=self.material))

    def _unasked(self, miner: Miner) -> Act | None:
        """The next act of a key that is held, or of an errand."""
        if self._held:
            act = self.act_for(self._held[-1])
            return None if act.verb is Verb.TURN and act.direction is miner.facing else act
        if self._button and self.pointed and not (self.errand and self.errand.cell == self.pointed):
            self._send_to(self.pointed, self._button)
        if (errand := self.errand) is None:
            return None
        miner = self._foreseen(miner)
        step = errand.next_act(Miner(*within_tile(under(miner)), miner.facing), self._survey.cells)
        if step is None and not errand.done:
            self._button = None
            self._complain("No way leads there")
        if step is None or errand.done:
            self.errand = None
        return step

    def _foreseen(self, miner: Miner) -> Miner:
        """Where the next act will find the miner. Unless this side walks, steps are still on their way."""
        scene = self.scene
        if (scene.players.get(scene.seat or 0), Miner) in scene.placements:
            return miner
        for act in (command.input for _, commands, _ in scene.outbox.unconfirmed for command in commands):
            if act.verb in (Verb.MOVE, Verb.TURN):
                miner = Miner(miner.x, miner.y, act.direction)
                stack = self._survey.ahead(miner)
                if act.verb is Verb.MOVE and stack is not None and walkable(stack):
                    miner.x, miner.y = beside(under(miner), act.direction)
        return miner

    def _answer(self, act: Act, miner: Miner) -> None:
        """What is heard at once. What an act does to the world is heard when the server has done it."""
        if act.verb is Verb.MOVE:
            if not in_world(beside(under(miner), act.direction)):
                self._complain("The world ends here")
            elif not walkable(self._survey.ahead(Miner(miner.x, miner.y, act.direction)) or b""):
                sound.play("minicraft/bump")
        elif act.verb is not Verb.TURN:
            self.swings += 1
            sound.play("minicraft/swing")
            stack = self._survey.ahead(miner)
            if stack is None:
                self._complain("You cannot reach across the tile's edge")
            elif act.verb is Verb.PLACE and (objection := self.objection(act.material, stack)):
                self._complain(objection)

    def _complain(self, text: str) -> None:
        sound.play("minicraft/refused")
        self.complaints.append(text)
