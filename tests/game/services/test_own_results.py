"""A guest keeps on their own computer what the server keeps for them, however their round ends."""

from dataclasses import astuple

import pytest

from game import catalog
from game.services.boards import Board
from game.services.scores import HighScores
from game.testing import Phase
from net.messages import Reason, Verb
from tests.game.server.test_connections import award
from tests.game.services.test_cut_short import GAMES, RACE, has_earned, player, serve


def kept_at_home(person):
    return {
        (Board(*astuple(mark.board)), earned.name, mark.value)
        for earned in person.earned
        for mark in earned.marks
    }


def kept_by_server(folder, name):
    scores = HighScores(folder)
    entries = ((board, entry) for board in scores.boards() for entry in scores.top(board))
    return {(board, entry.name, entry.value) for board, entry in entries if entry.name == name}


@pytest.mark.parametrize(
    "how", ["leaves", "is removed", "loses the link", "back to the lobby", "server stops"]
)
def test_a_guest_who_does_not_see_the_round_end_has_its_points_once(tmp_path, how):
    with serve(GAMES[1], tmp_path) as match:
        ann, bob = match.join("Ann", lobby=True), match.join("Bob")
        ann.request(Verb.START)
        award(match.start(), bob.seat, 30)
        match.run(0.7)
        if how == "is removed":
            match.server.dismiss(match.room.seats.get(bob.seat).member.connection, Reason.REMOVED, "Out.")
        elif how == "loses the link":
            bob.link_conditions.loss_percent = 100
            match.server.hang_up(match.room.seats.get(bob.seat).member.connection)
            ann.request(Verb.ABANDON)
            match.run(0.2)
            bob.link_conditions.loss_percent = 0
            match.until(lambda: bob.scene and bob.scene.ready and bob.scene.round.phase is Phase.LOBBY)
        elif how == "back to the lobby":
            ann.request(Verb.ABANDON)
        elif how == "server stops":
            match.server.stop()
        match.run(0.1)
        bob.leave()
        match.run(0.1)
    assert len(bob.earned) == 1 and bob.earned[0].score == 30
    assert kept_at_home(bob) == kept_by_server(tmp_path, "Bob")


def test_a_driver_who_leaves_has_their_times(tmp_path):
    with serve(RACE, tmp_path) as match:
        ann, _ = player(match, "Ann"), match.join("Bob")
        match.start().until(lambda: has_earned(match, ann))
        match.run(0.2)
        ann.leave()
        match.run(0.1)
    assert len(kept_at_home(ann)) == 2 and kept_at_home(ann) == kept_by_server(tmp_path, "Ann")


def test_what_a_bot_helped_to_earn_is_not_taken_home(tmp_path):
    with serve(catalog.find("fruit", "coop"), tmp_path) as match:
        ann, _ = match.join("Ann"), match.join("Bob")
        award(match.start(), ann.seat, 30)
        match.run(0.7)
        match.bot()
        match.run(0.7)
        ann.leave()
        match.run(0.1)
    assert not ann.earned and not kept_by_server(tmp_path, "Ann")
