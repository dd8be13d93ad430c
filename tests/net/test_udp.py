"""A server's UDP port, dialled at each of the machine's addresses."""

import socket
import time
from contextlib import ExitStack, closing
from random import Random

import pytest

from game import catalog
from game.client.client import Client
from net.address import Address
from net.limits import DATAGRAM_BYTES
from net.messages import Join
from net.udp import UdpPort
from net.udp_calls import BATCH, SingleCalls, best_calls
from tests.waiting import eventually
from tests.windows import free_port


@pytest.fixture
def second():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("loopback has one address here, as on macOS")
        probe.settimeout(30)
        probe.sendto(b"ping", probe.getsockname())
        if probe.recvfrom(8)[1] != probe.getsockname():
            pytest.skip("a socket cannot send from loopback's second address here, as under Wine")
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


@pytest.mark.parametrize("calls", [best_calls, lambda _: SingleCalls()], ids=["best", "single"])
@pytest.mark.parametrize(("family", "bound"), [(socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::")])
def test_several_batches_of_any_size_each_go_back_to_their_sender(monkeypatch, calls, family, bound):
    if family == socket.AF_INET6 and not socket.has_dualstack_ipv6():
        pytest.skip("there is no IPv6 here")
    monkeypatch.setattr("net.udp.best_calls", calls)
    address, rng, heard = ("127.0.0.1", free_port()), Random(1), []
    with ExitStack() as stack:
        port = stack.enter_context(closing(UdpPort(family, (bound, address[1]), dual_stack=True)))
        said = {stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)): [] for _ in range(20)}
        for client, own in said.items():
            client.settimeout(30)
            own += [rng.randbytes(size) for size in (0, DATAGRAM_BYTES, *rng.sample(range(99), 28))]
            for data in own:
                client.sendto(data, address)
            eventually(lambda: port.drain(lambda *each: heard.append(each), 7) and len(heard) % 30 == 0)
        assert len(heard) > 2 * BATCH and port.send(heard) == sum(len(data) for data, _ in heard)
        for client, own in said.items():
            assert [client.recv(2000) for _ in own] == own
