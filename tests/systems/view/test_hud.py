from dataclasses import replace
from itertools import combinations

import pytest

from components.players import Score, Team
from components.round import Phase
from game.catalog.fruit import NINJAS
from systems.view import theme
from systems.view.hud import ROUND_HUD, NameTags, Podium, Roster, Scores
from systems.view.labels import Label
from systems.view.marks import ALIGN_SHARE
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


TEAMS = ("Foxes", "Blue", "Wasps", "Green")


@pytest.fixture
def team_round(host):
    def team_round(teams, points):
        """Seat n plays for team n % teams, and is named `Pn`."""
        match = host(replace(NINJAS, teams=TEAMS[:teams], seats=16), players=len(points), seconds=0.1)
        players = [match.join(f"P{seat}") for seat in range(len(points))]
        match.reach(Phase.COUNTDOWN)
        award(match, points)
        match.settle()
        return match, players

    return team_round


@pytest.mark.parametrize(
    ("teams", "points", "title", "lines"),
    [
        (2, (20, 30, 20, 0), "Foxes win!", ("Your team won", "Your team lost")),
        (2, (5, 10, 5, 0), "A draw!", ("Your team drew", "Your team drew")),
        (3, (1, 9, 5), "Blue wins!", ("Your team came 3rd", "Your team won", "Your team came 2nd")),
        (4, (1, 9, 9, 0), "A draw!", ("Blue and Wasps share first place", "Your team drew")),
    ],
)
def test_each_player_is_told_how_their_team_did(team_round, seen, teams, points, title, lines):
    match, players = team_round(teams, points)
    match.reach(Phase.OVER)
    match.settle()
    for player, line in zip(players, lines, strict=False):
        assert {title, line, *TEAMS[:teams]} <= seen(player).keys()


@pytest.mark.parametrize("teams", [2, 3, 4])
@pytest.mark.parametrize("view", [Scores, Podium])
def test_sixteen_players_stand_with_their_teams_and_no_words_overlap(team_round, seen, view, teams):
    match, players = team_round(teams, range(100, 116))
    if view is Podium:
        match.reach(Phase.OVER)
        match.settle()
    labels = seen(players[5], [view])
    assert {str(sum(range(100 + team, 116, teams))) for team in range(teams)} <= labels.keys()
    for team in range(teams):
        assert labels[TEAMS[team]].colour == theme.seat_colour(team)
    for seat in range(16):
        points, own = labels[str(100 + seat)], labels[TEAMS[seat % teams]]
        assert points.y == labels[f"P{seat}"].y and -100 < points.x - own.x < 400
    for one, other in combinations(labels.values(), 2):
        lefts = [label.x - ALIGN_SHARE[label.align] * label.width for label in (one, other)]
        beside = lefts[0] + one.width <= lefts[1] or lefts[1] + other.width <= lefts[0]
        assert beside or abs(one.y - other.y) >= 0.4 * (one.size + other.size), (one.text, other.text)


def test_the_roster_ranks_teams_and_keeps_the_player_among_their_best(team_round, seen):
    _, players = team_round(2, range(12))
    labels = seen(players[0], [Roster])
    names = [text for text in labels if text in TEAMS or text.startswith("P")]
    downwards = sorted(names, key=lambda text: -labels[text].y - labels[text].lift)
    assert downwards == ["Blue", "P11", "P9", "P7", "P5", "Foxes", "P10", "P8", "P6", "P0"]
    assert {"36", "30", "4 of 6"} <= labels.keys()


@pytest.mark.parametrize("view", [Scores, Roster, NameTags])
def test_a_player_who_changes_teams_changes_colour(team_round, window, view):
    match, players = team_round(2, (0, 0, 0))
    show = Show([view], players[0].scene, Stage(window))

    def colours():
        show.update(0.1)
        return [mark.colour for mark in show.views[0].labels if isinstance(mark, Label) and mark.text == "P2"]

    assert colours() == [theme.seat_colour(0)]
    match.world.enter()
    match.world.of(2, Team).number = 1
    match.world.changed(match.world.players[2], Team)
    match.settle()
    assert colours() == [theme.seat_colour(1)]
