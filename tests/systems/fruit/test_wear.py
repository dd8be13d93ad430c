"""A blade dulls in the air, so aiming matters."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import blind
from benchmarks.blind_paths import Path, family
from components.fruit import Dull, Edge, Pointer
from components.round import Phase
from game.catalog.fruit import NINJAS, ZEN
from systems.fruit import wear
from systems.fruit.slice_detection import SliceDetection
from tests.systems.fruit.dojo import ROW_Y, far, glide, slash, swipe, wait
from tests.systems.fruit.edits import CLIENT, edited

LEFT, RIGHT = (140, ROW_Y), (1140, ROW_Y)


def scribble(person, times=3):
    for _ in range(times):
        glide(person, (140, 100), (1140, 100), 10)
        glide(person, (1140, 100), (140, 100), 10)


@pytest.mark.parametrize("places", [{}, {SliceDetection: CLIENT}], ids=["server", "owner"])
@pytest.mark.parametrize("link", [None, far()], ids=["near", "far"])
def test_a_dull_blade_cuts_nothing_costs_no_points_and_is_keen_after_a_short_rest(dojo, places, link):
    match = dojo(edited(NINJAS, places), ann=link, seconds=7)
    match.give(match.ann, 100)
    match.throw()
    scribble(match.ann)
    slash(match.ann)
    match.settle(0.25)
    assert (len(match.bob.sees(Dull)), match.ann.score) == (1, 100)
    match.run(0.7)
    assert match.bob.sees(Dull) == []
    slash(match.ann)
    match.reach(Phase.OVER)
    assert [match.results[0]["players"][0][field] for field in ("score", "dulled")] == [110, 1]


def test_two_fast_swipes_a_second_that_each_cut_a_fruit_cost_nothing(dojo):
    match = dojo()
    match.ann.press(Pointer(*LEFT, lands=True))
    for turn in range(12):
        match.throw()
        glide(match.ann, *(LEFT, RIGHT)[:: -1 if turn % 2 else 1], 8)
        wait(match.ann, 22)
        match.settle(0)
    match.settle()
    assert match.ann.score == 120


def test_a_swipe_that_misses_leaves_enough_edge_to_come_straight_back(dojo):
    match = dojo()
    match.throw(300, 550)
    swipe(match.ann, LEFT, RIGHT, ticks=8)
    glide(match.ann, RIGHT, (140, 580), 8)
    match.settle()
    assert match.ann.score == 10


def test_the_edge_gives_out_within_one_long_step(dojo):
    match = dojo()
    match.throw(100)
    match.throw(1230)
    match.run(1)
    swipe(match.ann, (1280, 0), (0, 0), ticks=10)
    glide(match.ann, (0, 0), (0, 700), 7)
    glide(match.ann, (0, 700), (0, ROW_Y), 14)
    match.ann.press(Pointer(1280, ROW_Y))
    match.settle()
    assert match.ann.score == 10


def test_wear_sends_nothing_until_the_blade_is_dull(dojo):
    match = dojo()
    match.run(1)
    match.bob.traffic.by_component.clear()
    swipe(match.ann, LEFT, RIGHT, ticks=8)
    match.settle()
    assert set(match.bob.traffic.by_component) <= {"Position", "Landings", "Presence", "Round"}


@given(st.lists(st.floats(0, 1500), max_size=200))
def test_whatever_its_path_a_blade_is_keen_only_as_far_as_time_has_paid_for(steps):
    edge, keen_px = Edge(), 0.0
    for tick, step_px in enumerate(steps):
        wear.rest(edge, tick)
        wear.swing(edge, step_px)
        keen_px += step_px * (not edge.dull)
    assert keen_px <= wear.EDGE_PX + len(steps) * wear.RESTED_PX_A_TICK


WIPES = [
    Path("line", speed, 640 + 450j, 560, 1120, thrift)
    for speed, thrift in ((1900, 0), (7000, 0), (7000, 0.8))
]


@pytest.mark.parametrize("game", [NINJAS, ZEN], ids=lambda game: game.mode)
def test_blind_paths_lose_to_the_normal_bot(game):
    game = replace(game, seconds=30)
    for seed, path in enumerate([*WIPES, *family(3, 7)]):
        assert blind.lost(game, blind.bare(game, path, seed)), path
