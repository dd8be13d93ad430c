"""Power-ups and crews."""

import math
from random import Random

import pytest

from components.players import Score
from components.race import (
    Aim,
    Bang,
    Car,
    Controls,
    Crate,
    Item,
    Kit,
    Mine,
    Missile,
    Motion,
    Noise,
    Pose,
    Turret,
)
from components.round import Phase
from net.conditioner import Conditions
from net.messages import Verb


@pytest.fixture
def duel(meeting):
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    race.start().run(0.1)
    return race, ann, bob


def give(race, client, item):
    race.car(client)[Kit].item = item
    race.marked(client, Kit)


def use(race, client, item):
    give(race, client, item)
    client.pilot.controls = Controls(fire=True)
    race.run(0.15)
    client.pilot.controls = Controls()
    assert race.car(client)[Kit].item is Item.NONE


def test_a_crate_gives_an_item_after_its_roulette_and_comes_back(duel):
    race, ann, bob = duel
    crate = ann.sees(Crate)[0]
    race.put(ann, crate.node - 1, crate.across, speed=15)
    race.run(0.4)
    assert len(bob.sees(Crate)) == 3 and ann.own(Kit).item and ann.own(Kit).roulette_ticks
    race.run(2)
    assert len(bob.sees(Crate)) == 4 and ann.own(Kit).item and not ann.own(Kit).roulette_ticks


def test_a_missile_follows_the_road_round_a_bend_to_the_car_ahead(duel):
    race, ann, bob = duel
    race.put(ann, 5)
    race.put(bob, 45, across=5)
    use(race, ann, Item.MISSILE)
    assert bob.sees(Missile) == [Missile(ann.seat, bob.seat)]
    race.until(lambda: race.car(bob)[Motion].daze_ticks, 3)
    heading = race.car(bob)[Pose].heading
    race.run(1.2)
    assert bob.sees(Missile) == [] and not race.car(bob)[Motion].daze_ticks
    assert math.remainder(race.car(bob)[Pose].heading - heading, math.tau) == pytest.approx(0, abs=0.15)


def test_a_shield_stops_one_missile(duel):
    race, ann, bob = duel
    race.put(ann, 5)
    race.put(bob, 15)
    use(race, bob, Item.SHIELD)
    use(race, ann, Item.MISSILE)
    race.until(lambda: Noise.BLOCKED in [bang.noise for bang in ann.sees(Bang)], 2)
    assert not race.car(bob)[Motion].daze_ticks and not race.car(bob)[Kit].shield_ticks


def test_a_mine_lies_behind_its_car_until_another_drives_over_it(duel):
    race, ann, bob = duel
    race.put(ann, 3)
    use(race, ann, Item.MINE)
    race.run(0.5)
    assert len(bob.sees(Mine)) == 1 and not race.car(ann)[Motion].daze_ticks
    race.put(ann, 30)
    race.put(bob, 0.5, speed=20)
    race.run(0.5)
    assert race.car(bob)[Motion].daze_ticks and race.speed(bob) < 10 and bob.sees(Mine) == []


@pytest.fixture(params=[0, 300], ids=["near", "far"])
def followed(meeting, request):
    """Ann, and Bob at the end of a link. The last says whether he is far."""
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob", link=Conditions(lag_ms=request.param))
    race.start().run(1)
    return race, ann, bob, request.param > 0


def test_a_crate_that_still_stood_on_a_far_drivers_screen_gives_them_an_item(followed):
    race, ann, bob, far = followed
    crate = ann.sees(Crate)[0]
    race.put(ann, crate.node, crate.across, speed=40)
    race.step(9)
    race.put(bob, crate.node, crate.across)
    race.step(2)
    assert race.car(ann)[Kit].item and bool(race.car(bob)[Kit].item) == far


def test_a_mine_spares_a_far_driver_until_it_is_on_their_screen(followed):
    race, ann, bob, far = followed
    race.put(ann, 10)
    give(race, ann, Item.MINE)
    ann.pilot.controls = Controls(fire=True)
    race.until(lambda: race.world.every(Mine), 1)
    race.step(8)
    race.put(ann, 20)
    race.put(bob, 10 - 4.5 / race.world.map.step_m)
    race.step(2)
    assert bool(race.car(bob)[Motion].daze_ticks) != far
    race.until(lambda: race.car(bob)[Motion].daze_ticks, 1)


def test_a_bot_fires_its_missile_at_the_car_ahead(meeting):
    race = meeting(players=2)
    ann, bot = race.driver(), race.bot()
    race.start()
    race.put(ann, 14)
    give(race, bot, Item.MISSILE)
    race.until(lambda: race.car(ann)[Motion].daze_ticks, 2)
    assert race.car(bot)[Kit].item is Item.NONE


def test_a_time_trial_has_no_crates(meeting):
    race = meeting("trial", players=1)
    ann = race.driver()
    race.start()
    assert ann.sees(Car) and ann.sees(Crate) == []


@pytest.fixture
def crew(meeting):
    race = meeting("crews", players=3, seconds=4)
    ann, gus, bob = (race.driver(name) for name in ("Ann", "Gus", "Bob"))
    race.start().run(0.1)
    return race, ann, gus, bob


def test_a_gunner_turns_the_turret_and_hits_a_car_behind_but_cannot_drive(crew):
    race, ann, gus, bob = crew
    assert bob.sees(Turret) == [Turret(gus.seat, ann.seat)]
    race.put(ann, 4)
    race.put(bob, -2)
    gus.pilot.controls = Controls(steer=1, throttle=1)
    race.until(lambda: gus.own(Aim).angle > 3, 2)
    gus.pilot.controls = Controls(fire=True)
    race.until(
        lambda: [bang for bang in bob.sees(Bang) if (bang.noise, bang.car) == (Noise.ZAP, bob.seat)], 1
    )
    assert race.speed(ann) == 0 and bob.sees(Aim)[0].angle == pytest.approx(gus.own(Aim).angle, abs=0.01)


def test_a_gunner_fires_the_cars_missile(crew):
    race, ann, gus, bob = crew
    give(race, ann, Item.MISSILE)
    race.put(bob, 30)
    gus.pilot.controls = Controls(fire=True)
    race.run(0.2)
    assert bob.sees(Missile) == [Missile(ann.seat, bob.seat, bolt=False)]


def test_a_crew_shares_its_place(crew):
    race, ann, gus, bob = crew
    race.put(ann, 10)
    race.reach(Phase.OVER)
    assert [race.world.of(player.seat, Score).points for player in (ann, gus, bob)] == [10, 10, 8]


def test_a_gunner_whose_driver_leaves_takes_the_wheel(crew):
    race, ann, gus, bob = crew
    race.put(ann, 10)
    ann.leave()
    race.clients.remove(ann)
    gus.pilot.controls = Controls(throttle=1)
    race.run(1)
    assert race.speed(gus) > 5 and race.car(gus)[Motion].node >= 10
    assert len(bob.sees(Car)) == 2 and bob.sees(Turret) == []


def test_in_any_race_a_player_can_choose_to_ride_and_rides_with_a_person_before_a_bot(meeting):
    race = meeting()
    ann, _, gus = race.driver("Ann", lobby=True), race.bot(), race.driver("Gus")
    gus.request(Verb.CHOOSE, text="Gunner")
    gus.request(Verb.READY, 1)
    race.run(0.3)
    ann.request(Verb.START)
    race.start()
    assert ann.sees(Turret) == [Turret(gus.seat, ann.seat)] and len(ann.sees(Car)) == 2


def test_sixteen_players_make_eight_crews_though_most_come_in_the_countdown(meeting):
    race = meeting("crews", players=5)
    players = [race.driver(f"P{number}") for number in range(5)]
    race.reach(Phase.COUNTDOWN)
    players += [race.driver(f"P{number}", wait=False) for number in range(5, 16)]
    race.start().run(0.2)
    assert len(players[0].sees(Car)) == len({turret.driver for turret in players[0].sees(Turret)}) == 8


@pytest.mark.parametrize("seed", range(3))
def test_crews_that_flail_come_and_go_leave_every_turret_on_a_car_and_every_car_on_the_track(meeting, seed):
    race, chance = meeting("crews", players=4, laps=9, seed=seed), Random(seed)
    race.driver("Stays")
    bots = [race.bot(style=style) for style in ("aim", "scribble", "scribble", "aim")]
    race.start()
    for _ in range(12):
        world = race.world
        cars = [parts[Car] for parts in world.components.values() if Car in parts]
        turrets = [parts[Turret] for parts in world.components.values() if Turret in parts]
        assert sorted(part.seat for part in cars + turrets) == sorted(world.players)
        assert len({turret.driver for turret in turrets} & {car.seat for car in cars}) == len(turrets)
        for car in cars:
            pose, motion = race.car(car)[Pose], race.car(car)[Motion]
            assert abs(world.map.locate(pose.x, pose.y, motion.node)[2]) < world.map.wall_m + 1
            give(race, car, chance.choice(list(Item)))
        race.run(0.4)
        leaver = bots.pop(chance.randrange(len(bots)))
        leaver.leave()
        race.clients.remove(leaver)
        bots.append(race.bot(style=chance.choice(("aim", "scribble"))))
