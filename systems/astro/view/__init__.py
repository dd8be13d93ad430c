"""How Astro-MultiX looks, sounds and is flown."""

from systems.astro.view.blasts import Blasts
from systems.astro.view.bodies import Bolts, TumblingRocks
from systems.astro.view.captions import Bounties, Bulletin, ShipNames
from systems.astro.view.controls import Controls
from systems.astro.view.cosmos import Cosmos
from systems.astro.view.lens import Lens
from systems.astro.view.radar import Radar
from systems.astro.view.ships import Marker, Ships
from systems.astro.view.tracker import Tracker
from systems.view.hud import Briefing, Roster
from systems.view.view import View

# Back to front.
VIEWS: list[type[View]] = [
    *(Controls, Tracker, Lens),
    *(Cosmos, TumblingRocks, Bolts, Ships, Marker, Blasts),
    *(ShipNames, Bounties, Radar, Bulletin, Roster, Briefing),
]
