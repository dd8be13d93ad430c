from systems.fruit.view.blades import Blades
from systems.fruit.view.controls import Controls
from systems.fruit.view.flying import Flying
from systems.fruit.view.halves import Halves
from systems.fruit.view.juice import Juice
from systems.fruit.view.popups import Popups
from systems.fruit.view.sparks import Sparks
from systems.fruit.view.stains import Stains
from systems.fruit.view.wall import Wall
from systems.view.hud import ROUND_HUD

VIEWS = [Controls, Wall, Stains, Halves, Flying, Sparks, Juice, Blades, Popups, *ROUND_HUD]
