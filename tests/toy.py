"""A small game that has one of everything the engine replicates."""

from dataclasses import dataclass, replace

import esper
from construct import Int8sl, Int16sl, Int32sl, Struct

from components.players import Owner
from components.space import Position, Velocity
from components.wire import Smooth, replicated
from net.layout import Fixed, Real
from systems.engine.game import Game
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.replication.countdown import Countdown
from systems.replication.input import ReceiveInput, SendInput
from systems.replication.snapshots import ApplyReplication, Interpolation, Replicate

TOP_SPEED = 10


@replicated(Struct("dx" / Int8sl))
@dataclass(slots=True)
class Step:
    dx: int


@replicated(Struct("x" / Fixed(Int16sl)), smooth=Smooth(leap=500))
@dataclass(slots=True)
class Spot:
    x: float


@replicated(Struct("x" / Real), smooth=Smooth())
@dataclass(slots=True)
class Cloud:
    x: float


@replicated(Struct("number" / Int32sl))
@dataclass(slots=True)
class Note:
    number: int


@replicated(Struct("number" / Int32sl), private=True)
@dataclass(slots=True)
class Secret:
    number: int


class Shoes(ServerSystem):
    creates = (Owner, Spot, Secret, Note, Cloud, Velocity, Position)

    def joined(self, seat):
        self.world.spawn(Owner(seat), Spot(0), Secret(seat))


class Walk(System):
    subject = Owner
    writes = (Spot,)
    reads_input = True

    def process(self, tick):
        for command in tick.commands:
            walker = self.world.owned(command.seat, Spot)
            self.world.components[walker][Spot].x += command.input.dx
            self.changed(walker, Spot)

    def allow(self, entity, before, wanted, ticks):
        reach = TOP_SPEED * ticks
        return Spot(min(1000, before.x + reach, max(wanted.x, before.x - reach)))


class Drift(System):
    """It accumulates, so a tick too many or too few would show."""

    subject = Velocity
    reads = (Velocity,)
    writes = (Cloud,)

    def process(self, tick):
        for entity, (cloud, velocity) in esper.get_components(Cloud, Velocity):
            cloud.x += velocity.x * tick.seconds
            self.changed(entity, Cloud)


TOY = Game(
    name="toy",
    title="Toy",
    server=[ReceiveInput, Shoes, Walk, Drift, Countdown, Replicate],
    client=[ApplyReplication, SendInput, Drift, Countdown, Interpolation],
    predicts=[Walk],
    input=Step,
    seats=3,
    seconds=3000,
    countdown_seconds=0.2,
    game_over_seconds=1,
)


def toy(*, server_lacks=(), client_lacks=(), client_gains=(), **changes):
    return replace(
        TOY,
        server=[system for system in TOY.server if system not in server_lacks],
        client=[system for system in TOY.client if system not in client_lacks] + list(client_gains),
        **changes,
    )


def walk(person, *steps):
    for dx in steps:
        person.press(Step(dx))
