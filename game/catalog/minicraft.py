"""Minicraft: one lasting world, open to Racket's 2htdp/universe clients too, and a rush for gold."""

from components.minicraft import Act
from components.minicraft.rush import Haul
from game.services.minicraft.arguments import add_arguments
from systems.engine.game import Game
from systems.engine.ranking import Ranking
from systems.engine.system import System
from systems.minicraft.arrivals import Arrivals
from systems.minicraft.borders import Borders
from systems.minicraft.bots import Prospector, Rambler, Vandal
from systems.minicraft.cartographer import Cartographer
from systems.minicraft.digging import Digging
from systems.minicraft.fuses import Fuses
from systems.minicraft.gathering import Gathering
from systems.minicraft.gold_spawner import GoldSpawner
from systems.minicraft.headcount import Headcount
from systems.minicraft.rush.arena import Arena
from systems.minicraft.rush.blasting import Blasting
from systems.minicraft.rush.mining import Mining
from systems.minicraft.rush.pace import Pace
from systems.minicraft.rush.raider import Raider
from systems.minicraft.rush.sequencer import Sequencer
from systems.minicraft.rush.strikes import Strikes
from systems.minicraft.terrain import Terrain
from systems.minicraft.turns import Turns
from systems.minicraft.walking import Walking
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Replicate

SERVER = [
    ReceiveInput,
    Terrain,
    Arrivals,
    Turns,
    Walking,
    Borders,
    Gathering,
    Cartographer,
    Digging,
    GoldSpawner,
    Fuses,
    Headcount,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Walking]

RUSH_SERVER = [
    ReceiveInput,
    Arena,
    Pace,
    Turns,
    Walking,
    Sequencer,
    Mining,
    Blasting,
    Strikes,
    Countdown,
    Replicate,
]
RUSH_CLIENT = [*CLIENT, Countdown]


def view() -> list[type[System]]:
    from systems.minicraft.view import VIEWS

    return list(VIEWS)


def rush_view() -> list[type[System]]:
    from systems.minicraft.view import RUSH_VIEWS

    return list(RUSH_VIEWS)


def services() -> list[object]:
    from game.services.minicraft.gold_board import GoldBoard
    from game.services.minicraft.reception import Reception
    from game.services.minicraft.sexp_listener import SexpListener
    from game.services.minicraft.world_saver import WorldSaver

    return [GoldBoard(), WorldSaver(), SexpListener(), Reception()]


MINICRAFT = Game(
    name="minicraft",
    title="Minicraft",
    blurb="Dig where gold glints, build what you like, and mind the TNT.",
    server=SERVER,
    client=CLIENT,
    view=view,
    input=Act,
    bots={"aim": Prospector, "sweep": Rambler, "scribble": Vandal},
    seats=250,
    lasting=True,
    seconds=None,
    boards=[Ranking("gold")],
    arguments=add_arguments,
    services=services,
)
RUSH = Game(
    name="minicraft",
    title="Minicraft",
    mode="rush",
    blurb="Dig the most gold in three minutes. Your TNT knocks it out of rivals, and rock stops a blast.",
    server=RUSH_SERVER,
    client=RUSH_CLIENT,
    view=rush_view,
    input=Act,
    bots={"aim": Raider},
    seats=8,
    seconds=180,
    statistics=Haul,
    boards=[Ranking("gold")],
)
MODES = [MINICRAFT, RUSH]
