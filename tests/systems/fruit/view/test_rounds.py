from dataclasses import replace

import pytest

from components.round import Phase
from game import catalog
from systems.fruit.flight import Flight
from systems.fruit.view.lives import Rivals
from systems.fruit.view.results import Results
from systems.fruit.view.team import SharedScore
from systems.view.labels import Label


def texts(view):
    return [mark.text for mark in view.labels if isinstance(mark, Label)]


def play_out(screen):
    """Draws now and then, so that all that a round brings is drawn at some time."""
    while screen.scene.round.phase is not Phase.OVER:
        screen.run(40)
        screen.picture()
    screen.run(90)
    screen.picture()


@pytest.mark.parametrize(
    ("mode", "seconds", "title", "heard"),
    [
        ("ninjas", 12, "wins!", {"toss", "slice0", "gong"}),
        ("arcade", 20, "wins!", {"knock", "burst"}),
        ("zen", 6, "wins!", {"toss"}),
        ("coop", 8, "The team reached wave 1", {"toss"}),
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
    ann.run(30)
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
        eve.run(12)
        outlined = max(outlined, sum(len(list(view.outlines())) for view in eve.show.each()))
    assert outlined > 2
    assert any("slice" in name for name, *_ in sounds)
