"""What a small game outside the package needs, in one import. docs/tutorial.md uses it."""

from components.players import Owner, Score
from components.space import Position, Velocity
from components.wire import Smooth, replicated
from game.cli import main
from systems.engine.game import Game
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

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
