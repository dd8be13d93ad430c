"""Minicraft: one lasting world, open to Racket's 2htdp/universe clients too."""

from components.minicraft import Act
from game.minicraft.arguments import add_arguments
from systems.apply_replication import ApplyReplication
from systems.game import Game
from systems.minicraft.arrivals import Arrivals
from systems.minicraft.borders import Borders
from systems.minicraft.bots import Prospector, Rambler, Vandal
from systems.minicraft.digging import Digging
from systems.minicraft.fuses import Fuses
from systems.minicraft.headcount import Headcount
from systems.minicraft.seams import Seams
from systems.minicraft.terrain import Terrain
from systems.minicraft.turns import Turns
from systems.minicraft.walking import Walking
from systems.receive_input import ReceiveInput
from systems.replicate import Replicate
from systems.send_input import SendInput
from systems.system import System

SERVER = [
    ReceiveInput,
    Terrain,
    Arrivals,
    Turns,
    Walking,
    Borders,
    Digging,
    Seams,
    Fuses,
    Headcount,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Walking]


def view() -> list[type[System]]:
    from systems.minicraft.view import VIEWS

    return list(VIEWS)


def services() -> list[object]:
    from game.minicraft.door import SexpDoor
    from game.minicraft.keeper import Keeper

    return [Keeper(), SexpDoor()]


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
