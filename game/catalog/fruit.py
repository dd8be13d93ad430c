"""Fruit Ninjas. Move a system between the lists to change who simulates it: docs/lists.md shows how."""

from components.fruit import Feats, Fruit, Pointer
from systems.apply_replication import ApplyReplication
from systems.countdown import Countdown
from systems.fruit.armoury import Armoury
from systems.fruit.bots import Aim, Scribble, Sweep
from systems.fruit.flight import Flight
from systems.fruit.grocer import Grocer
from systems.fruit.misses import Misses
from systems.fruit.referee import Referee
from systems.fruit.settings import Settings, Wave
from systems.fruit.slice_detection import SliceDetection
from systems.fruit.swing_cost import SwingCost
from systems.fruit.sword_movement import SwordMovement
from systems.game import Game
from systems.interpolation import Interpolation
from systems.receive_input import ReceiveInput
from systems.replicate import Replicate
from systems.send_input import SendInput
from systems.system import System

SERVER = [
    ReceiveInput,
    Armoury,
    SwordMovement,
    Grocer,
    Flight,
    SliceDetection,
    Referee,
    Misses,
    SwingCost,
    Countdown,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Flight, Countdown, Interpolation]


def view() -> list[type[System]]:
    from systems.fruit.view import VIEWS

    return list(VIEWS)


_KINDS = (Fruit.PEAR, Fruit.GRAPES, Fruit.APPLE, Fruit.BANANA, Fruit.BLUEBERRIES)
WAVES = (
    Wave(9, _KINDS[:2], pace=1.0),
    Wave(12, _KINDS[:3], pace=1.08),
    Wave(14, _KINDS[:4], pace=1.16, crossing=0.15),
    Wave(19, _KINDS, pace=1.25, crossing=0.25),
    Wave(26, _KINDS, pace=1.35, crossing=0.35),
)

NINJAS = Game(
    name="fruit",
    title="Fruit Ninjas",
    mode="ninjas",
    blurb="Slice the fruit before anyone else does. Three in one stroke earn kudos; a miss costs everyone.",
    server=SERVER,
    client=CLIENT,
    view=view,
    predicts=[SwordMovement],
    input=Pointer,
    bots={"aim": Aim, "sweep": Sweep, "scribble": Scribble},
    seconds=50,
    settings=Settings(WAVES),
    statistics=Feats,
)
MODES = [NINJAS]
