"""What a small game outside the package needs, in one import. docs/tutorial.md uses it."""

from components.players import Owner, Score
from components.space import Position, Velocity
from components.wire import Smooth, replicated
from game.cli import main
from systems.apply_replication import ApplyReplication
from systems.authority import ServerSystem
from systems.countdown import Countdown
from systems.game import Game
from systems.interpolation import Interpolation
from systems.receive_input import ReceiveInput
from systems.replicate import Replicate
from systems.send_input import SendInput
from systems.system import System

__all__ = [
    "ApplyReplication",
    "Countdown",
    "Game",
    "Interpolation",
    "Owner",
    "Position",
    "ReceiveInput",
    "Replicate",
    "Score",
    "SendInput",
    "ServerSystem",
    "Smooth",
    "System",
    "Velocity",
    "main",
    "replicated",
]
