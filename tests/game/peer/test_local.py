"""A game between peers, played alone."""

import socket

import pytest

from components.players import Score
from game.catalog.astro import CLASSIC
from game.folders import data_folder
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions, outfit_for
from game.services.scores import Board, HighScores


class Solo(LocalPeerSession):
    wall_seconds = 1000.0

    def play(self, seconds):
        for _ in range(round(seconds * 60)):
            self.wall_seconds += 1 / 60
            self.update(self.wall_seconds)


@pytest.fixture
def alone(monkeypatch):
    sessions = []

    def alone(**options):
        monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("a socket was opened"))
        sessions.append(
            Solo(CLASSIC, outfit_for(CLASSIC, "dart"), PlayerOptions(name="Ann", seed=1, **options))
        )
        return sessions[-1]

    yield alone
    for session in sessions:
        session.leave()


def test_the_player_is_seated_at_once_and_bots_fill_the_game_without_a_socket(alone):
    ann = alone(bots=7, skill=0.9)
    ann.play(1 / 60)
    assert (ann.scene.seat, ann.notice) == (0, "")
    ann.play(8)
    assert len(ann.scores()) == CLASSIC.seats and sum(ann.scores().values()) > 0
    assert ann.notice == ""


def test_nothing_moves_and_no_bot_is_lost_during_a_pause_or_a_stall(alone):
    ann = alone(bots=2, skill=0.9)
    ann.play(5)
    ann.paused = True
    ann.play(0.1)
    before = ann.scene.now, ann.scores(), list(ann.chat)
    ann.play(5)
    assert (ann.scene.now, ann.scores(), list(ann.chat)) == before
    ann.paused = False
    ann.wall_seconds += 60
    ann.play(1)
    assert 60 <= ann.scene.now - before[0] < 90
    assert list(ann.chat) == before[2] and len(ann.scores()) == 3


def test_a_seed_repeats_the_game(alone):
    games = alone(bots=2, skill=0.9), alone(bots=2, skill=0.9)
    for game in games:
        game.play(8)
    assert games[0].scores() == games[1].scores() and any(games[0].scores().values())


def test_the_score_is_kept(alone):
    ann = alone()
    ann.play(0.1)
    ann.peer.world.of(0, Score).points = 170
    ann.leave()
    (entry,) = HighScores(data_folder()).top(Board("astro", CLASSIC.mode))
    assert (entry.name, entry.value) == ("Ann", 170)
