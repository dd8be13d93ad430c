import sys

import pytest

can_lack_a_screen = pytest.mark.skipif(sys.platform != "linux", reason="only X11 has a DISPLAY to take away")


@can_lack_a_screen
def test_without_a_screen_the_client_says_what_is_missing(processes):
    result = processes.run("client", "--host", "127.0.0.1", DISPLAY="")
    assert result.returncode == 1
    assert result.stderr.startswith("there is no screen")
    assert result.stderr.count("\n") == 1


@can_lack_a_screen
def test_without_a_screen_play_shows_a_round_of_bots(processes):
    result = processes.run("play", "--seconds", 12, "--seed", 1, "--difficulty", "hard", DISPLAY="")
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("No window: there is no screen")
    winner = result.stdout.partition("Results\n")[2].split()
    assert winner[0] == "1." and winner[2] == "Bot" and int(winner[3]) > 0


def test_a_size_that_is_none_is_wrong_usage(processes):
    result = processes.run("client", "--window", "large")
    assert result.returncode == 2
    assert "WIDTHxHEIGHT" in result.stderr


@can_lack_a_screen
def test_without_a_screen_bots_play_a_game_between_peers_too(processes):
    result = processes.run(
        "play", "--game", "astro", "--mode", "classic", "--seconds", 3, "--bots", 1, DISPLAY=""
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.partition("Results\n")[2].count(" Bot ") == 2
