"""Whole matches in virtual time: the real server and real clients, joined in memory."""

from collections import deque
from random import Random
from unittest import mock

import esper

from components.dirty import Dirty
from components.players import Presence, Score
from components.round import Phase
from components.wire import WIRES
from game import catalog
from game.client.bots import Bot
from game.client.client import Client
from game.server.core import Server
from game.server.memory import MemoryLink
from game.server.options import Options
from game.server.service import Service
from net.conditioner import Conditioner, Conditions
from net.limits import TICK_HZ
from net.messages import Join
from systems.engine.placement import Placement


class Script:
    """A pilot that plays what a test queues, one entry a tick."""

    def __init__(self):
        self.ticks = deque()

    def inputs(self, scene, tick):
        return self.ticks.popleft() if self.ticks else ()


class Seen:
    """What tests ask of a client. `link_conditions` may be changed at any time."""

    frozen = False
    clock_rate = 1.0

    @property
    def seat(self):
        return self.scene.seat

    @property
    def score(self):
        return self.scene.of(self.seat, Score).points

    def sees(self, kind):
        self.scene.enter()
        return [component for _, component in sorted(esper.get_component(kind), key=lambda pair: pair[0])]

    def own(self, kind):
        return self.scene.components[self.scene.owned(self.seat, kind)][kind]


class Person(Seen, Client):
    def press(self, *inputs):
        """Queues one tick's inputs."""
        self.pilot.ticks.append(inputs)


class Robot(Seen, Bot):
    pass


class Watch(Service):
    """Keeps the results, and fails on a write that was not marked as changed."""

    def __init__(self, audit):
        self.results, self._audit = [], audit

    def finished(self, room, result):
        self.results.append(result)

    def tick(self, now):
        for room in self.server.rooms.values() if self._audit else ():
            if room.tick % 7 == 0:
                audit(room.world)


def audit(world):
    for components in world.components.values():
        for entry in components[Dirty].entries.values():
            if not entry.live and entry not in world.unwritten:
                assert entry.record == entry.encode(), f"{entry.value} changed, but no system said so"


class StrictServer(Server):
    def _fault(self, room):
        raise  # A fault in a system fails the test, instead of closing the room.


class Match:
    """`options` are the server's. The game need not be the catalog's: a test may edit its lists."""

    def __init__(self, game, *, services=(), audit=True, strict=True, **options):
        self._catalog = mock.patch.dict(catalog._guests)
        self._catalog.start()
        if game.name in catalog.names():
            catalog._guests[game.name] = catalog.modes(game.name)
        catalog.register(game)
        self._watch = Watch(audit)
        options = Options(game=game, **{"seed": 1} | options)
        self.server = (StrictServer if strict else Server)(options, [self._watch, *services])
        self.rng = Random(options.seed)
        self.clients, self.now = [], 0.0
        self.results = self._watch.results
        self.server.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for client in self.clients:
            client.leave()
        self.server.stop()
        self._catalog.stop()

    @property
    def room(self):
        return next(iter(self.server.rooms.values()))

    @property
    def world(self):
        """The first room's, entered."""
        self.room.world.enter()
        return self.room.world

    def join(
        self, name="Ann", *, link=None, predict=False, password="", origin="loopback", wait=True, **asked
    ):
        """A person, once they see the world or are refused. `link` is a Conditions; the rest is Join's."""
        link = link or Conditions()
        person = Person(Join(name, **asked), dial=self.dial(link, origin), predict=predict, password=password)
        person.pilot = Script()
        return self.add(person, link, wait)

    def bot(self, name="Bot", *, link=None, style="", skill=0.75, wait=True, **asked):
        link = link or Conditions()
        rng = Random(self.rng.random())
        robot = Robot(Join(name, **asked), dial=self.dial(link), style=style, skill=skill, rng=rng)
        return self.add(robot, link, wait)

    def dial(self, link, origin="loopback"):
        return lambda _: Conditioner(MemoryLink(self.server, origin), link, Random(self.rng.random()))

    def add(self, client, link, wait=True):
        client.link_conditions = link
        self.clients.append(client)
        if wait:
            self.until(lambda: client.ending or (client.scene and client.scene.ready))
        return client

    def step(self, ticks=1):
        """Each client has a frame, and then the server a tick."""
        for _ in range(ticks):
            self.now += 1 / TICK_HZ
            for client in self.clients:
                if not client.frozen:
                    client.update(self.now * client.clock_rate)
            self.server.now = self.now
            self.server.step()

    def run(self, seconds):
        self.step(round(seconds * TICK_HZ))

    def until(self, condition, seconds=60):
        for _ in range(round(seconds * TICK_HZ)):
            if condition():
                return
            self.step()
        raise AssertionError(f"it did not happen within {seconds} seconds")

    def reach(self, phase, seconds=300):
        self.until(lambda: self.room.world.round.phase >= phase, seconds)

    def start(self):
        """Runs until the round is being played."""
        self.reach(Phase.PLAYING)
        return self

    def settle(self, seconds=0.5):
        """Plays out what was queued, and lets the news get round."""
        self.until(lambda: not any(getattr(client.pilot, "ticks", None) for client in self.clients))
        self.run(seconds)

    def assert_in_sync(self, client):
        """The client holds just what the server would send it afresh. Only for a world at rest."""
        scene, world = client.scene, self.server.rooms[client.room.casefold()].world
        expected = {(i, k): v for i, k, v in world.schema.decode(world.snapshot(scene.seat, None))}
        actual = {}
        for entity, known in scene.known.items():
            for kind in known:
                key = scene.net_ids[entity], kind
                in_step = (
                    scene.placements.get((entity, kind)) is Placement.IN_STEP
                )  # It is at another tick here.
                wire = WIRES[kind]
                actual[key] = (
                    expected.get(key)
                    if in_step or wire.internal
                    else wire.unpack(wire.pack(scene.components[entity][kind]))[0]
                )
        for key in [key for key in expected.keys() & actual.keys() if key[1] is Presence]:
            expected[key].ping_ms = actual[key].ping_ms  # It is never at rest.
        assert actual == expected
