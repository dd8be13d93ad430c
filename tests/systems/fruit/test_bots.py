import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.fruit import Cause, Fruit, Points, Sliced
from components.round import Phase
from game.catalog.fruit import ARCADE, COOP, NINJAS
from game.screens.options import SKILLS
from systems.engine.tick import Tick
from systems.fruit.bots import Sweep
from systems.fruit.hand import Waypoint, stroke
from tests.systems.fruit.dojo import Dojo, quiet


def scores(host, game, *bots):
    match = host(replace(game, countdown_seconds=0.5), players=len(bots), seconds=20, audit=False)
    for number, (style, skill) in enumerate(bots):
        match.bot(str(number), style=style, skill=skill)
    match.reach(Phase.OVER)
    return [line["score"] for line in sorted(match.results[0]["players"], key=lambda line: line["name"])]


def alone(host, game, skill):
    match = Dojo(host(quiet(game), players=2))
    return match, match.bot(skill=skill)


@pytest.mark.parametrize("game", [NINJAS, ARCADE], ids=lambda game: game.mode)
@pytest.mark.parametrize("tempo", [0, 0.75])
def test_aiming_beats_flailing(host, game, tempo):
    aim, scribble = scores(host, game, ("aim", 0.75), ("scribble", tempo))
    assert aim > scribble


@pytest.mark.parametrize(("weaker", "stronger"), list(itertools.pairwise(SKILLS)))
def test_each_difficulty_beats_the_one_below(host, weaker, stronger):
    low, high = scores(host, NINJAS, ("aim", SKILLS[weaker]), ("aim", SKILLS[stronger]))
    assert low < high


@pytest.mark.parametrize(("skill", "seconds"), [(SKILLS["easy"], 0.6), (1, 1 / 3)])
def test_a_bot_needs_time_to_react(host, skill, seconds):
    match, bot = alone(host, NINJAS, skill)
    match.throw()
    assert match.collect(bot, Sliced, seconds) == []
    match.until(lambda: bot.score == 10, 10)


def test_a_hard_bot_takes_a_row_in_one_stroke(host):
    match, bot = alone(host, NINJAS, 1)
    match.row(4)
    points = match.collect(bot, Points, 2)
    assert {each.cause for each in points} == {Cause.SLICE}
    assert max(each.in_stroke for each in points) >= 3


def test_a_hard_bot_leaves_a_fruit_that_a_bomb_guards(host):
    match, bot = alone(host, ARCADE, 1)
    match.throw(650, kind=Fruit.BOMB)
    match.throw()
    assert match.collect(bot, Sliced, 3) == []


def test_two_bots_fell_a_giant(host):
    match, bot = alone(host, COOP, SKILLS["normal"])
    match.bot("Mate", skill=SKILLS["normal"])
    match.throw(kind=Fruit.GIANT, points=100)
    match.until(lambda: bot.score == 100, 4)


def test_sweep_follows_the_curve_of_workload_w1():
    class First:
        def randrange(self, stop):
            return 3

    (pointer,) = Sweep(0.5, First()).inputs(None, Tick(120))
    assert (pointer.x, pointer.y) == pytest.approx((640 + 600 * math.sin(10.8), 360 + 320 * math.sin(10.1)))


@given(st.lists(st.tuples(st.integers(300, 900), st.integers(250, 450)), min_size=2, max_size=6))
def test_a_stroke_passes_through_its_waypoints_on_time_and_starts_gently(points):
    places = stroke([Waypoint(20 * index, *point) for index, point in enumerate(points)])
    assert places[19::20] == points[1:]
    assert math.dist(points[0], places[0]) < 6
