"""NetRace: up to eight cars, each predicted by its driver and decided by the server."""

from dataclasses import replace
from functools import partial
from typing import Any

from components.race import Controls, Standing
from game.folders import data_folder
from game.replay.clips import Clips
from systems.engine.cup import Cup, Leg
from systems.engine.game import Game
from systems.engine.preview import Area, Preview
from systems.engine.ranking import Ranking
from systems.engine.system import System
from systems.race.bots import Joyrider, Racer
from systems.race.contact import Contact, Knocks
from systems.race.crates import Crates
from systems.race.crews import gunners
from systems.race.driving import Aiming, Driving
from systems.race.garage import CARS
from systems.race.grid import Grid
from systems.race.laps import Laps
from systems.race.marshal import Marshal
from systems.race.missiles import Mines, Missiles
from systems.race.places import Places
from systems.race.settings import GUNNER, MOST_CARS, Settings
from systems.race.tracks import SHIPPED, Tracks
from systems.race.triggers import Triggers
from systems.race.tuner import Tuner
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

CARS_ALONE = [Grid, Tuner, Marshal, Driving, Aiming, Knocks]
FIGHTING = [Contact, Crates, Triggers, Missiles, Mines]
TIMING = [Laps, Places, Countdown]

SERVER = [ReceiveInput, *CARS_ALONE, *FIGHTING, *TIMING, Replicate]
CLIENT = [ApplyReplication, SendInput, Driving, Aiming, Countdown, Interpolation]


def view(*, ghost: bool = False) -> list[type[System]]:
    from systems.race.view import TRIAL_VIEWS, VIEWS

    return list(TRIAL_VIEWS if ghost else VIEWS)


def garage(stage: Any, area: Area, *, trial: bool = False) -> Preview:
    from systems.race.view.showroom import Showroom

    return Showroom(stage, area, trial=trial)


def drives(driver: int, gunner: int) -> bool:
    return gunners().get(driver) == gunner


BOARDS = [
    Ranking("race times", "time_ms", timed=True, earns_for=drives),
    Ranking("lap times", "best_lap_ms", timed=True, earns_for=drives),
]
SETTINGS = Settings(ghosts=Clips("ghosts"), music_folder=lambda: data_folder() / "radio")

RACE = Game(
    name="race",
    title="NetRace",
    mode="race",
    blurb="Be first over the line. Break crates for power-ups, and hold a drift to earn a boost.",
    server=SERVER,
    client=CLIENT,
    view=view,
    input=Controls,
    paced=True,
    snapshot_ticks=2,
    bots={"aim": Racer, "scribble": Joyrider},
    seats=MOST_CARS,
    latecomers=False,
    seconds=600,
    countdown_seconds=9,
    game_over_seconds=10,
    settings=SETTINGS,
    statistics=Standing,
    boards=BOARDS,
    maps=Tracks(own_folder=lambda: data_folder() / "tracks"),
    choices=[*(spec.name for spec in CARS), GUNNER],
    preview=garage,
)

MODES = [
    RACE,
    replace(
        RACE,
        mode="crews",
        blurb="Two to a car: one drives, the other turns the turret with the steering keys and fires.",
        seats=2 * MOST_CARS,
        snapshot_ticks=3,  # Turrets and their shots add a third to each snapshot.
        settings=replace(SETTINGS, crews=True),
    ),
    replace(
        RACE,
        mode="trial",
        blurb="Beat the ghost of your best lap. There are no weapons, and cars pass through each other.",
        server=[ReceiveInput, *CARS_ALONE, *TIMING, Replicate],
        view=lambda: view(ghost=True),
        preview=partial(garage, trial=True),
        choices=[spec.name for spec in CARS],
    ),
]

CUPS = [Cup("Championship", "A race on each of the six tracks.", [Leg(RACE, track) for track in SHIPPED])]
