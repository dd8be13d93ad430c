"""Astro-MultiX: Asteroids with no server. Each peer runs the server's list for what it owns."""

from components.astro import Course, Design, Field, Helm, Ship, Shot, Split, Wreck
from components.players import Score
from systems.astro.bot import Ace
from systems.astro.field_spawner import FieldSpawner, Forgetting
from systems.astro.guns import Gun, SpentShots
from systems.astro.hangar import Hangar
from systems.astro.impacts import Crashes, Hits
from systems.astro.rocks import Rocks
from systems.astro.scoring import Scoring
from systems.astro.shipyard import SHIPS, load_ship
from systems.astro.steering import Steering
from systems.engine.game import Game
from systems.engine.sharing import Outfits, Sharing, Showcase
from systems.engine.system import System
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Replicate

PEER = [
    ReceiveInput,
    Rocks,
    FieldSpawner,
    Hangar,
    Steering,
    Gun,
    SpentShots,
    Hits,
    Crashes,
    Scoring,
    Forgetting,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput]


def view() -> list[type[System]]:
    from systems.astro.view import VIEWS

    return list(VIEWS)


def showcase() -> Showcase:
    from systems.astro.view.turntable import Turntable

    return Turntable()


SHARING = Sharing(
    lasting=(Ship, Design, Score),
    streamed=(Course,),
    announced=(Shot,),
    facts=(Field, Split, Wreck),
    outfits=Outfits(noun="ship", folder="ships", suffix=".xml", load=load_ship, showcase=showcase),
)
ASTRO = Game(
    name="astro",
    title="Astro-MultiX",
    blurb="Rocks are worth 20, 50 and 100, and another ship 500.",
    server=PEER,
    client=CLIENT,
    view=view,
    peers=SHARING,
    input=Helm,
    bots={"aim": Ace},
    seats=8,
    lasting=True,
    seconds=None,
    choices=SHIPS,
)
MODES = [ASTRO]
