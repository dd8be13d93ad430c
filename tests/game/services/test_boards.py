"""Who enters which board, in the games of the catalog."""

from dataclasses import replace

import pytest

from components.players import Score
from components.pong import COLUMNS
from components.race import Standing
from components.round import Phase
from game import catalog
from game.folders import data_folder
from game.services.boards import Board
from game.services.result_saver import HELPED_TEXT, ResultSaver
from game.services.scores import HighScores
from systems.engine.ranking import Ranking
from tests.waiting import eventually


@pytest.fixture
def serve(host):
    def serve(name, mode="", **options):
        game = replace(catalog.find(name, mode), countdown_seconds=0.1)
        return host(game, services=[ResultSaver(None, None)], audit=False, **{"seconds": 1} | options)

    return serve


def ranked(match):
    """Plays the round out, and gives all boards."""
    match.reach(Phase.OVER)
    match.server.stop()
    scores = HighScores(data_folder())
    return {board: {entry.name: entry.value for entry in scores.top(board)} for board in scores.boards()}


def test_a_team_of_people_is_ranked(serve):
    match = serve("fruit", "coop")
    match.join("Ann"), match.join("Bob")
    assert ranked(match) == {Board("fruit", "coop", "team points", seconds=1): {"Ann": 0, "Bob": 0}}


def test_a_team_with_a_bot_is_not_and_is_told_so(serve):
    match = serve("fruit", "coop", bots=1)
    ann = match.join("Ann")
    eventually(lambda: match.step() or any(HELPED_TEXT in line.text for line in ann.chat))
    assert ranked(match) == {}


def test_nor_is_one_whose_bot_left_before_the_end(serve):
    match = serve("fruit", "coop")
    match.join("Ann")
    bot = match.bot()
    match.start().run(0.3)
    bot.leave()
    assert ranked(match) == {}


def test_who_takes_over_a_bots_seat_is_not_ranked_with_its_points(serve):
    match = serve("pong", seconds=3)
    match.join("Ann")
    bot = match.bot()
    match.start().world.of(bot.seat, Score).points = 500
    match.run(0.3)
    bot.leave()
    match.run(0.1)
    match.join("Bob")
    [board] = ranked(match).values()
    assert "Bob" in [player["name"] for player in match.results[0]["players"]]
    assert list(board) == ["Ann"]


@pytest.mark.parametrize("driver_is_a_bot", [False, True])
def test_a_race_ranks_the_times_that_people_drove(serve, driver_is_a_bot):
    match = serve("race", "crews", map="meadow")
    driver = match.bot("Bob") if driver_is_a_bot else match.join("Ann")
    match.join("Ann") if driver_is_a_bot else match.bot("Bob")
    standing = match.start().world.of(driver.seat, Standing)
    standing.laps, standing.time_ms, standing.best_lap_ms = 3, 95_000, 30_000
    boards = {
        (board.ranking, board.timed, board.map, board.seconds): top for board, top in ranked(match).items()
    }
    assert [player["best_lap_ms"] for player in match.results[0]["players"]] == [30_000] * 2
    times = {
        ("race times", True, "meadow", 0): {"Ann": 95_000},
        ("lap times", True, "meadow", 0): {"Ann": 30_000},
    }
    assert boards == ({} if driver_is_a_bot else times)


def test_layouts_lengths_and_an_own_map_with_a_shipped_name_each_have_a_board(serve, tmp_path):
    own = tmp_path / "rampart.txt"
    own.write_text("1" * COLUMNS)
    other = next(name for name in catalog.find("pong").maps.names() if name != "rampart")
    for map, seconds in [("rampart", 1), ("rampart", 1), ("rampart", 2), (other, 1), (str(own), 1)]:
        match = serve("pong", map=map, seconds=seconds, bots=1)
        match.join("Ann")
        boards = ranked(match)
    assert sorted((board.map, board.seconds) for board in boards) == sorted(
        [("rampart", 1), ("rampart", 2), (other, 1), ("rampart", 1)]
    )
    assert not any(board.is_retired_in(catalog.find("pong")) for board in boards)


def test_what_an_earlier_release_mixed_is_retired_and_the_rest_goes_on():
    def retired(name, mode, **terms):
        return Board(name, mode, **terms).is_retired_in(catalog.find(name, mode))

    assert retired("fruit", "ninjas") and retired("fruit", "coop") and retired("race", "race")
    assert retired("race", "race", ranking="lap times", timed=True, map="meadow")
    assert not retired("astro", "classic")


def test_a_board_of_a_field_that_the_results_lack_is_refused():
    with pytest.raises(ValueError, match=r"by 'slices', but its results have only score, sliced"):
        replace(catalog.find("fruit"), boards=[Ranking("fruit", "slices")])
