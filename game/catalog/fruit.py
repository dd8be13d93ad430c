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
from systems.fruit.daily import DailyGrocer
from systems.fruit.flight import Flight
from systems.fruit.giants import Giants
from systems.fruit.grocer import Grocer
from systems.fruit.misses import Misses
from systems.fruit.pomegranate import Pomegranate
from systems.fruit.referee import Referee
from systems.fruit.scorer import Scorer
from systems.fruit.settings import Settings
from systems.fruit.slice_detection import SliceDetection
from systems.fruit.survival import Dealer, Survival
from systems.fruit.sword_movement import SwordMovement
from systems.fruit.teamwork import Teamwork
from systems.fruit.unlocks import LOOKS
from systems.fruit.wear import Wear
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
    Wear,
    Referee,
    Scorer,
    Misses,
    Countdown,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Flight, Countdown, Interpolation]


def view() -> list[type[System]]:
    from systems.fruit.view import VIEWS

    return list(VIEWS)


def pastime_view() -> list[type[System]]:
    from systems.fruit.view import PASTIME_VIEWS

    return list(PASTIME_VIEWS)


def server_with(*more: type[System], grocer: type[Grocer] = Grocer) -> list[type[System]]:
    """The server's list with further rules before its last, and perhaps another thrower of fruit."""
    systems: list[type[System]] = [*SERVER[:-1], *more, *SERVER[-1:]]
    return [grocer if system is Grocer else system for system in systems]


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
    looks=LOOKS,
)
ARCADE = replace(
    NINJAS,
    mode="arcade",
    blurb="Mind the bombs, catch the special bananas, chain your combos and hack the pomegranate.",
    server=server_with(Bombs, Criticals, Bananas, Blitz, Pomegranate),
    featured=True,
    seconds=60,
    settings=Settings(waves.ARCADE, calls_waves=False, finale_seconds=6),
)
ZEN = replace(
    NINJAS,
    mode="zen",
    blurb="Ninety seconds of fruit, with no bombs and nothing to lose.",
    seconds=90,
    settings=Settings(waves.ZEN, calls_waves=False, miss_points=0),
)
COOP = replace(
    NINJAS,
    mode="coop",
    blurb="One score and five lives for the team. A miss or a bomb costs one, and each wave gives one back.",
    server=server_with(Bombs, Giants, Teamwork),
    seconds=None,
    settings=Settings(
        waves.COOP,
        growth=3,
        share_a_player=0.4,
        shared_score=True,
        miss_points=0,
        bomb_points=0,
        bomb_seconds=(5, 9),
        lives=5,
    ),
    boards=[Ranking("team points", earns_for=lambda earner, seat: True)],
)
CLASSIC = replace(
    NINJAS,
    mode="classic",
    blurb="Three misses or one bomb, and you are out. Mind the fruit in your colour: the last one left wins.",
    server=server_with(Bombs, Survival, grocer=Dealer),
    seconds=None,
    latecomers=False,
    won_by="lasted_ms",
    settings=Settings(
        waves.CLASSIC, growth=2, share_a_player=0.8, miss_points=0, bomb_points=0, bomb_seconds=(4, 8)
    ),
)
DAILY = replace(
    NINJAS,
    mode="daily",
    blurb="One minute with the same throws for everyone today, and no luck in it. Tomorrow brings others.",
    server=server_with(Bombs, Blitz, Pomegranate, grocer=DailyGrocer),
    seconds=60,
    settings=ARCADE.settings,
)
PASTIME = replace(
    ZEN,
    mode="pastime",
    blurb="Swipe to slice while you wait",
    view=pastime_view,
    seconds=None,
    countdown_seconds=0.1,
)
MODES = [NINJAS, ARCADE, CLASSIC, ZEN, COOP, DAILY]
