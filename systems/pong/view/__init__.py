"""PongOut's drawing, sound and controls, from back to front."""

from systems.pong.view.arena import Arena, Floor
from systems.pong.view.balls import Balls
from systems.pong.view.bricks import Bricks
from systems.pong.view.controls import Controls
from systems.pong.view.interruption import Interruption, Resumption
from systems.pong.view.paddles import Paddles
from systems.pong.view.sidelines import SideClock, SideNotes, SideScores
from systems.pong.view.vantage import Vantage
from systems.view.hud import Podium, Popups, Waiting

VIEWS = [
    Controls,
    Floor,
    Vantage,
    Arena,
    Popups,
    Bricks,
    Paddles,
    Balls,
    SideScores,
    SideClock,
    SideNotes,
    Interruption,
    Waiting,
    Resumption,
    Podium,
]
