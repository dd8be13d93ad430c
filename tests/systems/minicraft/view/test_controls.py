from contextlib import closing

import pytest
from arcade import key

from components.minicraft import Direction, Miner
from components.round import Phase
from game.catalog.minicraft import MINICRAFT, RUSH
from net.conditioner import Conditions
from net.limits import TICK_HZ
from systems.engine.edits import PLACES, moved
from systems.minicraft.grid import under
from systems.minicraft.view.board import middle
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.survey import Survey
from systems.minicraft.walking import Walking
from systems.view import sound
from systems.view.hud import Briefing
from systems.view.show import Show
from systems.view.stage import Stage
from tests.minicraft import GOLD, GRASS, ROCK, Meadow, Pit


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


def click(controls, x, y, right=False):
    place = middle(x - 80, y - 80, 8)
    controls.on_pointer(*place)
    for pressed in (True, False):
        (controls.on_right_click if right else controls.on_click)(*place, pressed)


def frames(match, show, count):
    for _ in range(count):
        show.update(1 / TICK_HZ)
        match.step()


def test_clicks_walk_round_rock_to_dig_and_to_place_and_shift_only_turns(window):
    with Meadow(audit=False) as meadow, sound.hushed():
        ann = meadow.stand("Ann", 85, 85, link=Conditions(lag_ms=100))
        meadow.lay(86, 85, ROCK), meadow.lay(88, 85, GOLD)
        for cell in ((94, 95), (96, 95), (95, 94), (95, 96)):
            meadow.lay(*cell, ROCK)
        meadow.settle()
        with closing(Show([Survey, Controls], ann.scene, Stage(window))) as show:
            frames(meadow, show, 1)
            controls = ann.pilot = show.pilot
            for x, y, right in ((88, 85, False), (90, 88, True), (95, 95, False)):
                click(controls, x, y, right)
                frames(meadow, show, 60)
            assert (ann.score, meadow.stack(86, 85), meadow.stack(90, 88)) == (1, [ROCK], [GRASS, GRASS])
            assert controls.complaints == ["No way leads there"]
            stood = under(meadow.miner(ann))
            for symbol in (key.LSHIFT, key.LEFT):
                show.stage.keys.move(symbol, 1)
            frames(meadow, show, 30)
            assert meadow.miner(ann) == Miner(*stood, Direction.LEFT)


def test_rush_is_played_by_pointer_and_keys_to_its_podium(window):
    with Pit(Conditions(lag_ms=150), None, seconds=6) as pit, sound.hushed():
        ann, bob = pit.people
        pit.put(ann, 85, 85), pit.put(bob, 89, 85, gold=20)
        pit.lay(86, 85, ROCK), pit.lay(86, 84, ROCK, ROCK), pit.lay(86, 86, ROCK, ROCK)
        pit.lay(88, 85, GRASS, GOLD, GOLD)
        pit.run(0.5)
        with closing(Show(RUSH.view(), ann.scene, Stage(window))) as show:
            frames(pit, show, 1)
            ann.pilot = show.pilot
            click(show.pilot, 88, 85)
            frames(pit, show, 130)
            assert ann.score == 2
            show.stage.keys.move(key.E, 1), show.stage.keys.move(key.E, 0)
            for _ in range(10):
                frames(pit, show, 24)
                show.draw()
            assert (ann.score, bob.score, ann.scene.round.phase) == (1, 15, Phase.OVER)


@pytest.mark.parametrize("right", [False, True])
def test_a_click_takes_the_controls_card_off_the_miner(window, right):
    with Meadow() as meadow:
        ann = meadow.stand("Ann", 90, 90, Direction.LEFT)
        with closing(Show([Briefing], ann.scene, Stage(window))) as show:
            show.update(1 / TICK_HZ)
            card = show.stage.find(Briefing)
            assert card.wanted()
            click(card, 90, 90, right)
            assert not card.wanted()
