import os

import pytest

from resources import synth
from tests.windows import Desktop, until


def test_the_new_package_passes_its_own_tests_and_has_every_command(processes):
    made = processes.run("new", "space_tag")
    assert (made.returncode, made.stderr) == (0, "")
    tested = processes.run("-q", "space_tag", program=("-m", "pytest"))
    assert tested.returncode == 0 and "2 passed" in tested.stdout, tested.stdout
    listed = processes.run("lists", program=("-m", "space_tag"))
    assert "server, both, client" in listed.stdout
    assert synth.flaws(synth.read(processes.folder / "space_tag/sounds/coin.wav")) == []


def test_it_is_played_in_a_window(processes):
    processes.run("new", "space_tag")
    with Desktop(processes.folder) as desktop:
        desktop.environment["PYTHONPATH"] += os.pathsep + str(processes.folder)
        window = desktop.launch("play", "--window", "640x360", program="space_tag")
        until(lambda: "+1" in window.texts())
        assert window.errors == ""


@pytest.mark.parametrize(
    ("name", "status"), [("my-game", 2), ("../x", 2), ("class", 2), ("random", 1), ("pong", 1)]
)
def test_a_name_that_cannot_be_imported_or_is_taken_is_refused(processes, name, status):
    refused = processes.run("new", name)
    assert refused.returncode == status
    assert name in refused.stderr and "Traceback" not in refused.stderr
    assert list(processes.folder.iterdir()) == []


def test_what_is_there_is_left_alone(processes):
    (processes.folder / "mine").mkdir()
    (processes.folder / "mine/game.py").write_text("mine")
    assert "is there already" in processes.run("new", "mine").stderr
    assert [path.read_text() for path in (processes.folder / "mine").iterdir()] == ["mine"]
