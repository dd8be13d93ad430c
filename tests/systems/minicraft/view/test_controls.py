from contextlib import closing

import pytest

from components.minicraft import Direction
from game.catalog.minicraft import MINICRAFT
from net.conditioner import Conditions
from net.limits import TICK_HZ
from systems.engine.edits import PLACES, moved
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.survey import Survey
from systems.minicraft.walking import Walking
from systems.view import sound
from systems.view.show import Show
from systems.view.stage import Stage
from tests.minicraft import Meadow


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("x", "step", "complaints"),
    [(81, "left", ["You cannot reach across the tile's edge"]), (80, "right", [])],
)
def test_a_swing_just_after_a_step_is_judged_from_where_the_step_leads(window, place, x, step, complaints):
    with Meadow(game=moved(MINICRAFT, Walking, place)) as meadow, sound.hushed():
        ann = meadow.stand("Ann", x, 85, Direction.LEFT, link=Conditions(lag_ms=100))
        meadow.settle()
        with closing(Show([Survey, Controls], ann.scene, Stage(window))) as show:
            show.update(1 / TICK_HZ)
            controls = ann.pilot = show.pilot
            for action in (step, "smash"):
                controls.on_action(action, True)
                controls.on_action(action, False)
            meadow.settle()
            assert controls.complaints == complaints
