"""A server behind a real NAT, and a friend beyond it."""

import queue
import time
from contextlib import closing
from functools import partial

import miniupnpc
import pytest

from game import catalog
from game.client.client import Client
from game.client.credentials import Credentials
from game.server.access import Access
from game.services.port_opener import PortOpener
from net import port_mapping
from net.address import Address
from net.browser import Browser
from net.internet import Reach
from net.invite import Invite
from net.messages import Join, ListRooms, Reason
from tests.gateway import Gateway, Mapping
from tests.networks import HOME, HOME_IPV6, OUTSIDE, Networks, needs_namespaces
from tests.waiting import PATIENCE_SECONDS, eventually

pytestmark = needs_namespaces
PORT = 9876
TCP, UDP = ("TCP", PORT), ("UDP", PORT)
NEIGHBOUR = Mapping("192.168.1.30", 80)


class Unsearching:
    """The real client, spared the second that a search takes. The servers' processes do search."""

    def __init__(self, kind, url, *arguments):
        self._real = kind(*arguments)
        self.discover, self.selectigd = lambda: 1, partial(self._real.selectigd, url)

    def __getattr__(self, name):
        return getattr(self._real, name)


@pytest.fixture(scope="module")
def networks():
    with Networks() as made:
        yield made


@pytest.fixture
def gateway(networks, monkeypatch):
    """The test itself runs at home."""
    monkeypatch.setenv("FRUIT_NINJAS_INTERFACE", "")
    with Gateway(networks) as gateway, networks.inside("home"):
        monkeypatch.setattr(miniupnpc, "UPnP", partial(Unsearching, miniupnpc.UPnP, gateway.url))
        yield gateway
        for key in gateway.mappings:
            gateway.set(key, None)


class Opening(closing):
    def __init__(self):
        self._reports = queue.Queue()
        super().__init__(
            PortOpener(Access(""), Address(HOME, PORT), None, lambda *news: self._reports.put(news))
        )

    def __enter__(self):
        return self

    def report(self):
        return self._reports.get(timeout=PATIENCE_SECONDS)


def first_report():
    with Opening() as opening:
        return opening.report()


def visit(address, secret=b"", ask=None):
    """How it ends, or else the way that the snapshots come once they come by UDP."""
    client = Client(ask or Join("Bob"), catalog.find, address, credentials=Credentials(invite_secret=secret))

    def outcome():
        client.update(time.perf_counter())
        return client.ending or client.traffic.transport == "UDP"

    try:
        return eventually(outcome)
    finally:
        client.leave()


def test_a_friend_in_another_town_comes_in_by_the_invite_alone(networks, gateway, processes):
    server = processes.start("server", "--open-port", "--with-parent", "--no-announce")
    first, second, third, fourth = (server.stdout.readline() for _ in range(4))
    assert first == f"listening on [::]:{PORT}\n" and second.startswith("invite: ")
    assert third.startswith("open: ") and fourth.startswith("internet: open: ")
    invite = Invite.parse(second)
    assert invite.addresses == tuple(Address(host, PORT) for host in (OUTSIDE, HOME_IPV6, HOME))
    assert {key: to[:3] for key, to in gateway.mappings.items()} == dict.fromkeys(
        (TCP, UDP), (HOME, PORT, 600)
    )

    assert visit(Address(HOME, PORT)) is True
    with networks.inside("away"):
        bot = processes.start("bot", "--host", invite.line(), "--name", "Annabel", "--seconds", 1, "--json")
        for address in invite.addresses[:2]:
            assert visit(address, invite.secret) is True
            assert visit(address).reason is visit(address, ask=ListRooms()).reason is Reason.INVITE
        assert '"connected": 1' in processes.finish(bot).stdout

        print("revoke", file=server.stdin, flush=True)
        renewed = Invite.parse(server.stdout.readline())
        assert "revoked" in visit(invite.addresses[0], invite.secret).text
        assert visit(renewed.addresses[0], renewed.secret) is True

    ended = processes.finish(server)
    assert ended.returncode == 0 and not gateway.mappings
    assert "Annabel" in ended.stderr and "invite" not in ended.stderr


def test_a_server_that_is_not_asked_leaves_the_router_and_miniupnpc_alone(gateway, processes):
    server = processes.start("server", "--with-parent", program=("-X", "importtime", "-m", "game"))
    ended = processes.finish(server)
    assert Invite.parse(ended.stdout.splitlines()[1]).addresses == (Address(HOME, PORT),)
    assert "net.invite" in ended.stderr and "miniupnpc" not in ended.stderr and not gateway.searches


def test_the_lease_is_renewed_and_a_new_outside_address_is_told(gateway, monkeypatch):
    monkeypatch.setattr(port_mapping, "LEASE_SECONDS", 1)
    with Opening() as opening:
        assert opening.report()[1] == (Address(OUTSIDE, PORT),)
        eventually(lambda: gateway.additions >= 4)
        gateway.outside = "198.51.100.2"
        assert opening.report()[1] == (Address("198.51.100.2", PORT),)


def test_after_a_crash_the_lease_runs_out(gateway, monkeypatch):
    monkeypatch.setattr(port_mapping, "LEASE_SECONDS", 1)
    mapping = port_mapping.PortMapping(PORT, HOME)
    mapping.find_router()
    mapping.open()
    assert gateway.additions == 2
    eventually(lambda: not gateway.mappings)


@pytest.mark.parametrize("taken", [TCP, UDP])
def test_a_port_in_use_is_left_to_its_owner_and_another_is_taken(gateway, taken):
    gateway.set(taken, NEIGHBOUR)
    with Opening() as opening:
        internet, [outside] = opening.report()
        assert internet.reach is Reach.OPEN and outside.port != PORT
        assert gateway.mappings.keys() == {taken, ("TCP", outside.port), ("UDP", outside.port)}
    assert gateway.mappings == {taken: NEIGHBOUR}


def test_a_port_in_use_is_named_if_the_router_gives_no_other(gateway):
    gateway.set(UDP, NEIGHBOUR)
    gateway.same_port_only = True
    assert "port 9876 to another device" in first_report()[0].text and gateway.mappings == {UDP: NEIGHBOUR}


def test_a_router_with_permanent_leases_only_gets_one_and_it_is_removed(gateway):
    gateway.only_permanent = True
    with Opening() as opening:
        assert "after a crash its rule would stay" in opening.report()[0].text
        assert [each.lease for each in gateway.mappings.values()] == [0, 0]
    assert not gateway.mappings


@pytest.mark.parametrize(
    ("setting", "value", "cause", "forwardable"),
    [
        ("description", "<root><device>A television</device></root>", "no UPnP", True),
        ("description", "", "no UPnP", True),
        ("refuses", True, "refused to open the port (Action not authorized)", True),
        ("outside", "100.64.3.4", "a carrier's NAT", False),
        ("outside", "10.0.0.2", "a second NAT", False),
        ("outside", "", "no address on the internet", False),
    ],
)
def test_each_obstacle_is_named_with_the_ways_that_remain(gateway, setting, value, cause, forwardable):
    setattr(gateway, setting, value)
    internet, addresses = first_report()
    assert cause in internet.text and "Tailscale" in internet.text and "room on a server" in internet.text
    assert (f"port {PORT} to {HOME}" in internet.text) is forwardable is (internet.reach is Reach.CLOSED)
    assert addresses == (Address(OUTSIDE, PORT),) * (setting == "refuses") and not gateway.additions


def test_a_search_that_the_system_forbids_says_so(networks, gateway, processes):
    with Browser() as browser:
        networks.nft("home", "table ip wall { chain out { type filter hook output priority 0; drop; }; }")
        try:
            eventually(lambda: browser.forbidden)
            run = processes.run("find", "--seconds", 0.2)
        finally:
            networks.nft("home", "delete table ip wall")
        eventually(lambda: not browser.forbidden)
    assert run.returncode == 1 and "Local Network" in run.stderr and "firewall" in run.stderr
