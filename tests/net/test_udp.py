"""A server's UDP port, dialled at each of the machine's addresses."""

import socket
import time
from contextlib import closing

import pytest

from game import catalog
from game.client.client import Client
from net.address import Address
from net.messages import Join
from net.udp import UdpPort
from tests.waiting import eventually
from tests.windows import free_port


@pytest.fixture
def second():
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("loopback has one address here, as on macOS")
    return "127.0.0.2"


def source_of_answer(port, address):
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(30)
        client.bind(("127.0.0.1", 0))
        client.sendto(b"ping", address)
        eventually(lambda: port.drain(lambda data, path: port.send([(data, path)]), 8)[0])
        return client.recvfrom(8)[1]


def test_an_address_answers_for_itself_while_anyone_holds_it_and_the_port_stays_ours(second):
    dialled = second, free_port()
    with closing(UdpPort(socket.AF_INET, ("0.0.0.0", dialled[1]), dual_stack=False)) as port:
        port.hold(dialled), port.hold(dialled), port.release(dialled)
        assert source_of_answer(port, dialled) == dialled
        with pytest.raises(OSError, match=r"in use|Only one usage"):
            UdpPort(socket.AF_INET, ("0.0.0.0", dialled[1]), dual_stack=False)
        port.release(dialled)
        assert len(port._sockets) == 1 and source_of_answer(port, dialled)[1] == dialled[1]


@pytest.mark.parametrize("bind", ["", "0.0.0.0"])
def test_players_keep_udp_whichever_address_they_dial(processes, second, bind):
    server = processes.serve("--bind", bind, "--no-announce")
    clients = [
        Client(Join("Ann"), catalog.find, Address(host, server.port)) for host in (second, "127.0.0.1")
    ]

    def on_udp():
        for client in clients:
            client.update(time.perf_counter())
        return all(client.traffic.transport == "UDP" for client in clients)

    try:
        eventually(on_udp)
    finally:
        for client in clients:
            client.leave()
