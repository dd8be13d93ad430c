"""Fruit Ninjas. Move a system between the lists to change who simulates it: docs/lists.md shows how."""

from dataclasses import replace

from components.fruit import Feats, Pointer
from systems.engine.game import Game
from systems.engine.ranking import Ranking
from systems.engine.system import System
from systems.fruit import waves
from systems.fruit.aim import Aim
from systems.fruit.armoury import Armoury
from systems.fruit.bananas import Bananas
from systems.fruit.blitz import Blitz
from systems.fruit.bombs import Bombs
from systems.fruit.bots import Scribble, Sweep
from systems.fruit.criticals import Criticals
from systems.fruit.flight import Flight
from systems.fruit.giants import Giants
from systems.fruit.grocer import Grocer
from systems.fruit.misses import Misses
from systems.fruit.pomegranate import Pomegranate
from systems.fruit.referee import Referee
from systems.fruit.scorer import Scorer
from systems.fruit.settings import Settings
from systems.fruit.slice_detection import SliceDetection
from systems.fruit.swing_cost import SwingCost
from systems.fruit.sword_movement import SwordMovement
from systems.fruit.teamwork import Teamwork
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

SERVER = [
    ReceiveInput,
    Armoury,
    SwordMovement,
    Grocer,
    Flight,
    SliceDetection,
    Referee,
    Scorer,
    Misses,
    SwingCost,
    Countdown,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Flight, Countdown, Interpolation]


def view() -> list[type[System]]:
    from systems.fruit.view import VIEWS

    return list(VIEWS)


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
    settings=Settings(waves.NINJAS),
    statistics=Feats,
)
ARCADE = replace(
    NINJAS,
    mode="arcade",
    blurb="Mind the bombs, catch the special bananas, chain your combos and hack the pomegranate.",
    server=[*SERVER[:-1], Bombs, Criticals, Bananas, Blitz, Pomegranate, *SERVER[-1:]],
    seconds=60,
    settings=Settings(waves.ARCADE, calls_waves=False, finale_seconds=6),
)
ZEN = replace(
    NINJAS,
    mode="zen",
    blurb="Ninety seconds of fruit, with no bombs and nothing to lose.",
    server=[system for system in SERVER if system is not SwingCost],
    seconds=90,
    settings=Settings(waves.ZEN, calls_waves=False, miss_points=0),
)
COOP = replace(
    NINJAS,
    mode="coop",
    blurb="One score and three lives for the team. A miss or a bomb costs one; a giant takes two of you.",
    server=[*SERVER[:-1], Bombs, Giants, Teamwork, *SERVER[-1:]],
    seconds=None,
    settings=Settings(waves.COOP, growth=3, shared_score=True, miss_points=0, bomb_points=0),
    boards=[Ranking("team points", earns_for=lambda earner, seat: True)],
)
MODES = [NINJAS, ARCADE, ZEN, COOP]
