"""The four things that a system's place in the lists can mean."""

from itertools import pairwise, product

import pytest

from components.round import Timer
from components.space import Velocity
from components.wire import WIRES
from net.conditioner import Conditions
from net.journal import Entry
from systems.engine.plan import Plan, PlanError
from systems.engine.system import Side, System
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from tests.toy import TOP_SPEED, TOY, Cloud, Drift, Note, Shoes, Spot, Walk, toy, walk

OWNED = toy(server_lacks=[Walk], client_gains=[Walk])


def far():
    return Conditions(lag_ms=200, jitter_ms=30, loss_percent=5)


def spot(world, seat):
    return world.components[world.owned(seat, Spot)][Spot]


@pytest.mark.parametrize(("walks", "drifts", "counts", "paced"), list(product("sbc", "sb", "sb", (0, 1))))
def test_every_legal_combination_converges_under_loss(host, walks, drifts, counts, paced):
    game = toy(
        server_lacks=[Walk] * (walks == "c"),
        client_gains=[Walk] * (walks != "s"),
        client_lacks=[Drift] * (drifts == "s") + [Countdown] * (counts == "s"),
        paced=bool(paced),
    )
    match = host(game)
    ann, bob = match.join("Ann", link=far()), match.join("Bob", link=far())
    cloud = match.start().world.spawn(Cloud(0), Velocity(60, 0))
    walk(ann, *[3] * 50)
    match.settle(0)
    match.world.add(cloud, Velocity(0, 0))
    match.world.changed(cloud, Cloud)
    match.settle(1)
    match.until(lambda: (match.room.tick - match.world.round.starts_at) % 60 == 40)
    for person in (ann, bob):
        match.assert_in_sync(person)
        assert spot(person.scene, ann.seat) == Spot(150)
        assert person.sees(Cloud) == [match.world.components[cloud][Cloud]]
        assert person.sees(Timer) == [match.world.one(Timer)]


def test_by_default_only_the_server_acts_on_input(host):
    match = host(TOY)
    ann = match.join(link=Conditions(lag_ms=200))
    walk(ann, 5)
    match.run(0.15)
    assert ann.own(Spot) == Spot(0)


@pytest.mark.parametrize("lag_ms", [0, 200])
def test_a_system_in_step_is_at_the_servers_value_for_each_tick_and_sends_nothing(host, lag_ms):
    match = host(TOY)
    ann = match.join(link=Conditions(lag_ms=lag_ms, loss_percent=20))
    match.settle(2)
    born = match.room.tick
    match.world.spawn(Cloud(0), Velocity(60, 0))
    match.until(lambda: ann.sees(Cloud))
    for tick in range(120):
        assert ann.sees(Cloud)[0].x == pytest.approx(max(1, ann.scene.simulated - born))
        match.step()
        if tick == 60:
            spent = ann.traffic.by_component["Cloud"]
    assert ann.traffic.by_component["Cloud"] == spent


def test_a_prediction_shows_at_once_and_needs_no_correction(host):
    match = host(TOY)
    ann = match.join(link=far(), predict=True)
    match.settle(2)
    for total in range(2, 200, 2):
        walk(ann, 2)
        match.settle(0)
        assert ann.own(Spot) == Spot(total)
    match.settle(1)
    assert spot(match.world, 0) == Spot(total)
    assert ann.scene.systems[0].reconciliation.corrections == 0


def test_a_wrong_prediction_is_put_right_over_a_few_frames(host):
    match = host(TOY)
    ann = match.join(link=Conditions(lag_ms=200), predict=True)
    walker, shown = ann.scene.owned(0, Spot), []
    walk(ann, *[1] * 80)
    for tick in range(90):
        if tick == 30:
            spot(match.world, 0).x += 100
            match.world.changed(match.world.owned(0, Spot), Spot)
        match.step()
        shown.append(ann.scene.shown(walker, Spot).x)
    assert ann.own(Spot) == Spot(180)
    assert shown[-1] == pytest.approx(180, abs=0.1)
    assert all(-0.01 <= after - before < 65 for before, after in pairwise(shown))


def test_what_an_owner_writes_is_held_to_its_limits_and_relayed(host):
    match = host(OWNED)
    ann, bob = match.join("Ann"), match.join("Bob")
    walk(ann, *[100] * 20)
    match.settle(0)
    assert ann.own(Spot) == Spot(2000)
    assert 0 < spot(match.world, 0).x <= (24 + 20) * TOP_SPEED
    match.settle(2)
    assert spot(bob.scene, 0) == Spot(1000)


def test_an_owner_cannot_write_to_what_is_not_its_own(host):
    match = host(OWNED)
    ann, _ = match.join("Ann"), match.join("Bob")
    scene = ann.scene
    for seat, value in ((1, Spot(9)), (0, Note(9))):
        header = scene.schema.header(scene.net_ids[scene.owned(seat, Spot)], type(value))
        scene.uploads.write(
            Entry(scene.uploads, header, value, WIRES[type(value)].pack, tick=scene.simulated + 1)
        )
    walk(ann, 4)
    match.settle()
    assert (spot(match.world, 0), spot(match.world, 1), ann.sees(Note)) == (Spot(4), Spot(0), [])


@pytest.mark.parametrize("trouble", ["jitter", "a step in latency", "a fast clock", "a slow clock"])
def test_streamed_motion_stays_smooth_and_time_runs_forwards(host, trouble):
    match = host(toy(client_lacks=[Drift]))
    link = Conditions(lag_ms=40, jitter_ms=50 if trouble == "jitter" else 0, loss_percent=2)
    ann = match.join(link=link, wait=False)
    ann.clock_rate = {"a fast clock": 1.01, "a slow clock": 0.99}.get(trouble, 1)
    match.run(1)
    cloud = match.world.spawn(Cloud(0), Velocity(60, 0))
    match.run(3)
    entity, shown, times = ann.scene.entities[match.world.net_ids[cloud]], [], []
    for tick in range(1200):
        link.lag_ms += 100 * (tick == 300 and trouble == "a step in latency")
        match.step()
        shown.append(ann.scene.shown(entity, Cloud).x)
        times.append(ann.scene.now)
    steps = [after - before for before, after in pairwise(shown)]
    assert min(steps) >= 0
    assert sum(not 0.75 < step < 1.25 for step in steps) <= 24
    assert all(0.85 < after - before < 1.15 for before, after in pairwise(times))
    assert abs(times[-1] - match.room.tick) < 2.5


class Painter(System):
    side = Side.VIEW


class Reader(System):
    reads = (Conditions,)


class Needy(System):
    needs = (Painter,)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (toy(client_gains=[Painter]), "Painter belongs in the view's list"),
        (toy(client_gains=[Shoes]), "Shoes belongs in the server's list"),
        (toy(client_gains=[ReceiveInput]), "ReceiveInput belongs in the server's list"),
        (toy(client_gains=[Drift]), "Drift stands twice"),
        (toy(client_gains=[Reader]), "Reader reads Conditions"),
        (toy(client_gains=[Needy]), "Needy needs Painter, which is in neither list"),
        (toy(server_lacks=[Drift]), "Drift writes Cloud on entities that no player owns"),
        (toy(server_lacks=[Shoes]), "Drift reads Velocity, which no system in either list writes"),
        (toy(server_lacks=[Countdown], client_lacks=[Countdown]), "Countdown is in neither list"),
        (toy(server_lacks=[ReceiveInput]), "must begin with ReceiveInput"),
        (toy(client_lacks=[SendInput]), "hold SendInput"),
        (
            toy(client_lacks=[SendInput], client_gains=[Walk, SendInput]),
            "Walk reads input, so it must stand after",
        ),
    ],
)
def test_lists_that_cannot_work_are_refused_by_name(game, message):
    with pytest.raises(PlanError, match=message):
        Plan(game)


def test_the_shape_tells_all_lists_apart_but_for_prediction():
    games = [TOY, OWNED, toy(client_lacks=[Drift]), toy(client_lacks=[Countdown]), toy(paced=True)]
    assert len({Plan(game).shape for game in games}) == len(games)
    assert Plan(TOY).shape == Plan(TOY, predict=True).shape == Plan(toy(client_gains=[Walk])).shape
