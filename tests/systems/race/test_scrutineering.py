"""NetRace with the driving left to each car's owner."""

from dataclasses import replace

import pytest

from components.race import Car, Item, Kit, Motion, Pose
from game.catalog.race import RACE
from game.testing import Conditions
from systems.engine.edits import CLIENT, moved
from systems.race import driving
from systems.race.driving import Driving
from tests.systems.race.conftest import OVAL, Foot, OneTrack

OWNED = replace(moved(RACE, Driving, CLIENT), maps=OneTrack(replace(OVAL, laps=9)), countdown_seconds=1)


def car(world, seat=0):
    return world.components[world.owned(seat, Car)]


@pytest.mark.parametrize("style", ["aim", "scribble"])
def test_honest_driving_is_hardly_ever_refused(host, monkeypatch, style):
    verdicts, judge = [], driving.is_possible
    monkeypatch.setattr(driving, "is_possible", lambda *given: verdicts.append(judge(*given)) or verdicts[-1])
    match = host(OWNED, players=3)
    for name in ("Ann", "Bob", "Cat"):
        match.bot(name, style=style, link=Conditions(lag_ms=120, jitter_ms=30, loss_percent=5))
    match.start().run(25)
    assert len(verdicts) > 4000
    assert verdicts.count(False) <= 3


@pytest.mark.parametrize(
    ("kind", "cheat"),
    [
        (Pose, lambda pose: {"x": pose.x - 200}),
        (Pose, lambda pose: {"x": pose.x + 8}),
        (Motion, lambda motion: {"node": motion.node - 30}),
        (Motion, lambda motion: {"vx": 80.0}),
        (Kit, lambda kit: {"item": Item.MISSILE}),
        (Kit, lambda kit: {"shield_ticks": 400}),
    ],
)
def test_what_no_car_can_do_is_refused_and_its_owner_put_back(host, kind, cheat):
    match = host(OWNED, players=1)
    ann = match.join(link=Conditions(lag_ms=100))
    ann.pilot = Foot()
    ann.pilot.controls.throttle = 0.1
    match.start().run(1)
    start, before = replace(car(match.world)[Pose]), replace(car(match.world)[kind])
    for name, value in cheat(before).items():
        setattr(ann.own(kind), name, value)
    match.run(1)
    for seen in (car(match.world), car(ann.scene)):
        assert abs(seen[Pose].x - start.x) < 2.5
        assert (seen[Kit], abs(seen[Motion].vx) < 5) == (Kit(), True)
        assert abs(seen[Motion].node - ann.scene.map.locate(start.x, start.y, 0)[0]) <= 1


def test_an_owner_sees_and_uses_the_item_that_the_server_gave(host):
    match = host(OWNED, players=1)
    ann = match.join(link=Conditions(lag_ms=200, loss_percent=5))
    ann.pilot = Foot()
    match.start().run(1)
    match.world.add(match.world.owned(0, Car), Kit(Item.SHIELD, 50))
    match.run(0.5)
    assert ann.own(Kit).item is Item.SHIELD
    ann.pilot.controls.fire = True
    match.run(1.5)
    assert car(match.world)[Kit].item is Item.NONE
    assert car(match.world)[Kit].shield_ticks > 300
