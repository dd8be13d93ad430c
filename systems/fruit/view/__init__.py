"""How Fruit Ninjas looks and sounds. One list serves every mode: what a mode lacks never appears."""

from systems.fruit.view.awards import Awards
from systems.fruit.view.badges import Badges
from systems.fruit.view.blades import Blades
from systems.fruit.view.bombs import Bombs
from systems.fruit.view.controls import Controls
from systems.fruit.view.crosses import Crosses
from systems.fruit.view.flying import Flying
from systems.fruit.view.halves import Halves
from systems.fruit.view.herald import Herald
from systems.fruit.view.hits import Hits
from systems.fruit.view.juice import Juice
from systems.fruit.view.music import Music
from systems.fruit.view.popups import Popups
from systems.fruit.view.praise import Praise
from systems.fruit.view.sparks import Sparks
from systems.fruit.view.stains import Stains
from systems.fruit.view.team import Results, Rivals, Team, Teammates
from systems.fruit.view.wall import Wall
from systems.fruit.view.weather import Weather
from systems.view.hud import Clock, Countdown, Waiting
from systems.view.view import View

# Back to front.
VIEWS: list[type[View]] = [
    *(Controls, Music),
    *(Wall, Stains, Weather, Halves, Flying, Sparks, Juice, Popups, Bombs, Blades),
    *(Awards, Praise, Crosses, Herald, Hits),
    *(Badges, Rivals, Team, Teammates, Clock, Waiting, Countdown, Results),
]
