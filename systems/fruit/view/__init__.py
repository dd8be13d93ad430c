"""How Fruit Ninjas looks and sounds. One list serves every mode: what a mode lacks never appears."""

from systems.fruit.view.badges import Badges
from systems.fruit.view.blades import BladeNames, Blades
from systems.fruit.view.bombs import FlyingBombs
from systems.fruit.view.commentary import Awards, Crosses, HitCount, Praise
from systems.fruit.view.controls import Controls
from systems.fruit.view.dojo import Dojo, DojoSign, Music
from systems.fruit.view.effects import Effects
from systems.fruit.view.flying import Flying
from systems.fruit.view.halves import Halves
from systems.fruit.view.herald import Herald
from systems.fruit.view.honours import Best, Honours
from systems.fruit.view.juice import Juice
from systems.fruit.view.lives import Rivals, WaveNumber
from systems.fruit.view.results import Results
from systems.fruit.view.stains import Stains
from systems.fruit.view.team import SharedScore, Teammates
from systems.fruit.view.weather import Weather
from systems.view.hud import Clock, Countdown, Popups, Waiting
from systems.view.view import View

# Back to front.
VIEWS: list[type[View]] = [
    *(Controls, Music),
    *(Dojo, Stains, Weather, Halves, Flying, Effects, Juice, Popups, Herald, FlyingBombs, Blades, BladeNames),
    *(Awards, Praise, Crosses, HitCount),
    *(
        Badges,
        Rivals,
        SharedScore,
        Teammates,
        Clock,
        WaveNumber,
        DojoSign,
        Waiting,
        Countdown,
        Results,
        Best,
        Honours,
    ),
]
PASTIME_VIEWS = [view for view in VIEWS[: VIEWS.index(BladeNames)] if view is not Music]
"""Behind a lobby, which has its own words and music."""
