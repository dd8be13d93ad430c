"""PongOut. docs/pong.md explains why each system stands where it does."""

from components.pong import Record, Steer
from systems.engine.game import Game
from systems.engine.system import System
from systems.pong.bots import Aim
from systems.pong.commentator import Commentator
from systems.pong.equipment import Equipment
from systems.pong.flight import Flight
from systems.pong.footwork import Footwork
from systems.pong.layouts import Layouts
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


def view() -> list[type[System]]:
    from systems.pong.view import VIEWS

    return list(VIEWS)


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
MODES = [PONG]
