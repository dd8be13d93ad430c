import pytest

from components.players import Score
from components.round import Phase
from game.catalog.fruit import NINJAS
from systems.view import theme
from systems.view.hud import ROUND_HUD, Roster
from systems.view.labels import Label
from systems.view.show import Show
from systems.view.stage import Stage


@pytest.fixture
def seen(window):
    def seen(player, views=ROUND_HUD):
        """The labels of a player's HUD by their text."""
        show = Show(views, player.scene, Stage(window))
        show.update(0.3)
        show.draw()
        marks = [mark for view in show.views for mark in view.labels]
        return {mark.text: mark for mark in marks if isinstance(mark, Label) and mark.packed}

    return seen


def award(match, points):
    match.world.enter()
    for seat, value in enumerate(points):
        match.world.of(seat, Score).points = value
        match.world.changed(match.world.players[seat], Score)


def test_a_player_is_told_whom_the_round_waits_for(host, seen):
    match = host(NINJAS, players=4)
    ann, _ = match.join("Ann"), match.join("Bob")
    match.settle()
    assert {"Waiting for 2 more players", "Here so far: Ann, Bob", NINJAS.title} <= seen(ann).keys()


def test_the_clock_turns_yellow_at_20_and_red_at_10(host, seen):
    match = host(NINJAS, players=1, seconds=22)
    ann = match.join("Ann")
    match.reach(Phase.PLAYING)
    for seconds, text, colour in (
        (1.5, "0:21", theme.PAPER),
        (1, "0:20", theme.WARNING),
        (10, "0:10", theme.DANGER),
    ):
        match.run(seconds)
        assert seen(ann)[text].colour == colour


def test_a_player_who_leaves_loses_their_card(host, window):
    match = host(NINJAS)
    ann, bob = match.join("Ann"), match.join("Bob")
    match.settle()
    show = Show([Roster], ann.scene, Stage(window))

    def names():
        show.update(0.1)
        return {mark.text for mark in show.views[0].labels if isinstance(mark, Label)} & {"Ann", "Bob"}

    assert names() == {"Ann", "Bob"}
    bob.leave()
    match.settle()
    assert names() == {"Ann"}


@pytest.mark.parametrize(
    ("points", "title", "lines"),
    [
        ((30, 10), "Ann wins!", ("You won", "You lost")),
        ((10, 10), "A draw!", ("You drew", "You drew")),
        ((10, 30, 20), "Bob wins!", ("You came 3rd", "You won", "You came 2nd")),
        ((5, 30, 30), "A draw!", ("Bob and Cy share first place", "You drew", "You drew")),
    ],
)
def test_each_player_is_told_how_they_did(host, seen, points, title, lines):
    match = host(NINJAS, players=len(points), seconds=0.1)
    players = [match.join(name) for name in ("Ann", "Bob", "Cy")[: len(points)]]
    match.reach(Phase.COUNTDOWN)
    award(match, points)
    match.reach(Phase.OVER)
    match.settle()
    for player, line in zip(players, lines, strict=True):
        assert {title, line} <= seen(player).keys()


def test_the_roster_puts_the_leader_on_top(host, seen):
    match = host(NINJAS, players=3)
    ann, _ = match.join("Ann"), match.join("Bob")
    award(match, (10, 30))
    match.settle()
    labels = seen(ann, [Roster])
    assert labels["Bob"].y > labels["Ann"].y
