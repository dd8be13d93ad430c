"""Minicraft on the screen."""

from systems.minicraft.view.captions import MinerNames, Notes
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.effects import Effects
from systems.minicraft.view.figures import Figures
from systems.minicraft.view.ground import Ground
from systems.minicraft.view.panel import Neighbours, Panel
from systems.minicraft.view.rush.arena import RushEffects, RushGround
from systems.minicraft.view.rush.controls import RushControls
from systems.minicraft.view.rush.hud import (
    Purses,
    RushBest,
    RushClock,
    RushNotes,
    RushPanel,
    RushPodium,
    Standings,
)
from systems.minicraft.view.survey import Survey
from systems.minicraft.view.world_map import WorldMap
from systems.view.hud import Briefing, Countdown, Waiting
from systems.view.view import View

VIEWS: list[type[View]] = [
    Survey,
    Controls,
    Figures,
    Ground,
    Effects,
    MinerNames,
    Notes,
    Panel,
    WorldMap,
    Neighbours,
    Briefing,
]
RUSH_VIEWS: list[type[View]] = [
    Survey,
    RushControls,
    Figures,
    RushGround,
    RushEffects,
    Purses,
    RushNotes,
    RushPanel,
    RushClock,
    Standings,
    Waiting,
    Countdown,
    RushPodium,
    RushBest,
]
