import socket
import subprocess
import tempfile
import threading
from argparse import ArgumentTypeError
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from components.round import Phase
from game import catalog, services
from game.catalog.fruit import NINJAS
from game.client.credentials import Credentials
from game.errors import Failure
from game.key_files import server_identity
from game.server.memory import MemoryLink
from game.server.options import Options
from game.services.directory import Directory
from game.services.directory_service import ROUTE_SECONDS, DirectoryService
from game.testing import Match, Person
from net.address import Address
from net.listing import Listing
from net.messages import Join, ListRooms, Redirect
from tests.processes import require
from tests.waiting import eventually

EAST, WEST = Address("127.0.0.1", 1001), Address("127.0.0.1", 1002)  # Names only: nobody dials them.
DOJO = Listing("Dojo", "fruit", "ninjas", "playing", 2, 5, False)


class Redis:
    def __init__(self, folder):
        require("redis-server")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._folder, self.url = folder, f"redis://127.0.0.1:{self._port}"
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL)
        eventually(self._listens)

    def close(self):
        self._process.kill()
        self._process.wait()

    def _listens(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)):
            return True


@pytest.fixture
def redis(tmp_path):
    with closing(Redis(tmp_path)) as started:
        yield started


@cache
def identity_of(server):
    with tempfile.TemporaryDirectory() as folder:
        return server_identity(Path(folder))


def key_of(server):
    return identity_of(server).key


def to(server):
    return Redirect(*server, key_of(server))


@pytest.fixture
def directory(redis, monkeypatch):
    monkeypatch.setattr("game.services.directory.TIMEOUT_SECONDS", 30)
    with ExitStack() as stack:
        yield lambda me, lease=600: stack.enter_context(closing(Directory(redis.url, me, key_of(me), lease)))


class Fleet:
    """Two servers in virtual time that share a real directory."""

    def __init__(self, directory):
        self.services = {me: DirectoryService(directory(me)) for me in (EAST, WEST)}
        self.matches = {
            me: Match(NINJAS, services=[self.services[me]], players=1, identity=identity_of(me))
            for me in (EAST, WEST)
        }

    def ask(self, address, ask, **given):
        person = Person(
            ask,
            catalog.find,
            address,
            dial=lambda at: MemoryLink(self.matches[at].server, "loopback"),
            credentials=Credentials(**given),
        )
        self.matches[EAST].add(person, None, wait=False)
        return person

    def join(self, *wishes):
        people = [self.ask(address, Join("Ann", room)) for address, room in wishes]
        self.until(lambda: all(person.room or person.ending for person in people))
        return [person.ending or person.address for person in people]

    def rooms_seen_at(self, address):
        person = self.ask(address, ListRooms())
        self.until(lambda: person.ending)
        return sorted(listing.room for listing in person.listings)

    def until(self, condition):
        eventually(lambda: self._step() or condition())

    def _step(self):
        for match in self.matches.values():
            # Virtual time stands still for the real directory, so a slow machine times nobody out.
            wait([answer for answer, _ in match.server.handshake.waiting.values()])
            match.step()

    def close(self):
        for match in reversed(self.matches.values()):
            match.close()


@pytest.fixture
def fleet(directory):
    with closing(Fleet(directory)) as started:
        yield started


def test_new_rooms_are_spread_and_every_server_lists_them_all(fleet):
    assert sorted(fleet.join(*[(EAST, room) for room in "abcd"])) == [EAST, EAST, WEST, WEST]
    fleet.until(lambda: fleet.rooms_seen_at(EAST) == fleet.rooms_seen_at(WEST) == list("abcd"))


def test_a_private_room_is_reached_through_any_server_and_listed_by_none(fleet):
    def enter(address, join):
        person = fleet.ask(address, join, room_password="pw")
        fleet.until(lambda: person.room or person.ending)
        return person.ending or person.address

    place = enter(EAST, Join("Ann", "den", private=True, fresh=True))
    fleet.join((EAST, "a"), (EAST, "b"))
    fleet.until(lambda: fleet.rooms_seen_at(EAST) == fleet.rooms_seen_at(WEST) == ["a", "b"])
    assert [enter(address, Join("Bob", "den")) for address in (EAST, WEST)] == [place, place]
    assert {ending.reason.name for ending in fleet.join((EAST, "den"), (WEST, "den"))} == {"PRIVATE"}


def test_two_who_open_one_name_at_once_meet(fleet):
    first, second = fleet.join((EAST, "Dojo"), (WEST, "DOJO"))
    assert first == second
    assert [len(room.seats) for m in fleet.matches.values() for room in m.server.rooms.values()] == [2]


def test_a_draining_server_sends_newcomers_on(fleet, directory):
    fleet.matches[EAST].server.drain()
    probe, names = directory(Address("127.0.0.1", 1003)), iter(range(10**6))
    fleet.until(lambda: all(probe.place(f"probe {next(names)}") == [to(WEST)] for _ in range(20)))
    assert fleet.join((EAST, "dojo")) == [WEST]


def test_rounds_go_on_without_the_directory_and_are_shared_again_when_it_is_back(fleet, redis):
    assert fleet.join((EAST, "old")) == [EAST]
    room = fleet.matches[EAST].room
    redis.close()
    assert fleet.join((EAST, "new")) == [EAST]
    fleet.until(lambda: room.world.round.phase is Phase.PLAYING and not fleet.services[WEST].connected)
    assert fleet.rooms_seen_at(WEST) == []
    redis.start()
    fleet.until(lambda: fleet.rooms_seen_at(WEST) == ["new", "old"])
    assert fleet.join((WEST, "old")) == [EAST]


@contextmanager
def held_back(directory):
    """Its placements wait until the block ends. Yields those that were asked for."""
    place, calls, released = directory.place, [], threading.Event()
    directory.place = lambda *rooms: calls.append(rooms) or (released.wait() and place(*rooms))
    try:
        yield calls
    finally:
        released.set()


def test_whoever_a_slow_directory_keeps_waiting_gets_their_room_here(directory):
    slow = directory(EAST)
    with Match(NINJAS, services=[DirectoryService(slow)]) as match, held_back(slow):
        people = [match.join(room=f"room {number}", wait=False) for number in range(30)]
        match.until(lambda: len(match.server.handshake.waiting) == len(people))
        match.run(ROUTE_SECONDS + 0.2)
        assert [person.room for person in people] == [f"room {number}" for number in range(30)]


def test_a_crowd_is_placed_in_one_call(directory):
    slow = directory(EAST)
    service = DirectoryService(slow)
    with Match(NINJAS, services=[service]):
        with held_back(slow) as calls:
            places = [service.route("first")]
            eventually(lambda: calls)
            places += [service.route(f"room {number}") for number in range(30)]
        wait(places)
        assert list(map(len, calls)) == [1, 30]


@pytest.mark.parametrize(
    "option", ["socket_timeout=-1", "encoding=sekret", "socket_connect_timeout=nan", "retry=sekret"]
)
def test_an_option_that_fails_only_in_use_stops_the_start_in_one_line(redis, option, caplog):
    with closing(DirectoryService(Directory(f"{redis.url}?{option}", EAST, key_of(EAST)))) as service:  # noqa: SIM117
        with pytest.raises(Failure, match="takes a URL"):
            Match(NINJAS, services=[service])
    assert caplog.text == ""


@pytest.mark.parametrize("url", ["redis://:sekret@a..b", f"rediss://{'a' * 64}", "redis://.:6379"])
def test_a_host_that_can_be_no_name_is_refused_in_one_line(url):
    with pytest.raises(Failure, match="no possible name") as error:
        services.chosen(Options(game=NINJAS, directory=url, advertise="127.0.0.1"))
    assert "sekret" not in str(error.value)


def test_racing_claims_agree(directory):
    servers = [Address("127.0.0.1", port) for port in range(1001, 1005)]
    views = {me: directory(me) for me in servers}
    for view in views.values():
        view.renew([], capacity=99)
    with ThreadPoolExecutor(4) as pool:
        places = list(pool.map(lambda me: [views[me].place(str(n))[0] or to(me) for n in range(40)], servers))
    assert places == [places[0]] * 4
    assert [places[0].count(to(me)) for me in servers] == [10] * 4


def test_a_full_server_gets_no_more(directory):
    east, west = directory(EAST), directory(WEST)
    east.renew([DOJO], capacity=1)
    west.renew([], capacity=9)
    assert east.place("a", "b", "c", "dojo") == [to(WEST)] * 3 + [None]


def test_the_rooms_of_a_dead_server_expire_and_those_of_a_stopped_one_go_at_once(directory):
    east, dying, west = directory(EAST), directory(EAST, lease=0.05), directory(WEST)
    east.renew([DOJO], capacity=9)
    assert (west.renew([], capacity=9), west.place("dojo")) == ([DOJO], [to(EAST)])
    east.leave()
    assert west.renew([], capacity=9) == []
    dying.renew([replace(DOJO, room="attic")], capacity=9)
    eventually(lambda: west.renew([], capacity=9) == [])
    assert west.place("attic") == [None]


@pytest.mark.parametrize(
    ("url", "advertise", "cause"),
    [
        ("redis://127.0.0.1", None, "needs --advertise"),
        ("redis://127.0.0.1", "a b", "is not a host"),
        ("redis://127.0.0.1", "0.0.0.0:9876", "players can dial"),
        ("redis://127.0.0.1", "[::]:9876", "players can dial"),
        ("127.0.0.1:6379", "127.0.0.1", "takes a URL"),
        ("redis://127.0.0.1:99999", "127.0.0.1", "takes a URL"),
        ("redis://[::1", "127.0.0.1", "takes a URL"),
        ("redis://127.0.0.1?sekret=1", "127.0.0.1", "takes a URL"),
        ("redis://ann:sekret/word@127.0.0.1", "127.0.0.1", "takes a URL"),
    ],
)
def test_wrong_options_are_named_without_the_password(url, advertise, cause):
    with pytest.raises(ArgumentTypeError, match=cause) as error:
        services.chosen(Options(game=NINJAS, directory=url, advertise=advertise))
    assert "sekret" not in str(error.value)
