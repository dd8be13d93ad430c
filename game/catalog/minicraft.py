"""Minicraft: one lasting world, open to Racket's 2htdp/universe clients too."""

from components.minicraft import Act
from game.services.minicraft.arguments import add_arguments
from systems.engine.game import Game
from systems.engine.system import System
from systems.minicraft.arrivals import Arrivals
from systems.minicraft.borders import Borders
from systems.minicraft.bots import Prospector, Rambler, Vandal
from systems.minicraft.digging import Digging
from systems.minicraft.fuses import Fuses
from systems.minicraft.gold_spawner import GoldSpawner
from systems.minicraft.headcount import Headcount
from systems.minicraft.terrain import Terrain
from systems.minicraft.turns import Turns
from systems.minicraft.walking import Walking
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Replicate

SERVER = [
    ReceiveInput,
    Terrain,
    Arrivals,
    Turns,
    Walking,
    Borders,
    Digging,
    GoldSpawner,
    Fuses,
    Headcount,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Walking]


def view() -> list[type[System]]:
    from systems.minicraft.view import VIEWS

    return list(VIEWS)


def services() -> list[object]:
    from game.services.minicraft.sexp_listener import SexpListener
    from game.services.minicraft.world_saver import WorldSaver

    return [WorldSaver(), SexpListener()]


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
    arguments=add_arguments,
    services=services,
)
MODES = [MINICRAFT]
