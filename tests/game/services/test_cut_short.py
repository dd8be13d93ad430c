"""What was earned is kept, for those who earned it, however a round or a stay in it ends."""

from dataclasses import replace
from random import Random

import pytest

from components.race import Standing
from game import catalog
from game.services.result_saver import ResultSaver
from game.services.scores import HighScores
from game.testing import Match, Phase
from net.messages import Reason, Verb
from tests.systems.race.conftest import OVAL, OneTrack

RACE = replace(catalog.find("race"), maps=OneTrack(OVAL))
GAMES = [catalog.find("fruit"), catalog.find("pong"), RACE]


def serve(game, folder, **options):
    saver = ResultSaver(folder, folder / "results.jsonl")
    return Match(replace(game, countdown_seconds=0.5), services=[saver], **options)


def player(match, name, skill=0.9, **asked):
    person = match.join(name, **asked)
    person.pilot = match.world.game.bot("", skill, Random(1))
    return person


def ranked(folder):
    scores = HighScores(folder)
    return {entry.name for board in scores.boards() for entry in scores.top(board)}


def has_earned(match, person):
    return match.world.of(person.seat, Standing).time_ms if match.world.game.name == "race" else person.score


@pytest.mark.parametrize("how", ["all leave", "back to the lobby", "the server stops"])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_round_that_is_cut_short_enters_the_high_scores_and_is_no_finished_round(tmp_path, game, how):
    with serve(game, tmp_path, rounds=1) as match:
        ann, bob = player(match, "Ann", lobby=True), match.join("Bob")
        ann.request(Verb.START)
        match.start().until(lambda: has_earned(match, ann))
        if how == "all leave":
            ann.leave()
            bob.leave()
        elif how == "back to the lobby":
            ann.request(Verb.ABANDON)
        else:
            match.server.stop()
        match.run(1)
        assert not match.server.done
    assert "Ann" in ranked(tmp_path)
    assert (match.results, (tmp_path / "results.jsonl").read_text()) == ([], "")


def test_a_paddle_that_is_taken_over_ranks_the_one_who_earned_its_points(tmp_path):
    with serve(GAMES[1], tmp_path, seconds=12) as match:
        ann, _ = player(match, "Ann"), match.join("Bob")
        match.start().until(lambda: ann.score)
        ann.link_conditions.loss_percent = 100
        match.run(10)
        assert match.join("Cy").ending.reason is Reason.FULL
        match.run(30)
        assert match.join("Cy").score
        match.reach(Phase.OVER)
    assert ranked(tmp_path) == {"Ann", "Bob"}


def test_the_points_of_a_bot_that_has_left_enter_no_latecomers_high_score(tmp_path):
    with serve(catalog.find("fruit", "coop"), tmp_path) as match:
        bot, _ = match.bot(), match.join("Ann")
        match.start().until(lambda: bot.score)
        bot.leave()
        match.run(0.3)
        assert match.join("Cy").score
        match.reach(Phase.OVER)
    assert ranked(tmp_path) == set()


def test_a_bot_that_won_and_left_still_takes_the_win(tmp_path):
    with serve(RACE, tmp_path) as match:
        bot, _ = match.bot(skill=1), player(match, "Ann", skill=0)
        match.start().until(lambda: has_earned(match, bot))
        bot.leave()
        match.reach(Phase.OVER)
        assert [seat.tally.wins for seat in match.room.seats] == [0]


def test_no_visitor_decides_what_a_dedicated_servers_main_room_is(host):
    match = host(GAMES[0], fixed_main=True)
    match.join("Eve", room="MAIN", lobby=True, game="pong", seats=2)
    assert (match.room.game.name, match.room.lobby, match.world.round.seats) == ("fruit", False, 5)
