import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from components.fruit import Cause, FruitKind, Kudos, Landings, Pointer, Points, Sliced
from components.space import Position
from systems.fruit.slice_detection import entry
from tests.systems.fruit.dojo import ROW_Y, far, glide, slash, swipe, wait


def test_a_slice_is_ten_points_and_everyone_sees_who_cut_and_how(dojo):
    match = dojo()
    match.throw()
    swipe(match.bob, (640, 300), (640, 500), ticks=5)
    (sliced,) = match.collect(match.ann, Sliced)
    assert (sliced.seat, sliced.angle) == (match.bob.seat, pytest.approx(math.pi / 2))
    assert (match.ann.score, match.bob.score) == (0, 10)
    assert match.ann.sees(FruitKind) == []


def test_a_swipe_across_the_field_in_one_sample_cuts_what_it_crossed(dojo):
    match = dojo()
    match.row(2)
    swipe(match.ann, (0, ROW_Y), (1280, ROW_Y), ticks=1)
    match.settle()
    assert match.ann.score == 20


def test_a_curve_between_two_ticks_cuts_along_the_curve_and_not_its_chord(dojo):
    match = dojo()
    on_curve, on_chord = match.throw(640, 600), match.throw(640, 200)
    match.ann.press(Pointer(300, 200, lands=True))
    match.ann.press(Pointer(500, 600), Pointer(780, 600), Pointer(980, 200))
    match.settle(1)
    assert on_curve not in match.world.components
    assert on_chord in match.world.components


def test_a_still_sword_never_cuts(dojo):
    match = dojo()
    match.throw(400, speed=(400, 0))
    for _ in range(70):
        match.ann.press(Pointer(640, ROW_Y))
    assert match.collect(match.ann, Sliced, 1.3) == []


def test_nothing_is_cut_across_the_gap_when_the_pointer_comes_back_elsewhere(dojo):
    match = dojo()
    match.throw()
    match.ann.press(Pointer(100, ROW_Y))
    match.ann.press(Pointer(1100, ROW_Y, lands=True))
    assert match.collect(match.ann, Sliced) == []
    assert [landings.count for landings in match.bob.sees(Landings)] == [1, 0]


def test_by_default_the_sword_waits_for_the_server_and_stays_on_the_field(dojo):
    match = dojo(ann=far())
    start = match.ann.own(Position).x
    match.ann.press(Pointer(2000, -300))
    match.run(0.15)
    assert match.ann.own(Position).x == start
    match.settle()
    assert match.ann.own(Position) == Position(1280, 0)


def test_two_swords_and_one_sword_twice_in_a_tick_score_a_fruit_once(dojo):
    match = dojo()
    match.throw()
    for person in (match.ann, match.bob):
        person.press(Pointer(540, ROW_Y, lands=True))
        person.press(Pointer(740, ROW_Y), Pointer(540, ROW_Y), Pointer(740, ROW_Y))
    match.settle()
    assert sorted([match.ann.score, match.bob.score]) == [0, 10]


def test_the_third_and_each_later_fruit_of_a_stroke_earn_kudos_that_only_the_cutter_sees(dojo):
    match = dojo()
    match.row(4)
    swipe(match.ann)
    match.run(0.4)
    assert [kudos.in_stroke for kudos in match.ann.sees(Kudos)] == [3, 4]
    assert match.bob.sees(Kudos) == []
    assert match.ann.score == 4 * 10 + 2 * 50


def test_a_pause_ends_a_stroke(dojo):
    match = dojo()
    match.row(3)
    swipe(match.ann, end=(425, ROW_Y), ticks=8)
    wait(match.ann, 12)
    glide(match.ann, (425, ROW_Y), (600, ROW_Y), 4)
    match.settle()
    assert match.ann.score == 30


def test_a_backswing_is_a_new_stroke(dojo):
    match = dojo()
    match.row(2)
    match.throw(200, 250)
    swipe(match.ann, end=(450, ROW_Y), ticks=8)
    glide(match.ann, (450, ROW_Y), (150, 220), 8)
    match.settle()
    assert match.ann.score == 30


@pytest.mark.parametrize("trouble", [{"loss_percent": 100}, {"lag_ms": 400}], ids=["lost", "late"])
def test_datagrams_that_are_lost_or_late_neither_end_a_stroke_nor_dull_the_blade(dojo, trouble):
    match = dojo()
    match.row(5)
    swipe(match.ann)
    match.step(7)
    for name, value in trouble.items():
        setattr(match.ann.link_conditions, name, value)
        match.step(12)
        setattr(match.ann.link_conditions, name, 0)
    match.settle()
    assert match.ann.score == 5 * 10 + 3 * 50


def test_a_miss_costs_everyone_25_but_no_score_goes_below_0(dojo):
    match = dojo()
    match.give(match.ann, 100)
    match.give(match.bob, 10)
    match.throw(seconds=0.2)
    assert [points.cause for points in match.collect(match.bob, Points)] == [Cause.MISS]
    assert (match.ann.score, match.bob.score) == (75, 0)
    assert match.ann.sees(FruitKind) == []


def test_a_fruit_whose_cutter_leaves_before_it_is_settled_goes_and_costs_nothing(dojo):
    match = dojo(bob=far(400))
    match.give(match.bob, 100)
    fruit = match.throw(seconds=1)
    slash(match.ann)
    match.until(lambda: Sliced in match.world.components[fruit])
    match.ann.leave()
    match.run(2)
    assert match.bob.sees(FruitKind) == []
    assert match.bob.score == 100


lengths = st.integers(-300, 300)


@given(lengths, lengths, lengths, lengths)
def test_a_step_enters_a_circle_where_walking_along_it_does(x, y, dx, dy):
    distances = [math.hypot(x + dx * step / 1000, y + dy * step / 1000) for step in range(1001)]
    assume(abs(min(distances) - 100) > 0.5)
    walked = next((step / 1000 for step, distance in enumerate(distances) if distance <= 100), None)
    assert entry(x, y, dx, dy, 100) == pytest.approx(walked, abs=0.002)
