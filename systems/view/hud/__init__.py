"""The parts of a HUD that any game can put at the end of its view list."""

from systems.view.hud.banner import Banner
from systems.view.hud.breakdown import Earning
from systems.view.hud.briefing import Briefing, Waiting
from systems.view.hud.clock import Clock, Countdown
from systems.view.hud.name_tags import NameTags, Tag
from systems.view.hud.personal_best import PersonalBest
from systems.view.hud.podium import Podium
from systems.view.hud.popups import Popups, PopupStyle
from systems.view.hud.scores import Roster, Scores
from systems.view.view import Hud

__all__ = [
    "ROUND_HUD",
    "Banner",
    "Briefing",
    "Clock",
    "Countdown",
    "Earning",
    "Hud",
    "NameTags",
    "PersonalBest",
    "Podium",
    "PopupStyle",
    "Popups",
    "Roster",
    "Scores",
    "Tag",
    "Waiting",
]

ROUND_HUD = [Scores, Clock, Waiting, Countdown, Podium]
