"""PongOut's drawing, sound and controls, from back to front."""

from systems.pong.view.arena import Arena, Floor
from systems.pong.view.balls import Balls
from systems.pong.view.bounties import Bounties
from systems.pong.view.bricks import Bricks
from systems.pong.view.companion import Companion
from systems.pong.view.controls import Controls
from systems.pong.view.interruption import Interruption, Resumption
from systems.pong.view.paddles import Paddles
from systems.pong.view.power_ups import Capsules, Letters, PowerKey
from systems.pong.view.sidelines import SideClock, SideNotes, SideScores
from systems.pong.view.standings import (
    Announcer,
    MatchPodium,
    WallClock,
    WallCountdown,
    WallNotes,
    WallScores,
)
from systems.pong.view.vantage import CourtPopups, Vantage
from systems.view.hud import Podium, Waiting
from systems.view.view import View

Views = list[type[View]]

COURT: Views = [Controls, Companion, Floor, Vantage, Arena, CourtPopups, Bricks, Paddles, Balls]
VIEWS: Views = [*COURT, SideScores, SideClock, SideNotes, Interruption, Waiting, Resumption, Podium]
MATCH_VIEWS: Views = [
    *COURT,
    Bounties,
    Capsules,
    Letters,
    WallScores,
    WallClock,
    WallNotes,
    PowerKey,
    Announcer,
    Interruption,
    Waiting,
    WallCountdown,
    MatchPodium,
]
