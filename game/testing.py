"""Whole matches in virtual time: the real server and real clients, joined in memory.

Once the package is installed, pytest finds the `host` fixture by itself.
"""

import hashlib
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar

import esper

from components.players import Score
from components.round import Phase
from game import catalog
from game.client.bots import Bot
from game.client.client import Client
from game.client.credentials import Credentials
from game.key_files import server_identity
from game.server.core import Server
from game.server.memory import MemoryLink
from game.server.options import Options
from game.server.room import Room
from game.server.service import Service
from game.sync_check import assert_in_sync
from net.account import Account
from net.address import LOOPBACK, Address
from net.conditioner import Conditioner, Conditions
from net.limits import TICK_HZ
from net.link import Link
from net.messages import Join
from net.text import likeness
from net.tls import Identity
from systems.engine.audit import STRICT_OPTION
from systems.engine.game import Game
from systems.engine.scene import Scene
from systems.engine.server_world import ServerWorld
from systems.engine.tick import Tick

__all__ = ["Conditions", "Match", "Person", "Phase", "Robot", "host"]

T = TypeVar("T")
C = TypeVar("C", bound="Observed")


class Script:
    """A pilot that plays what a test queues, one entry a tick."""

    def __init__(self) -> None:
        self.ticks: deque[Sequence[Any]] = deque()

    def inputs(self, scene: Scene, tick: Tick) -> Sequence[Any]:
        return self.ticks.popleft() if self.ticks else ()


class Observed(Client):
    """What tests ask of a client. `link_conditions` may be changed at any time."""

    link_conditions: Conditions
    frozen = False
    clock_rate = 1.0

    @property
    def seat(self) -> int | None:
        return self._scene().seat

    @property
    def score(self) -> int:
        assert self.seat is not None, "a spectator has no score"
        return self._scene().of(self.seat, Score).points

    def sees(self, kind: type[T]) -> list[T]:
        """Every component of that type in its scene, oldest first."""
        self._scene().enter()
        return [component for _, component in sorted(esper.get_component(kind), key=lambda pair: pair[0])]

    def own(self, kind: type[T]) -> T:
        """That component of what it owns."""
        scene = self._scene()
        entity = scene.owned(scene.seat, kind)
        assert entity is not None, f"seat {scene.seat} owns no {kind.__name__}"
        component: T = scene.components[entity][kind]
        return component

    def _scene(self) -> Scene:
        assert self.scene, f"this client is in no world: {self.ending}"
        return self.scene


class Person(Observed):
    def press(self, *inputs: Any) -> None:
        """Queues one tick's inputs."""
        assert isinstance(self.pilot, Script)
        self.pilot.ticks.append(inputs)


class Robot(Observed, Bot):
    pass


class _Watch(Service):
    """Keeps the results."""

    def __init__(self) -> None:
        self.results: list[dict[str, Any]] = []

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        self.results.append(result)


@cache
def _identity() -> Identity:
    with tempfile.TemporaryDirectory() as folder:
        return server_identity(Path(folder))


class _StrictServer(Server):
    def _fault(self, room: Room | None) -> None:
        """A fault in a system fails the test, instead of closing the room. What follows is only its wake."""
        if not self.counters.faults:
            self.counters.faults += 1
            raise


class Match:
    """`options` are the server's. The game need not be the catalog's: a test may edit its lists.

    With `audit`, a write that no system marked as changed fails the test. With `strict`, so does a fault.
    """

    def __init__(
        self,
        game: Game,
        *,
        services: Sequence[Service] = (),
        audit: bool = True,
        strict: bool = True,
        **options: Any,
    ) -> None:
        self.games = [game]
        """Those that its server and clients know beside the catalog's. A test may add to them."""
        self._watch = _Watch()
        self._folder = tempfile.TemporaryDirectory()  # Or a lasting game would play in the user's own world.
        options.setdefault("data", Path(self._folder.name))
        options.setdefault("seed", 1)
        options.setdefault("identity", _identity())
        options.setdefault("games", self.find_game)
        options["own"] = {**options.get("own", {}), STRICT_OPTION: audit}
        chosen = Options(game=game, **options)
        self.server = (_StrictServer if strict else Server)(chosen, [self._watch, *services])
        self.rng = Random(chosen.seed)
        self.clients: list[Observed] = []
        self.now = 0.0
        self.results = self._watch.results
        self.server.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for client in self.clients:
            client.leave()
        with self._folder:
            self.server.stop()

    def find_game(self, name: str = "", mode: str = "") -> Game:
        own = (game for game in self.games if name in ("", game.name) and mode in ("", game.mode))
        return next(own, None) or catalog.find(name, mode)

    @property
    def room(self) -> Room:
        assert self.server.rooms, f"no room is open: {[c.ending.text for c in self.clients if c.ending]}"
        return next(iter(self.server.rooms.values()))

    @property
    def world(self) -> ServerWorld:
        """The first room's, entered."""
        self.room.world.enter()
        return self.room.world

    def join(
        self,
        name: str = "Ann",
        *,
        link: Conditions | None = None,
        predict: bool | None = False,
        password: str = "",
        account: Account | None = None,
        origin: str = LOOPBACK,
        wait: bool = True,
        **asked: Any,
    ) -> Person:
        """A person, once they see the world or are refused. `asked` holds further fields of `Join`.

        Whoever comes under one name has one account, unless they are given another.
        """
        link = link or Conditions()
        account = account or Account(hashlib.sha256(likeness(name).encode()).digest())
        credentials = Credentials(password=password, account=account)
        person = Person(
            Join(name, **asked),
            self.find_game,
            dial=self.dial(link, origin),
            predict=predict,
            credentials=credentials,
        )
        person.pilot = Script()
        return self.add(person, link, wait)

    def bot(
        self,
        name: str = "Bot",
        *,
        link: Conditions | None = None,
        style: str = "",
        skill: float = 0.75,
        wait: bool = True,
        **asked: Any,
    ) -> Robot:
        link, rng = link or Conditions(), Random(self.rng.random())
        robot = Robot(
            Join(name, **asked), self.find_game, dial=self.dial(link), style=style, skill=skill, rng=rng
        )
        return self.add(robot, link, wait)

    def dial(self, link: Conditions, origin: str = LOOPBACK) -> Callable[[Address], Link]:
        return lambda _: Conditioner(MemoryLink(self.server, origin), link, Random(self.rng.random()))

    def add(self, client: C, link: Conditions, wait: bool = True) -> C:
        client.link_conditions = link
        self.clients.append(client)
        if wait:
            self.until(lambda: client.ending or (client.scene and client.scene.ready))
        return client

    def step(self, ticks: int = 1) -> None:
        """Each client has a frame, and then the server a tick."""
        for _ in range(ticks):
            self.now += 1 / TICK_HZ
            for client in self.clients:
                if not client.frozen:
                    client.update(self.now * client.clock_rate)
            self.server.now = self.now
            self.server.step()

    def run(self, seconds: float) -> None:
        self.step(round(seconds * TICK_HZ))

    def until(self, condition: Callable[[], object], seconds: float = 60) -> None:
        for _ in range(round(seconds * TICK_HZ)):
            if condition():
                return
            self.step()
        raise AssertionError(f"it did not happen within {seconds} seconds")

    def reach(self, phase: Phase, seconds: float = 300) -> None:
        self.until(lambda: self.room.world.round.phase >= phase, seconds)

    def start(self) -> Self:
        """Runs until the round is being played."""
        self.reach(Phase.PLAYING)
        return self

    def settle(self, seconds: float = 0.5) -> None:
        """Plays out what was queued, and lets the news get round."""
        self.until(lambda: not any(getattr(client.pilot, "ticks", None) for client in self.clients))
        self.run(seconds)

    def assert_in_sync(self, client: Client) -> None:
        """The client holds just what the server would send it afresh. Only for a world at rest.

        What runs in step may go on moving. It is compared at one and the same tick, so the match may
        run on until both sides have been there.
        """
        scene, world = client.scene, self.server.rooms[likeness(client.room)].world
        assert scene, f"this client is in no world: {client.ending}"
        assert_in_sync(scene, world, self.step)


def host() -> Iterator[Callable[..., Match]]:
    """A pytest fixture. `host(game, **options)` gives a `Match`, and closes it after the test."""
    matches: list[Match] = []

    def make(game: Game, **options: Any) -> Match:
        matches.append(Match(game, **options))
        return matches[-1]

    yield make
    for match in reversed(matches):
        match.close()


with suppress(ModuleNotFoundError):  # Matches need no pytest.
    import pytest

    host = pytest.fixture(host)
