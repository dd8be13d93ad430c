from collections import Counter
from dataclasses import astuple, replace
from random import Random

import esper
import pytest

from benchmarks.bare_round import play_bare
from components.fruit import Challenge, Dealt, Feats, Fruit, FruitKind, Lives, Toss
from components.players import Tally
from components.round import Phase
from game.catalog.fruit import ARCADE, CLASSIC, COOP, DAILY, NINJAS
from systems.fruit import daily
from systems.fruit.aim import Aim
from systems.fruit.settings import Wave
from tests.systems.fruit.dojo import Dojo, quiet


def drop(match, person):
    match.world.add(match.throw(seconds=0.1), Dealt(person.seat))
    match.run(0.4)


def test_the_third_miss_ends_a_round_alone(host):
    match = host(replace(CLASSIC, countdown_seconds=0.1), players=1)
    ann = match.join()
    match.reach(Phase.OVER, 20)
    match.settle()
    assert (ann.own(Lives), ann.own(Feats).missed, ann.own(Feats).wave) == (Lives(0, of=3), 3, 1)


def test_a_miss_is_its_players_alone_and_the_last_one_standing_wins_whatever_the_points(dojo):
    match = dojo(CLASSIC)
    match.cut(match.ann)
    drop(match, match.ann)
    assert (match.ann.own(Lives).left, match.bob.own(Lives).left) == (2, 3)
    drop(match, match.ann)
    drop(match, match.ann)
    assert [(line["name"], line["score"]) for line in match.results[0]["players"]] == [
        ("Bob", 0),
        ("Ann", 10),
    ]
    assert (match.bob.own(Tally).wins, match.ann.own(Tally).wins) == (1, 0)


def test_a_bomb_puts_a_player_out_for_good_while_the_others_play_on(host):
    match = host(quiet(CLASSIC, growth=0), players=3)
    ann, bob, _ = (match.join(name) for name in ("Ann", "Bob", "Cat"))
    match = Dojo.around(match.start())
    match.cut(ann, Fruit.BOMB, owed=False)
    match.run(2)
    match.cut(ann, owed=False)
    assert (ann.own(Lives).left, ann.score, ann.scene.round.phase) == (0, 0, Phase.PLAYING)
    bob.leave()
    match.reach(Phase.OVER, 2)
    assert [line["name"] for line in match.results[0]["players"]] == ["Cat", "Bob", "Ann"]


def test_nobody_has_to_watch_bots_play_it_out(host):
    match = host(quiet(CLASSIC, growth=0), players=3, bots=2)
    ann = match.join()
    match = Dojo.around(match.start())
    for _ in range(3):
        match.world.add(match.throw(-200, seconds=0.1), Dealt(ann.seat))
    match.reach(Phase.OVER, 2)
    assert match.results[0]["players"][-1]["name"] == "Ann"


def test_rows_are_dealt_evenly(dojo):
    match = dojo(CLASSIC, waves=(Wave(20, (Fruit.PEAR,), 1, longest_row=3),), wave_seconds=3, lives=255)
    counts = Counter(dealt.seat for dealt in match.collect(match.ann, Dealt, 5))
    assert min(counts.values()) > 10
    assert abs(counts[0] - counts[1]) <= 3


def throws_of(monkeypatch, day, seed, skill):
    thrown = set()

    class Witness(Aim):
        def inputs(self, scene, tick):
            for _, (fruit, toss) in esper.get_components(FruitKind, Toss):
                thrown.add((fruit.kind, astuple(toss)))
            return super().inputs(scene, tick)

    monkeypatch.setattr(daily, "today", lambda: day)
    play_bare(replace(DAILY, seconds=25), seed, [Witness(skill, Random(seed))])
    return thrown


def test_a_days_throws_depend_on_the_date_alone(monkeypatch):
    first = throws_of(monkeypatch, 740_000, 1, 1)
    assert len(first) > 20
    assert Fruit.BOMB in {kind for kind, *_ in first}
    assert first == throws_of(monkeypatch, 740_000, 2, 0)
    assert not first & (throws_of(monkeypatch, 740_000 + len(daily.SPECIALS), 1, 0))


def test_a_room_that_has_waited_overnight_plays_the_new_days_challenge(host, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: 740_000)
    match = host(DAILY, players=2)
    ann = match.join("Ann")
    monkeypatch.setattr(daily, "today", lambda: 740_001)
    match.join("Bob")
    match.start()
    assert ann.sees(Challenge) == [Challenge(740_001)]


@pytest.mark.parametrize("game", [NINJAS, ARCADE, CLASSIC, COOP, DAILY], ids=lambda game: game.mode)
def test_the_results_add_up_to_the_score(game):
    lines, _ = play_bare(replace(game, seconds=30), 1, [Aim(skill, Random(1)) for skill in (0.9, 0.4, 0)])
    sums = [sum(value for name, value in line.items() if name.endswith("_points")) for line in lines]
    assert max(sums) > 0
    assert [line["score"] for line in lines] == ([sum(sums)] * 3 if game is COOP else sums)
