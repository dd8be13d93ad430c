"""All that a game outside the package needs, in one import. The manual uses nothing else.

Drawing and sound are in `systems.view`, because importing them needs a screen.
"""

from components.players import Choice, Owner, Player, Presence, Score, Tally, Team
from components.round import Phase, Round, Timer
from components.space import Position, Velocity
from components.wire import Smooth, quantized, replicated
from game.cli import main
from net.inputs import Command
from net.layout import NEVER, Angle, Blob, Fixed, Many, Moment, Nested, Real, Symbol, Text, Within
from net.limits import TICK_HZ
from systems.engine.game import Game, Maps
from systems.engine.plan import PlanError
from systems.engine.ranking import Ranking
from systems.engine.scene import ClientSystem, Scene
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.engine.tick import Pilot, Tick
from systems.engine.world import Mistake, World
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

__all__ = [
    "NEVER",
    "TICK_HZ",
    "Angle",
    "ApplyReplication",
    "Blob",
    "Choice",
    "ClientSystem",
    "Command",
    "Countdown",
    "Fixed",
    "Game",
    "Interpolation",
    "Many",
    "Maps",
    "Mistake",
    "Moment",
    "Nested",
    "Owner",
    "Phase",
    "Pilot",
    "PlanError",
    "Player",
    "Position",
    "Presence",
    "Ranking",
    "Real",
    "ReceiveInput",
    "Replicate",
    "Round",
    "Scene",
    "Score",
    "SendInput",
    "ServerSystem",
    "Smooth",
    "Symbol",
    "System",
    "Tally",
    "Team",
    "Text",
    "Tick",
    "Timer",
    "Velocity",
    "Within",
    "World",
    "main",
    "quantized",
    "replicated",
]
