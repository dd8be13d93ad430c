"""How NetRace looks and sounds."""

from systems.race.view.calls import Calls
from systems.race.view.cars import Cars
from systems.race.view.circuit import Circuit
from systems.race.view.cockpit import Cockpit
from systems.race.view.dashboard import Dashboard
from systems.race.view.director import Director
from systems.race.view.effects import Effects
from systems.race.view.ghost import Ghost
from systems.race.view.happenings import Happenings
from systems.race.view.minimap import Minimap
from systems.race.view.name_tags import NameTags
from systems.race.view.noises import Noises
from systems.race.view.ordnance import Ordnance
from systems.race.view.pack import Pack
from systems.race.view.radios import Radios
from systems.race.view.results import Briefing, Leaders, Results
from systems.race.view.sights import Sights
from systems.view.hud import Countdown
from systems.view.view import View

# Back to front.
_WORLD = (Cockpit, Pack, Happenings, Director, Circuit, Cars, Ordnance, Effects, Noises, Radios)
_HUD = (NameTags, Sights, Minimap, Dashboard, Calls, Leaders, Briefing, Countdown, Results)
VIEWS: list[type[View]] = [*_WORLD, *_HUD]
TRIAL_VIEWS: list[type[View]] = [*_WORLD, Ghost, *_HUD]
