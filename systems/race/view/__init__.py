"""How NetRace looks and sounds."""

from systems.race.view.calls import Calls
from systems.race.view.cars import Cars
from systems.race.view.circuit import Circuit
from systems.race.view.cockpit import Cockpit
from systems.race.view.dashboard import Dashboard
from systems.race.view.director import Director
from systems.race.view.effects import Effects
from systems.race.view.ghost import Ghost
from systems.race.view.grid_briefing import GridBriefing, GridCountdown
from systems.race.view.hazards import Hazards
from systems.race.view.markers import CarNames, Sights
from systems.race.view.minimap import Minimap
from systems.race.view.noises import Noises
from systems.race.view.ordnance import Ordnance
from systems.race.view.pack import Bangs, Pack
from systems.race.view.radios import Radios
from systems.race.view.results import Leaders, Results, TrialResults
from systems.race.view.trial import MedalTimes, Splits
from systems.view.view import View

# Back to front.
_WORLD = (Cockpit, Pack, Bangs, Director, Circuit, Cars, Ordnance, Hazards, Effects, Noises, Radios)
_HUD = (CarNames, Sights, Minimap, Dashboard, Calls, Leaders, GridBriefing, GridCountdown)
VIEWS: list[type[View]] = [*_WORLD, *_HUD, Results]
TRIAL_VIEWS: list[type[View]] = [*_WORLD, Ghost, MedalTimes, Splits, *_HUD, TrialResults]
