import json

from game.replay.library import saved_replays
from game.services.scores import HighScores
from tests.hasty import HASTY
from tests.waiting import eventually


def test_a_server_killed_after_a_round_has_its_scores_and_a_replay_with_the_results_line(processes, tmp_path):
    files = "--record", "replays", "--results", "lines", "--data", "data"
    server = processes.serve("--seconds", 0.2, *files, program=HASTY)
    processes.start("bot", "--host", server.host, "--count", 2)
    line = eventually((tmp_path / "lines").read_text)
    [replay] = eventually(lambda: [each for each in saved_replays(tmp_path / "replays") if each.results])
    server.kill()
    assert HighScores(tmp_path / "data").rounds() == [json.loads(line)]
    assert processes.run("replay", replay.path, "--json").stdout == line


def test_a_foreign_file_gets_one_line(processes, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy pears, grapes and a sword.")
    done = processes.run("replay", "notes.txt", "--json")
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "notes.txt is not a replay file\n")
