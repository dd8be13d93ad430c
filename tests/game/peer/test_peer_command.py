"""Real peers, on loopback."""

import json
import signal
import socket
import sys
import time

import pytest

from components.players import Score
from game.catalog.astro import CLASSIC
from game.folders import data_folder
from game.peer.lan import LanOptions, LanSession
from game.peer.player import outfit_for
from game.services.scores import Board, HighScores
from net.address import Address
from net.browser import Browser
from tests.windows import free_port, until


@pytest.fixture
def group():
    return free_port()


@pytest.fixture
def watch():
    """Opens a peer in this process, through which a test sees the game."""
    sessions = []

    def watch(**options):
        sessions.append(
            LanSession(CLASSIC, outfit_for(CLASSIC, "dart"), LanOptions(name="Watcher", **options))
        )
        return sessions[-1]

    yield watch
    for session in sessions:
        session.leave()


def play_until(session, condition):
    def step():
        session.update(time.perf_counter())
        return condition(session.scores())

    until(step, session.scores)


def test_peers_find_each_other_and_play_on_when_the_first_is_killed(processes, group, watch):
    def bot(name, *words):
        return processes.start("peer", "--bot", "--name", name, "--group-port", group, *words)

    first = bot("Ann")
    assert first.stdout.readline() == f"listening on 127.0.0.1:{group}\n"
    second, watcher = bot("Bob", "--json", "--lag", 40, "--loss", 5), watch(group_port=group)
    play_until(watcher, lambda scores: set(scores) == {"Ann", "Bob", "Watcher"})
    first.kill()
    play_until(watcher, lambda scores: set(scores) == {"Bob", "Watcher"})
    before = watcher.scores()["Bob"]
    play_until(watcher, lambda scores: scores.get("Bob", 0) > before)
    if sys.platform != "win32":  # There a signal cannot be sent to one process alone.
        second.send_signal(signal.SIGTERM)
        play_until(watcher, lambda scores: "Bob" not in scores)
        ended = processes.finish(second)
        report = json.loads(ended.stdout.splitlines()[-1])
        assert (ended.returncode, report["peers"]) == (0, ["Bob", "Watcher"])
        assert report["scores"]["Bob"] > before and watcher.chat[-1].text == "Bob left"


def test_join_needs_no_multicast_and_leads_to_every_peer(processes, watch):
    host = processes.start("peer", "--bot", "--bots", 1, "--no-multicast", "--port", free_port())
    watcher = watch(join=Address.parse(host.stdout.readline().split()[-1]), multicast=False)
    play_until(watcher, lambda scores: len(scores) == 3 and "Bot" in scores)


def test_a_players_score_is_kept_when_they_leave(group, watch):
    watcher = watch(group_port=group)
    play_until(watcher, lambda scores: scores)
    watcher.peer.world.of(0, Score).points = 170
    watcher.leave()
    (entry,) = HighScores(data_folder()).top(Board("astro", CLASSIC.mode))
    assert (entry.name, entry.value) == ("Watcher", 170)


def test_a_score_is_kept_during_play_so_that_a_crash_spares_it(group, watch):
    watcher, scores = watch(group_port=group), HighScores(data_folder())
    play_until(watcher, lambda scores: scores)
    watcher.peer.world.of(0, Score).points = 170
    play_until(watcher, lambda _: scores.top(Board("astro", CLASSIC.mode)))
    assert [entry.value for entry in scores.top(Board("astro", CLASSIC.mode))] == [170]


def test_a_score_that_cannot_be_kept_is_told_at_once_and_fails_the_end(group, watch):
    HighScores(data_folder()).path.write_text("notes")
    watcher = watch(group_port=group)
    play_until(watcher, lambda scores: scores and "not being saved" in str(watcher.chat))
    watcher.peer.world.of(0, Score).points = 170
    watcher.leave()
    assert not watcher.ending.normal and "Your score was not saved" in watcher.ending.text


def test_a_bot_needs_nothing_that_a_window_needs(processes, group):
    words = "peer", "--bot", "--seconds", 0.1, "--json", "--group-port", group
    ended = processes.run(*words, program=("-X", "importtime", "-m", "game"))
    imported = {line.split("|")[-1].strip() for line in ended.stderr.splitlines()}
    assert ended.returncode == 0 and "esper" in imported
    assert not imported & {"arcade", "pyglet", "numpy", "PIL"}


def test_each_mistake_gets_one_line(processes, group, tmp_path):
    (tmp_path / "bad.xml").write_text("<ship><hull><wing/></hull></ship>")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        mistakes = {
            ("--ship", "bad.xml"): "bad.xml: <hull>: unknown element <wing>",
            ("--port", taken.getsockname()[1]): "Cannot open a port",
            ("--interface", "nowhere"): "'nowhere' is not an address of this machine",
            (
                "--join",
                f"127.0.0.1:{free_port()}",
                "--seconds",
                0.2,
            ): "Left without a seat. Calling 127.0.0.1",
        }
        started = [processes.start("peer", "--bot", "--group-port", group, *words) for words in mistakes]
        for ended, cause in zip(map(processes.finish, started), mistakes.values(), strict=True):
            assert ended.returncode == 1 and ended.stderr.count("\n") == 1 and cause in ended.stderr


def test_a_running_game_is_listed_once_and_a_locked_one_without_names(watch):
    sessions = [watch(), watch(), watch(key=b"k" * 32)]

    def listed():
        for session in sessions:
            session.update(time.perf_counter())
        return sorted((game.game, game.locked, game.players, sorted(game.names)) for game in browser.games())

    expected = [("astro", False, 2, ["Watcher", "Watcher 2"]), ("astro", True, 1, [])]
    with Browser() as browser:
        until(lambda: listed() == expected, lambda: str(listed()))
