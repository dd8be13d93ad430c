"""Astro-MultiX: Asteroids. One set of systems runs on a server, or on each peer for what it owns."""

from dataclasses import replace
from functools import partial

from components.astro import Bout, Course, Design, Field, Helm, Logbook, Ship, Shot, Split, Wreck
from components.players import Missed, Score
from systems.astro.bot import Ace
from systems.astro.bouts import Bouts
from systems.astro.field_spawner import FieldSpawner, Forgetting
from systems.astro.fleet import SteadyCommands
from systems.astro.guns import Gun, SpentShots
from systems.astro.hangar import FirstKey, Hangar
from systems.astro.impacts import Collisions, Crashes, Duels, Hits
from systems.astro.lives import Lives
from systems.astro.saucers import Dogfights, Saucers
from systems.astro.scoring import Logging, Scoring
from systems.astro.shipyard import SHIPS, load_ship
from systems.astro.steering import Hyperspace, Steering
from systems.engine.game import Game
from systems.engine.sharing import Outfits, Sharing, Showcase
from systems.engine.system import System
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

# What a ship does: a server's clients predict it.
DUELLING = [Steering, Gun, Hits, Duels, Crashes, Collisions]
SURVIVING = [Steering, Hyperspace, Gun, Hits, Dogfights, Crashes]
# What is decided before and after that.
BEFORE = [SteadyCommands, FieldSpawner, Hangar, FirstKey]
AFTER = [SpentShots, Scoring, Forgetting]


def view(name: str) -> list[type[System]]:
    from systems.astro.view import VIEWS

    return list(VIEWS[name])


def showcase() -> Showcase:
    from systems.astro.view.turntable import ShipOnShow

    return ShipOnShow()


MATCH = Game(
    name="astro",
    title="Astro-MultiX",
    mode="match",
    blurb="Most points when time is up wins. Rocks are worth 20, 50 and 100, and a ship 500.",
    server=[ReceiveInput, *BEFORE, *DUELLING, *AFTER, Logging, Countdown, Replicate],
    client=[ApplyReplication, SendInput, *DUELLING, Countdown, Interpolation],
    view=partial(view, "timed"),
    input=Helm,
    snapshot_ticks=3,
    bots={"aim": Ace},
    seats=8,
    seconds=120,
    statistics=Logbook,
    choices=SHIPS,
)
ASTEROIDS = replace(
    MATCH,
    mode="asteroids",
    blurb="Three lives, and another every 10,000 points. Mind the saucers: the small one aims.",
    server=[ReceiveInput, *BEFORE, Saucers, *SURVIVING, *AFTER, Logging, Lives, Countdown, Replicate],
    client=[ApplyReplication, SendInput, *SURVIVING, Countdown],
    view=partial(view, "lives"),
    featured=True,
    seats=4,
    usual_bots=0,
    latecomers=False,
    seconds=None,
)

SHARING = Sharing(
    lasting=(Ship, Design, Score),
    streamed=(Course,),
    announced=(Shot,),
    facts=(Field, Split, Wreck),
    outfits=Outfits(noun="ship", folder="ships", suffix=".xml", load=load_ship, showcase=showcase),
)
CLASSIC = replace(
    MATCH,
    mode="classic",
    blurb="No server and no end. Rocks are worth 20, 50 and 100, and another ship 500.",
    server=[ReceiveInput, *BEFORE, *DUELLING, *AFTER, Replicate],
    client=[ApplyReplication, SendInput],
    view=partial(view, "endless"),
    peers=SHARING,
    lasting=True,
    seconds=None,
    statistics=None,
)
SKIRMISH = replace(
    MATCH,
    mode="skirmish",
    blurb="Timed matches with no server. Rocks are worth 20, 50 and 100, and a ship 500.",
    server=[ReceiveInput, Bouts, *BEFORE, *DUELLING, *AFTER, Logging, Countdown, Replicate],
    client=CLASSIC.client,
    peers=replace(SHARING, lasting=(*SHARING.lasting, Logbook, Missed), facts=(*SHARING.facts, Bout)),
    fewest_players=2,
    countdown_seconds=5,
    game_over_seconds=10,
)
MODES = [MATCH, ASTEROIDS, CLASSIC, SKIRMISH]
