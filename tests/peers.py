"""Whole games between peers in virtual time, on a LAN in memory that can lose, delay and split."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import cache
from ipaddress import IPv4Network
from random import Random

from components.astro import PIECES, Course, Design, Field, Helm, Rock, Ship, Shot, Split
from components.players import Player, Score
from game.catalog.astro import CLASSIC
from game.peer.seating import Card
from game.peer.session import PeerSession
from net.address import Address
from net.conditioner import Conditions, Lane
from net.mesh.admission import Access, group_key
from net.mesh.network import Heard
from net.messages import NO_SEAT
from net.tcp import Closed, Connected, Received
from systems.astro.chart import chart_of
from systems.astro.flight import place_of, pose_of, wrapped
from systems.astro.impacts import Collisions, Crashes

UDP_HEADER_BYTES, TCP_HEADER_BYTES = 28, 52
LOST_SYN_SECONDS, FIRST_RESEND_SECONDS = 1.0, 0.2
LOCAL = IPv4Network("10.0.0.0/24")
key_of = cache(group_key)


@dataclass(eq=False)
class Pipe:
    """One way of a TCP link. Across a split it stalls, and tries again after 0.2, 0.6, 1.4 s and so on."""

    writer: "Socket"
    reader: "Socket"
    number: int
    lane: Lane
    opens_at: float
    open: bool = False
    stalled: list = field(default_factory=list)
    retry_at: float = 0
    backoff: float = FIRST_RESEND_SECONDS


class Socket:
    """One machine's `Network`."""

    def __init__(self, lan, host=None):
        self.lan, self.address = lan, Address(host or f"10.0.0.{len(lan.sockets) + 1}", 9574)
        lan.sockets[self.address] = self
        self.datagrams = Lane(lan.conditions, lan.rng, reliable=False)
        self.events, self.incoming, self.outgoing = [], [], {}
        self.side, self.alive, self.firewalled = 0, True, False
        self.distance = 0.0
        """The seconds that all it sends and is sent takes, beyond the LAN's own lag."""
        self.sent, self.written, self.dialled, self.hung_up = [], {}, [], set()
        self.ip_bytes = 0
        """Sent, with headers, and with an acknowledgement of its own for every segment received."""

    def reaches(self, other):
        return self.alive and other.alive and self.side == other.side and {self, other} not in self.lan.cuts

    def poll(self, now):
        now = self.lan.now
        for pipe in self.outgoing.values():
            if not pipe.open and now >= pipe.opens_at:
                if not self.reaches(pipe.reader):
                    pipe.opens_at = now + LOST_SYN_SECONDS
                    continue
                pipe.open = True
                pipe.reader.incoming.append(pipe)
                lane = Lane(self.lan.conditions, self.lan.rng, reliable=True)
                back = pipe.reader.outgoing[pipe.number] = Pipe(
                    pipe.reader, self, pipe.number, lane, now, True
                )
                self.incoming.append(back)
                self.events.append(Connected(pipe.number))
                self.write(pipe.number, b"")
        events, self.events = self.events + list(self.datagrams.take(now)), []
        for pipe in self.incoming:
            if pipe.lane or pipe.stalled:
                events += self._arrivals(pipe, now)
        return events

    def _arrivals(self, pipe, now):
        pipe.stalled += pipe.lane.take(now)
        if not pipe.stalled or now < pipe.retry_at:
            return []
        if not self.reaches(pipe.writer):
            pipe.retry_at, pipe.backoff = now + pipe.backoff, 2 * pipe.backoff
            return []
        arrived, pipe.stalled, pipe.backoff = pipe.stalled, [], FIRST_RESEND_SECONDS
        return arrived

    def multicast(self, data):
        self.sent.append(data)
        self.ip_bytes += UDP_HEADER_BYTES + len(data)
        for other in self.lan.sockets.values() if self.lan.multicast else ():
            if other is not self and self.reaches(other):
                other.datagrams.put(
                    self.lan.now + self.distance + other.distance, Heard(data, self.address.host)
                )

    def dial(self, address):
        lan, number = self.lan, next(self.lan.numbers)
        self.dialled.append(address)
        if address in lan.sockets and not lan.sockets[address].firewalled:
            handshake = sum(self._leg() for _ in ("SYN", "SYN-ACK"))
            lane = Lane(lan.conditions, lan.rng, reliable=True)
            self.outgoing[number] = Pipe(self, lan.sockets[address], number, lane, lan.now + handshake)
        return number

    def _leg(self):
        link, rng = self.lan.conditions, self.lan.rng
        lost = rng.uniform(0, 100) < link.loss_percent
        return (link.lag_ms / 2 + rng.uniform(0, link.jitter_ms)) / 1000 + LOST_SYN_SECONDS * lost

    def write(self, link, data):
        self.written.setdefault(link, []).append(data)
        if not (pipe := self.outgoing.get(link)):  # A test made the link up.
            return
        self.ip_bytes += TCP_HEADER_BYTES + len(data)
        pipe.reader.ip_bytes += TCP_HEADER_BYTES
        if pipe in pipe.reader.incoming:
            delay = self.distance + pipe.reader.distance
            pipe.lane.put(self.lan.now + delay, Received(link, data, self.address.host))
        elif self.reaches(pipe.reader):
            self.events.append(Closed(link, "connection reset"))

    def hang_up(self, link):
        self.hung_up.add(link)
        if pipe := self.outgoing.pop(link, None):
            pipe.lane.put(self.lan.now, Closed(link, "it hung up"))
        self.incoming = [pipe for pipe in self.incoming if pipe.number != link]

    def close(self):
        pass


class HeldInput:
    """A pilot that holds whatever `helm` it is given, or lets go."""

    helm = None

    def inputs(self, scene, tick):
        return [self.helm or Helm()]


class Machine(PeerSession):
    """A peer on a machine of its own, whose clock starts anywhere and may run fast or slow."""

    def __init__(
        self, lan, name, *, ship="dart", join=None, pace=1.0, game=None, password=None, host=None, local=LOCAL
    ):
        self.socket = Socket(lan, host)
        key = key_of(lan.password if password is None else password)
        access = Access((local,), key, joined=bool(join)) if lan.sealed else None
        self.lan, self.name, self.pace, self.epoch = lan, name, pace, lan.rng.uniform(0, 1e5)
        card = Card(name, False, lan.rng.randrange(10**12), NO_SEAT)
        game, rng = game or lan.game, Random(lan.rng.random())
        super().__init__(
            game,
            self.socket,
            card,
            game.peers.outfits.load(ship),
            self.time,
            access=access,
            join=join,
            rng=rng,
        )
        self.pilot, self.frozen = HeldInput(), False

    @property
    def time(self):
        return self.epoch + self.lan.now * self.pace

    @property
    def world(self):
        self.peer.world.enter()
        return self.peer.world

    @property
    def entity(self):
        return self.world.players[self.peer.seat]

    def own(self, kind):
        return self.world.of(self.peer.seat, kind)

    @property
    def chart(self):
        return chart_of(self.world, self.world.tick.number)

    def sees(self, kind):
        """Rocks and shots are those that are there for the next tick."""
        chart, time = self.chart, self.world.tick.number + 1
        if kind is Rock:
            return chart.rocks(time)
        if kind is Shot:
            return [shot for _, shot in self.world.every(Shot) if chart.is_live(shot, time)]
        return [components[kind] for components in self.world.components.values() if kind in components]

    def hit(self, number):
        """As if a shot of this peer's had just struck that rock."""
        (current,), tick = self.sees(Field), self.world.tick.number
        self.world.spawn(Split(current.level, current.seed, number, tick, self.own(Ship).badge, 1))

    def clear_field(self):
        for current in self.sees(Field) if self.scene and self.peer.seat is not None else ():
            for number in range(current.rocks * PIECES):
                if number % PIECES:
                    self.hit(number)

    def rock(self, number):
        return next(rock for rock in self.sees(Rock) if rock.number == number)

    def pose(self):
        return pose_of(self.own(Course), self.world.tick.number)

    def place_of(self, rock):
        return place_of(rock, self.world.tick.number)

    def move_to(self, place):
        """At rest, facing east."""
        place = wrapped(place)
        self.world.add(self.entity, Course(place.real, place.imag, 0, 0, 0, 0, False, self.world.tick.number))

    def hold(self, helm, seconds):
        self.pilot.helm = helm
        self.lan.run(seconds)
        self.pilot.helm = None

    def shoot_at(self, target):
        """One shot at a rock or at another peer's ship, from so near that nothing can be in the way."""
        place = self.place_of(target) if isinstance(target, Rock) else target.pose().place
        self.move_to(place - 30)
        self.hold(Helm(fire=True), seconds=0.1)
        self.lan.run(0.9)

    def names(self):
        return sorted(player.name for player in self.sees(Player))

    def beliefs(self):
        """All that must come to be the same on every peer."""
        world = self.world
        ships = {
            seat: [world.components[entity].get(kind) for kind in (Player, Score, Ship, Design, Course)]
            for seat, entity in world.players.items()
        }
        wrecked = {ship.badge for ship in self.sees(Ship) if self.chart.wrecked_at(ship) < math.inf}
        rocks = sorted(self.sees(Rock), key=lambda rock: rock.number)
        return {"field": self.sees(Field), "rocks": rocks, "ships": ships, "wrecked": wrecked}


class Lan:
    def __init__(
        self,
        seed=0,
        conditions=None,
        *,
        multicast=True,
        game=CLASSIC,
        frame_seconds=1 / 60,
        password="",
        sealed=True,
    ):
        self.password, self.sealed = password, sealed
        self.rng, self.conditions = Random(seed), conditions or Conditions()
        self.multicast, self.game, self.frame_seconds = multicast, game, frame_seconds
        self.now, self.numbers = 0.0, itertools.count()
        self.sockets, self.cuts, self.players, self._everyone = {}, [], [], []

    def start(self, name, **options):
        self.players.append(Machine(self, name, **options))
        self._everyone.append(self.players[-1])
        return self.players[-1]

    def join(self, *names, asleep=False, **options):
        """Starts them one by one, each once the last has its ship, as if its pilot had touched a key."""
        for name in names:
            player = self.start(name, **options)
            if not asleep:
                self.until(lambda player=player: player.scene)
                player.world.add(player.entity, replace(player.own(Ship), woke=0))
            self.until(lambda player=player: player.scene and self.agrees())
        return self.players[-len(names) :] if len(names) > 1 else self.players[-1]

    def kill(self, player):
        player.socket.alive = False
        self.players.remove(player)

    def quit(self, player):
        player.leave()
        self.players.remove(player)

    def split(self, *players):
        """Cuts these off from the rest. With nobody, it heals the split."""
        for player in self.players:
            player.socket.side = int(player in players)

    def step(self):
        self.now += self.frame_seconds
        for player in list(self.players):
            if not player.frozen:
                player.update(player.time)
            if player.ending:
                self.quit(player)

    def run(self, seconds):
        for _ in range(round(seconds / self.frame_seconds)):
            self.step()

    def until(self, condition, seconds=5):
        """Returns how long it took."""
        start = self.now
        while not condition():
            assert self.now - start < seconds, "it did not happen in time"
            self.step()
        return self.now - start

    def agrees(self):
        beliefs = [player.beliefs() for player in self.players]
        complete = all(len(each["ships"]) == len(self.players) and each["field"] for each in beliefs)
        return complete and all(each == beliefs[0] for each in beliefs)

    def clock_spread_ticks(self):
        times = [player.peer.mesh.clock.present for player in self.players]
        return max(times) - min(times)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for player in self._everyone:
            player.leave()


def without(*systems):
    """The game less some of its systems. Without `Crashes`, ships do not collide either. Its wire stays."""
    systems += (Collisions,) * (Crashes in systems)
    return replace(CLASSIC, server=[system for system in CLASSIC.server if system not in systems])
