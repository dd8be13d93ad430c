from dataclasses import replace
from random import Random

import pytest

from benchmarks.bare_round import play_bare
from components.fruit import Fruit, FruitKind, Hit, Lives, Toss
from components.players import Score, Tally
from components.round import Phase
from game.catalog.fruit import COOP, ZEN
from game.screens.options import SKILLS
from systems.fruit.aim import Aim
from systems.fruit.settings import Wave
from tests.systems.fruit.dojo import Dojo, far, slash, swipe, wait


def test_zen_has_no_penalties(dojo):
    match = dojo(ZEN)
    match.cut(match.ann)
    match.throw(seconds=0.1)
    swipe(match.ann, (0, 50), (1280, 50), ticks=1)
    match.settle()
    assert (match.ann.score, match.ann.sees(FruitKind)) == (10, [])


def test_zen_is_ninety_seconds_of_nothing_but_fruit(host):
    match = host(ZEN, players=1, audit=False)
    ann = match.join()
    kinds = {fruit.kind for fruit in Dojo.collect(match, ann, FruitKind, 94)}
    assert ann.scene.round.ends_at - ann.scene.round.starts_at == 90 * 60
    assert kinds == {kind for kind in Fruit if kind <= Fruit.PINEAPPLE}


def test_the_team_has_one_score_which_a_latecomer_shares(dojo):
    match = dojo(COOP)
    match.cut(match.ann)
    match.cut(match.bob)
    cat = match.join("Cat")
    match.settle()
    assert cat.sees(Score) == [Score(20)] * 3


def test_a_miss_or_a_bomb_costs_a_life_and_the_last_ends_the_round(dojo):
    match = dojo(COOP, lives=3, grace_seconds=0.2)
    match.cut(match.ann)
    match.throw(seconds=0.1)
    match.settle()
    assert match.bob.sees(Lives) == [Lives(2, of=3)]
    match.cut(match.ann, Fruit.BOMB, owed=False)
    assert (match.bob.sees(Lives), match.bob.scene.round.phase) == ([Lives(1, of=3)], Phase.PLAYING)
    match.throw(seconds=0.3)
    match.settle(0.8)
    assert (match.bob.sees(Lives), match.bob.scene.round.phase) == ([Lives(0, of=3)], Phase.OVER)
    assert [(player["score"], player["wave"]) for player in match.results[0]["players"]] == [(10, 1)] * 2
    assert match.bob.sees(Tally) == [Tally(wins=0, points=10)] * 2


def test_a_row_that_falls_costs_one_life_and_the_next_wave_gives_it_back(dojo):
    match = dojo(COOP, wave_seconds=2, growth=0)
    for seconds in (0.1, 0.3, 0.6):
        match.throw(seconds=seconds)
    match.run(1)
    assert match.bob.sees(Lives) == [Lives(4, of=5)]
    match.run(3.5)
    assert match.bob.sees(Lives) == [Lives(5, of=5)]


def test_five_normal_bots_last_two_minutes():
    team = [Aim(SKILLS["normal"], Random(seat)) for seat in range(5)]
    assert play_bare(replace(COOP, seconds=120), 1, team)[1] == 120


def test_a_bomb_that_is_left_alone_costs_nothing(host):
    game = replace(COOP, settings=replace(COOP.settings, waves=(Wave(0, (Fruit.PEAR,), 1),), growth=0))
    match = host(game, players=1)
    ann = match.join()
    kinds = {fruit.kind for fruit in Dojo.collect(match, ann, FruitKind, 22)}
    assert kinds == {Fruit.BOMB}, "and one player alone is thrown no giant"
    assert ann.sees(Lives) == [Lives(5, of=5)]


def test_two_players_are_thrown_a_giant_and_lose_a_life_if_it_gets_away(host):
    game = replace(COOP, settings=replace(COOP.settings, waves=(Wave(0, (Fruit.PEAR,), 1),), growth=0))
    match = Dojo(host(game))
    match.until(lambda: FruitKind(Fruit.GIANT) in match.ann.sees(FruitKind), 17)
    match.until(lambda: match.ann.sees(Lives) == [Lives(4, of=5)], 6)


def test_waves_go_on_growing_after_the_last_one_that_is_listed(dojo):
    match = dojo(COOP, waves=(Wave(2, (Fruit.PEAR,), 1),), wave_seconds=1, growth=2, share_a_player=0.5)
    start = match.world.round.starts_at
    waves = [(toss.at - start) // 60 for toss in match.collect(match.ann, Toss, 4)]
    assert [waves.count(wave) for wave in (1, 2, 3)] == [6, 9, 12]


@pytest.mark.parametrize(
    ("second", "ticks_apart", "score"), [("bob", 0, 100), ("bob", 30, 100), ("bob", 45, 0), ("ann", 10, 0)]
)
def test_a_giant_needs_two_different_players_within_a_moment(dojo, second, ticks_apart, score):
    match = dojo(COOP, bob=far(300))
    match.throw(kind=Fruit.GIANT, points=100)
    slash(match.ann)
    wait(getattr(match, second), ticks_apart)
    slash(getattr(match, second))
    hits = match.collect(match.bob, Hit, 1.6)
    assert (match.ann.score, len(hits)) == (score, 1 if score else 2)
