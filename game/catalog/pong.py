"""PongOut. docs/pong.md explains why each system stands where it does."""

from dataclasses import replace

from components.pong import MatchRecord, Record, Steer
from systems.engine.game import Game
from systems.engine.ranking import Ranking
from systems.engine.system import System
from systems.pong.bots import Aim
from systems.pong.commentator import Commentator
from systems.pong.equipment import Equipment
from systems.pong.flight import Flight
from systems.pong.footwork import Footwork
from systems.pong.layouts import Layouts, MatchLayouts
from systems.pong.match.dispenser import Dispenser
from systems.pong.match.flight import MatchFlight
from systems.pong.match.judge import Judge
from systems.pong.match.officials import MatchCommentator, MatchEquipment, MatchStatistician
from systems.pong.paddle_movement import PaddleMovement
from systems.pong.retriever import Retriever
from systems.pong.scoring import Scoring
from systems.pong.statistician import Statistician
from systems.pong.umpire import Umpire
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

SERVER = [
    ReceiveInput,
    Equipment,
    Footwork,
    Umpire,
    Flight,
    Scoring,
    Retriever,
    Statistician,
    Commentator,
    Countdown,
    Replicate,
]
CLIENT = [ApplyReplication, SendInput, Footwork, PaddleMovement, Flight, Countdown, Interpolation]

MATCH_SERVER = [
    ReceiveInput,
    MatchEquipment,
    Footwork,
    Umpire,
    MatchFlight,
    Judge,
    Dispenser,
    Retriever,
    MatchStatistician,
    MatchCommentator,
    Countdown,
    Replicate,
]
MATCH_CLIENT = [ApplyReplication, SendInput, Footwork, PaddleMovement, MatchFlight, Countdown, Interpolation]


def view(*, match: bool = False) -> list[type[System]]:
    from systems.pong.view import MATCH_VIEWS, VIEWS

    return list(MATCH_VIEWS if match else VIEWS)


PONG = Game(
    name="pong",
    title="PongOut",
    blurb="Bricks score for the ball's owner: keep yours, and let theirs drop.",
    server=SERVER,
    client=CLIENT,
    view=view,
    input=Steer,
    snapshot_ticks=2,
    bots={"aim": Aim},
    seats=2,
    fewest_players=2,
    keeps_seats=True,
    seconds=180,
    statistics=Record,
    maps=Layouts(),
)
MATCH = replace(
    PONG,
    mode="match",
    blurb="Win two walls of three. Catch the power-ups, and let their ball drop: that pays three bricks.",
    featured=True,
    server=MATCH_SERVER,
    client=MATCH_CLIENT,
    view=lambda: view(match=True),
    snapshot_ticks=3,  # Capsules and spare balls add to each snapshot.
    seconds=None,
    statistics=MatchRecord,
    won_by="walls",
    boards=[Ranking(), Ranking("fastest wins", "won_in_ms", timed=True)],
    maps=MatchLayouts(),
)
MODES = [PONG, MATCH]
