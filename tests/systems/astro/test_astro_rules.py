import cmath
from random import Random

import pytest

from components.astro import Course, Field, Helm, Rock, Ship, Shot, Size, Split
from components.players import Score
from systems.astro.bot import Ace
from systems.astro.chart import SHIELD_TICKS
from systems.astro.flight import pose_of
from systems.astro.impacts import Crashes
from tests.peers import Lan, without


@pytest.fixture
def lan():
    with Lan() as lan:
        yield lan


@pytest.fixture
def safe_lan():
    with Lan(game=without(Crashes)) as lan:
        yield lan


def test_a_ship_drifts_on_after_its_thrust_ends_and_slows_down(safe_lan):
    ann = safe_lan.join("Ann")
    ann.hold(Helm(thrust=True), seconds=1)
    safe_lan.run(0.1)
    fast = ann.pose()
    safe_lan.run(1)
    assert fast.velocity.imag > ann.pose().velocity.imag > 100
    assert ann.pose().place != fast.place


def test_a_positive_turn_is_to_the_left(safe_lan):
    ann = safe_lan.join("Ann")
    ann.hold(Helm(turn=1), seconds=0.4)
    assert cmath.rect(1, ann.pose().heading) == pytest.approx(-1, abs=0.1)


def test_a_held_trigger_fires_at_a_steady_rate_and_shots_run_out(safe_lan):
    ann = safe_lan.join("Ann")
    ann.hold(Helm(fire=True), seconds=0.6)
    assert len(ann.sees(Shot)) == 3
    safe_lan.run(1)
    assert ann.sees(Shot) == []


def test_rocks_are_worth_20_50_and_100_and_split_in_two_until_they_are_small(safe_lan):
    ann = safe_lan.join("Ann")
    safe_lan.run(2.6)
    for number, points, left in ((1, 20, [2, 3]), (2, 70, [3, 4, 5]), (4, 170, [3, 5])):
        ann.shoot_at(ann.rock(number))
        assert ann.own(Score).points == points
        assert sorted(rock.number for rock in ann.sees(Rock) if rock.number < 8) == left
        assert ann.sees(Shot) == []
    assert [ann.rock(number).size for number in (3, 5)] == [Size.MEDIUM, Size.SMALL]


def test_rocks_of_a_field_that_is_not_yet_due_cannot_be_shot(safe_lan):
    ann = safe_lan.join("Ann")
    safe_lan.run(0.1)
    ann.shoot_at(ann.rock(1))
    assert ann.sees(Split) == []


def test_each_field_has_more_and_faster_rocks(safe_lan):
    ann = safe_lan.join("Ann")
    fields = []
    for _ in range(12):
        safe_lan.run(0.1)
        rocks = ann.sees(Rock)
        fields.append((len(rocks), sum(abs(complex(rock.vx, rock.vy)) for rock in rocks) / len(rocks)))
        ann.clear_field()
    assert [count for count, _ in fields] == [*range(6, 17), 16]
    assert fields[-1][1] > 1.2 * fields[0][1]


def test_old_splits_are_forgotten_but_their_points_are_kept(safe_lan):
    ann = safe_lan.join("Ann")
    ann.clear_field()
    safe_lan.run(3)
    assert ann.sees(Field)[0].level == 2
    assert ann.sees(Split) == []
    assert ann.own(Score).points == 6 * (20 + 2 * 50 + 4 * 100)


def test_running_into_a_rock_breaks_both_and_the_ship_returns_with_a_shield(lan):
    ann = lan.join("Ann")
    lan.run(3.05)
    ann.move_to(ann.place_of(ann.rock(1)))
    lan.run(0.1)
    assert not ann.chart.is_flying(ann.own(Ship), ann.world.tick.number)
    assert (ann.own(Ship).life, len(ann.sees(Split)), ann.own(Score).points) == (1, 1, 0)
    lan.run(2)
    assert ann.chart.is_flying(ann.own(Ship), ann.world.tick.number)
    while ann.world.tick.number < ann.own(Ship).born + SHIELD_TICKS - 2:
        ann.move_to(ann.place_of(ann.rock(2)))
        lan.step()
    assert ann.own(Ship).life == 1
    lan.run(0.1)
    assert ann.own(Ship).life == 2


def test_shooting_a_ship_is_worth_500_unless_it_is_shielded(safe_lan):
    ann, bob = safe_lan.join("Ann", "Bob")
    ann.shoot_at(bob)
    assert bob.own(Ship).life == 0
    safe_lan.run(3)
    ann.clear_field()
    safe_lan.run(0.1)
    before = ann.own(Score).points
    ann.shoot_at(bob)
    assert (bob.own(Ship).life, ann.own(Score).points - before) == (1, 500)
    assert safe_lan.agrees()


def test_ships_that_collide_are_both_wrecked_and_neither_scores(lan):
    ann, bob = lan.join("Ann", "Bob")
    lan.run(3)
    lives = [each.own(Ship).life for each in (ann, bob)]
    ann.move_to(bob.pose().place + 25)
    lan.run(0.2)
    assert [each.own(Ship).life - 1 for each in (ann, bob)] == lives == [0, 0]
    assert ann.scores() == {"Ann": 0, "Bob": 0}


def test_a_wrecked_ship_neither_steers_nor_fires(lan):
    ann = lan.join("Ann")
    lan.run(3.05)
    ann.move_to(ann.place_of(ann.rock(1)))
    lan.run(0.1)
    ann.hold(Helm(1, True, True), seconds=0.5)
    assert ann.sees(Shot) == []
    assert pose_of(ann.own(Course), ann.own(Ship).born + 30).velocity == 0


def test_a_skilled_bot_outscores_a_poor_one():
    points = []
    for skill in (0.0, 1.0):
        with Lan(seed=1, frame_seconds=0.05) as lan:
            bot = lan.join("Bot")
            bot.pilot = Ace(skill, Random(1))
            lan.run(40)
            points.append(bot.own(Score).points)
    assert 0 < 1.5 * points[0] < points[1]
