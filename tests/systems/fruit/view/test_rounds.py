from dataclasses import replace

import pytest

from components.fruit import Fruit
from components.round import Phase
from game import catalog
from game.progress import ProgressFile
from systems.fruit.flight import Flight
from systems.fruit.view.blades import BladeNames
from systems.fruit.view.honours import Best, Honours
from systems.fruit.view.lives import Rivals
from systems.fruit.view.results import Results
from systems.fruit.view.team import SharedScore
from systems.view.labels import Label
from systems.view.progress import History, Occasion
from tests.systems.fruit.dojo import quiet


def texts(view):
    return [mark.text for mark in view.labels if isinstance(mark, Label)]


def play_out(screen):
    """Draws now and then, so that all that a round brings is drawn at some time."""
    while screen.scene.round.phase is not Phase.OVER:
        screen.step(40)
        screen.picture()
    screen.step(90)
    screen.picture()


@pytest.mark.parametrize(
    ("mode", "seconds", "title", "heard"),
    [
        ("ninjas", 12, "wins!", {"toss", "slice0", "gong"}),
        ("arcade", 20, "wins!", {"knock", "burst"}),
        ("zen", 6, "wins!", {"toss"}),
        ("coop", 8, "Wave 1 reached", {"toss"}),
        ("classic", 6, "wins!", {"toss"}),
    ],
)
def test_a_round_of_each_mode_is_shown_to_its_results(host, watch, sounds, mode, seconds, title, heard):
    match = host(catalog.find("fruit", mode), bots=1, skill=0, seconds=seconds, audit=False)
    ann = watch(match, match.bot("Ann"))
    play_out(ann)
    shown = texts(ann.find(Results))
    assert any(title in text for text in shown)
    assert {"Total", "Best combo", "Dulled"} <= set(shown)
    assert "Other" not in shown
    assert any(text.startswith("Snatched: ") for text in shown) == (mode != "coop")
    assert heard <= {name.removeprefix("fruit/") for name, *_ in sounds}


def test_a_team_sees_one_score_and_hears_each_life_go(host, watch, sounds):
    match = host(
        replace(coop := catalog.find("fruit", "coop"), settings=replace(coop.settings, lives=1)), players=1
    )
    ann = watch(match, match.join("Ann"))
    ann.step(30)
    assert (texts(ann.find(SharedScore)), texts(ann.find(Rivals))) == (["TEAM", "0"], [])
    play_out(ann)
    assert "No lives left" in texts(ann.find(Results))
    assert "fruit/life" in [name for name, *_ in sounds]


def test_a_spectator_of_streamed_fruit_sees_it_outlined_and_sliced(host, watch, sounds):
    game = catalog.find("fruit", "ninjas")
    match = host(replace(game, client=[system for system in game.client if system is not Flight]), bots=2)
    eve = watch(match, match.join("Eve", spectate=True))
    outlined = 0
    for _ in range(40):
        eve.step(12)
        outlined = max(outlined, sum(len(list(view.outlines())) for view in eve.show.each()))
    assert outlined > 2
    assert any("slice" in name for name, *_ in sounds)


def test_alone_there_is_a_best_to_beat_a_report_card_and_a_feat(host, watch, tmp_path):
    store = ProgressFile(tmp_path / "progress.json")
    store.change(lambda progress: progress.add_round(History("fruit", "zen"), 0, 10))
    store.change(lambda progress: progress.counts.update(fruit={"jade": 98}))
    match = host(quiet(catalog.find("fruit", "zen")), players=1, seconds=1.5)
    ann = watch(match, match.join("Ann"))
    ann.stage.occasion = Occasion(store, alone=True)
    ann.step(40)
    assert {"BEST", "10"} <= set(texts(ann.find(Best)))
    assert not any("ms" in text for text in texts(ann.find(Rivals)))
    for x in (400, 600):
        ann.hang(x, 400)
    for x in range(300, 800, 100):
        ann.point((x, 400))
    ann.step(20)
    assert {"NEW BEST!", "20"} <= set(texts(ann.find(Best)))
    play_out(ann)
    ann.step(30)
    assert {"Slices × 2", "+20", "YOUR LAST 2 ROUNDS"} <= set(texts(ann.find(Results)))
    assert "Jade blade unlocked" in texts(ann.find(Honours))
    assert ProgressFile(store.path).now.history("fruit", "zen").best == 20


def test_a_dull_blade_says_so_until_it_has_rested(dojo):
    ann = dojo()
    for turn in range(40):
        ann.point((140 + 100 * abs(turn % 20 - 10), 100))
    assert "Dull! Rest it" in texts(ann.find(BladeNames))
    ann.step(60)
    assert "Dull! Rest it" not in texts(ann.find(BladeNames))


def test_only_ones_own_bomb_flashes_the_screen(dojo, watch):
    ann = dojo("arcade")
    bob = watch(ann.match, ann.match.clients[1])
    ann.hang(640, 400, Fruit.BOMB)
    bob.show.update(1 / 60)
    before = sum(bob.colour_at(100, 600))
    for x in range(500, 1000, 50):
        ann.point((x, 400))
        bob.show.update(1 / 60)
    assert sum(ann.colour_at(100, 600)) > 1.3 * before
    assert sum(bob.colour_at(100, 600)) == before
