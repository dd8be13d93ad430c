from contextlib import closing

import pytest

from components.fruit import Pointer, SwordOwner
from components.space import Position
from game.catalog.fruit import NINJAS
from systems.engine.plan import plan_for
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.fruit.view.blades import Blades
from systems.fruit.view.controls import Controls


def test_a_curved_swipe_within_one_tick_cuts_what_it_crossed(dojo):
    ann = dojo("zen")
    ann.hang(600, 500)
    ann.hang(600, 200)
    ann.point((400, 200), (500, 420), (600, 500), (700, 420), (800, 200))
    ann.step(30)
    assert ann.client.score == 10


def test_only_the_server_moves_the_sword(dojo):
    ann = dojo()
    sword = ann.scene.owned(0, SwordOwner)
    ann.point((900, 600))
    assert ann.scene.shown(sword, Position) != Position(900, 600)
    ann.step(20)
    assert ann.scene.shown(sword, Position) == Position(900, 600)


@pytest.mark.parametrize(
    "way",
    [
        [None],
        [(-20, 360), (1300, 360)],
        [*[(300, 360)] * 20, None, *[(900, 360)] * 20],
    ],
    ids=["out of the window", "round the letterbox", "among more samples than a tick carries"],
)
def test_a_pointer_that_comes_back_elsewhere_leaves_no_cut_and_no_ribbon(dojo, way):
    ann = dojo("zen")
    ann.hang(600, 360)
    ann.point((300, 360))
    ann.step(20)
    ann.point(*way, (900, 360))
    for _ in range(30):
        ann.step(1)
        for blade in ann.find(Blades).blades.values():
            sides = {point.real < 600 for point in blade.trail.points}
            assert len(sides) < 2
    assert ann.client.score == 0


@pytest.fixture
def scene():
    with closing(Scene(plan_for(NINJAS), seat=0)) as made:
        yield made


def test_a_slow_frames_samples_are_shared_among_its_ticks(scene):
    scene.now = 12.5
    controls = Controls(scene, None)
    for x in range(40):
        controls.on_pointer(x, 100)
    ticks = [controls.inputs(scene, Tick(number)) for number in (10, 11, 12)]
    assert [len(samples) for samples in ticks] == [14, 13, 13]
    assert [sample.x for samples in ticks for sample in samples] == list(range(40))


def test_swipes_that_nobody_collected_are_forgotten(scene):
    controls = Controls(scene, None)
    for x in range(30):
        controls.on_pointer(x, 100)
        controls.update(1 / 60)
    controls.on_pointer(500, 100)
    assert controls.inputs(scene, Tick(0)) == [Pointer(500, 100, lands=True)]
