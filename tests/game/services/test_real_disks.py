"""A real server on a small file system of its own, which only Linux can give an ordinary user."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from game import catalog
from game.client.client import Client
from game.replay.reader import ReplayReader
from game.services.minicraft.world_database import FILE_NAME, WorldDatabase
from game.services.result_saver import SAVED_TEXT
from game.services.scores import HighScores
from net.address import Address
from net.messages import Join
from tests.hasty import HASTY
from tests.waiting import eventually

UNSHARE = ["unshare", "--map-root-user", "--mount"]
pytestmark = pytest.mark.skipif(
    not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"], capture_output=True).returncode != 0,
    reason="it needs a private mount namespace",
)


def on_own_disk(folder, options="size=1m"):
    """A `program` for `Processes`: the game, with a new file system on `folder` that only it can see."""
    folder.mkdir(exist_ok=True)
    command = [*UNSHARE, "sh", "-c", f'mount -t tmpfs -o {options} disk "$0" && exec "$@"', str(folder)]
    return (
        "-c",
        f"import os, sys; os.execvp('unshare', {command} + [sys.executable, *{HASTY}, *sys.argv[1:]])",
    )


class Hosted:
    """A server with all its files on such a disk."""

    def __init__(self, processes, *options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._metrics_port = probe.getsockname()[1]
        disk = processes.folder / "disk"
        options += "--data", disk, "--metrics-port", self._metrics_port, "--no-announce"
        self.server = processes.serve(*options, program=on_own_disk(disk))
        self.disk = Path(f"/proc/{self.server.pid}/root{disk}")
        self._clients = []

    def fill(self):
        with suppress(OSError), (self.disk / "ballast").open("ab", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))

    def health(self):
        with closing(HTTPConnection("127.0.0.1", self._metrics_port, timeout=30)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().read().decode()

    def join(self, name):
        self._clients.append(Client(Join(name), catalog.find, Address("127.0.0.1", self.server.port)))
        return self._clients[-1]

    def hears(self, client, text):
        def heard():
            for each in self._clients:
                each.update(time.perf_counter())
            return any(text in line.text for line in client.chat)

        return eventually(heard)

    def copy(self, folder):
        return shutil.copytree(self.disk, folder, ignore=shutil.ignore_patterns(".*"))

    def stop(self, processes):
        for client in self._clients:
            client.leave()
        self.server.send_signal(signal.SIGINT)
        return processes.finish(self.server)


@pytest.mark.parametrize("game", ["fruit", "minicraft"])
def test_a_read_only_data_folder_is_refused_at_start(processes, game):
    home = Path(os.environ["FRUIT_NINJAS_HOME"])
    options = "--game", game, "--port", 0, "--bind", "127.0.0.1", "--no-announce"
    refusal = processes.run("server", *options, program=on_own_disk(home, "ro"))
    [line] = refusal.stderr.splitlines()
    assert refusal.returncode == 1 and str(home) in line and line.endswith(": Read-only file system")


def test_a_round_on_a_full_disk_is_saved_whole_once_there_is_room(processes, tmp_path):
    files = "--results", "disk/results.jsonl", "--record", "disk/replays"
    hosted = Hosted(processes, *files, "--players", 1, "--seconds", 0.2)
    hosted.fill()
    ann = hosted.join("Ann")
    assert hosted.hears(ann, "Cannot save results") and hosted.hears(ann, "Cannot save replays")
    assert hosted.health() == "cannot save results, replays\n"

    (hosted.disk / "ballast").unlink()
    assert hosted.hears(ann, SAVED_TEXT) and hosted.hears(ann, "Saving replays works again")
    assert hosted.health() == "ok\n"
    saved = hosted.copy(tmp_path / "saved")
    [line], [replay] = (saved / "results.jsonl").read_text().splitlines(), (saved / "replays").iterdir()
    assert HighScores(saved).rounds() == [json.loads(line)] == [ReplayReader(replay).results]
    assert hosted.stop(processes).returncode == 0


@pytest.mark.parametrize("room_is_made", [True, False])
def test_a_world_on_a_full_disk_is_saved_later_or_fails_the_exit(processes, tmp_path, room_is_made):
    hosted = Hosted(processes, "--game", "minicraft", "--sexp-port", 0)
    world = hosted.disk / FILE_NAME
    eventually(world.exists)
    with closing(WorldDatabase(hosted.copy(tmp_path / "before"))) as before:
        seed = before.saved.seed
    os.link(world, hosted.disk / "keeps its room taken")
    hosted.fill()
    world.unlink()
    eventually(lambda: hosted.health() == "cannot save the world\n")
    assert hosted.hears(hosted.join("Latecomer"), "Cannot save the world")

    if room_is_made:
        (hosted.disk / "ballast").unlink()
        eventually(lambda: hosted.health() == "ok\n")
        with closing(WorldDatabase(hosted.copy(tmp_path / "after"))) as after:
            assert after.saved.seed == seed
    ending = hosted.stop(processes)
    assert ending.returncode == (0 if room_is_made else 1) and "Traceback" not in ending.stderr
    assert ("the last changes to the world are lost" in ending.stderr) != room_is_made
