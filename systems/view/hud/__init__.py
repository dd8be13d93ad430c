"""The parts of a HUD that any game can put at the end of its view list."""

from systems.view.hud.banner import Banner
from systems.view.hud.briefing import Briefing, Waiting
from systems.view.hud.clock import Clock, Countdown
from systems.view.hud.name_tags import NameTags, Tag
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
    "Hud",
    "NameTags",
    "Podium",
    "PopupStyle",
    "Popups",
    "Roster",
    "Scores",
    "Tag",
    "Waiting",
]

ROUND_HUD = [Scores, Clock, Waiting, Countdown, Podium]
