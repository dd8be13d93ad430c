import socket
import sys
import time
from dataclasses import replace

import psutil
import pytest

from components.minicraft import Miner
from game import catalog
from game.catalog.fruit import NINJAS
from game.catalog.minicraft import MINICRAFT
from game.client import hosted
from game.client.client import Client
from game.client.hosted import HostedServer
from game.client.runner import run_clients
from game.errors import Failure
from game.folders import data_folder
from game.key_files import server_identity
from game.services.admin_channel import running_servers
from net.messages import Join
from tests.processes import PATIENCE_SECONDS, ROOT
from tests.waiting import eventually


@pytest.fixture(autouse=True)
def taken_port(monkeypatch):
    """Something else has the usual port, and this process was started as `python -m game play`."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(sys, "orig_argv", ["python", "-m", "game", "play"])
    monkeypatch.setattr(sys, "argv", ["game/__main__.py", "play"])
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(hosted, "DEFAULT_PORT", other.getsockname()[1])
        yield other.getsockname()[1]


def answers(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


def test_it_finds_a_free_port_and_ends_when_told(taken_port):
    server = HostedServer(NINJAS, 5, "")
    try:
        address, invite = server.listening.result(PATIENCE_SECONDS)
        assert address.port != taken_port and answers(address)
        assert (invite.addresses, invite.key) == ((address,), server_identity().key)
    finally:
        server.stop()
    eventually(lambda: not answers(address))


def test_it_listens_on_no_port_but_the_games_and_admins():
    server = HostedServer(MINICRAFT, 5, "")
    try:
        address = server.listening.result(PATIENCE_SECONDS).address
        [child] = [each for each in psutil.Process().children() if "minicraft" in each.cmdline()]
        [running] = running_servers(data_folder())
        ports = {each.laddr.port for each in child.net_connections("tcp") if not each.raddr}
        if not ports and sys.platform == "win32":
            pytest.skip("the system does not say whose a listening port is, as under Wine")
        assert ports == {address.port, running.admin_port}
    finally:
        server.stop()
    eventually(lambda: not answers(address))


def test_friends_arrive_beside_the_host_of_a_lasting_world():
    server = HostedServer(MINICRAFT, 5, "")
    try:
        address = server.listening.result(PATIENCE_SECONDS).address
        friends = [Client(Join(name), catalog.find, address) for name in ("Ann", "Bob", "Cy")]
        deadline = time.perf_counter() + PATIENCE_SECONDS

        def all_in_sight():
            return all(each.scene and len(each.scene.every(Miner)) == len(friends) for each in friends)

        run_clients(friends, lambda now: now > deadline or all_in_sight())
        assert all_in_sight()
        for friend in friends:
            friend.leave()
    finally:
        server.stop()
    eventually(lambda: not answers(address))


def test_a_server_that_cannot_start_gives_its_cause():
    server = HostedServer(replace(NINJAS, mode="unheard"), 5, "")
    with pytest.raises(Failure, match=r"did not start.*no mode 'unheard'"):
        server.listening.result(PATIENCE_SECONDS)
