"""The parts of a HUD that any game can put at the end of its view list."""

from systems.view.hud.briefing import Briefing, Waiting
from systems.view.hud.clock import Clock, Countdown
from systems.view.hud.hud import Hud
from systems.view.hud.podium import Podium
from systems.view.hud.scores import Roster, Scores

__all__ = ["ROUND_HUD", "Briefing", "Clock", "Countdown", "Hud", "Podium", "Roster", "Scores", "Waiting"]

ROUND_HUD = [Scores, Clock, Waiting, Countdown, Podium]
