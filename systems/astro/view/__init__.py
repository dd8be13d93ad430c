"""How Astro-MultiX looks, sounds and is flown."""

from systems.astro.view.blasts import Blasts
from systems.astro.view.bodies import Bolts, TumblingRocks
from systems.astro.view.captions import Bounties, Bulletin, ShipNames
from systems.astro.view.controls import Controls
from systems.astro.view.cosmos import Cosmos
from systems.astro.view.hyperspace import Jumps
from systems.astro.view.lens import Lens
from systems.astro.view.radar import Radar
from systems.astro.view.saucers import FlyingSaucers
from systems.astro.view.ships import Marker, Ships
from systems.astro.view.standings import GameOver, Ranking, Results
from systems.astro.view.survival import Dashboard, Heartbeat
from systems.astro.view.tracker import Tracker
from systems.view.hud import Briefing, Clock, Countdown, Waiting
from systems.view.view import View

# Back to front.
_SPACE = (Controls, Tracker, Lens, Cosmos, TumblingRocks, Bolts, Ships, Marker, Blasts)
_WORDS = (ShipNames, Bounties, Radar, Bulletin, Ranking)
_ROUND = (Clock, Waiting, Countdown)
VIEWS: dict[str, list[type[View]]] = {
    "endless": [*_SPACE, *_WORDS, Briefing],
    "timed": [*_SPACE, *_WORDS, *_ROUND, Results],
    "lives": [*_SPACE, FlyingSaucers, Jumps, Heartbeat, *_WORDS, Dashboard, *_ROUND, GameOver],
}
