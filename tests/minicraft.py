"""A Minicraft world to test in, and a model of the clients that students write."""

from collections import deque
from dataclasses import replace

import sexpdata

from components.minicraft import TILE_CELLS, TILES, Act, Direction, Material, Miner, SavedWorld, Verb
from components.minicraft.rush import Docket
from components.players import Score
from game.catalog.minicraft import MINICRAFT, RUSH
from game.server.service import Service
from game.services.minicraft.gateway import Gateway
from game.testing import Match
from systems.minicraft.borders import Borders
from systems.minicraft.gold_spawner import GoldSpawner
from systems.minicraft.grid import cell_of, tile_of, under, within_tile
from systems.minicraft.land import Land
from systems.minicraft.rush.rules import RECOVERY_TICKS
from systems.minicraft.rush.strikes import Strikes
from systems.minicraft.stacks import fuse_of, material_of

GRASS, WATER, ROCK, WOOD, GOLD, TNT = Material
LEFT, RIGHT, UP, DOWN = (Act(Verb.MOVE, direction) for direction in Direction)
SMASH = Act(Verb.SMASH)
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
HOME = 44
"""The tile on which everyone arrives. Its cells run from 80 to 99 both ways."""


def place(material):
    return Act(Verb.PLACE, material=material)


def turn(direction):
    return Act(Verb.TURN, direction)


class Pit(Match):
    """A round of `rush` that is under way on plain grass, with no gold but what is laid."""

    def __init__(self, *links, **options):
        game = replace(RUSH, server=[s for s in RUSH.server if s is not Strikes], countdown_seconds=0.1)
        super().__init__(game, players=len(links), **options)
        self.people = [self.join(name, link=link) for name, link in zip(("Ann", "Bob"), links, strict=False)]
        for cell in Land(self.world).cells(HOME):
            self.lay(*cell, GRASS)
        self.start().step(3)

    def stack(self, x, y):
        return list(Land(self.world).stack((x, y)))

    def lay(self, x, y, *items):
        Land(self.world).put((x, y), bytes(items))

    def put(self, person, x, y, facing=Direction.RIGHT, gold=0):
        world = self.world
        world.add(world.players[person.seat], Miner(x, y, facing))
        world.add(world.players[person.seat], Score(gold))
        world.one(Docket).cells[person.seat] = x, y

    def play(self, person, *acts):
        for act in acts:
            person.press(act)
            self.step(RECOVERY_TICKS[act.verb])
        self.run(0.25)


class MemoryListener(Service):
    """Stands in for the listener's sockets."""

    def __init__(self):
        self.students = []

    def began(self, room):
        self.gateway = Gateway(room)

    def tick(self, now):
        for student in self.students:
            student.deliver_up(now)
        self.gateway.tick(now)
        for student in self.students:
            student.deliver_down(now)


class Meadow(Match):
    """All grass, never saved, and without buried gold unless it is asked for."""

    def __init__(self, gold=False, own=(), game=MINICRAFT, **options):
        server = [system for system in game.server if gold or system is not GoldSpawner]
        saved_world = SavedWorld(1, [(bytes([GRASS]),) * TILE_CELLS] * (TILES * TILE_CELLS), {})
        self.listener = MemoryListener()
        game, own = (
            replace(game, server=server, services=tuple),
            {"saved_world": saved_world, "spawn_tile": (4, 4), **dict(own)},
        )
        super().__init__(game, services=[self.listener], own=own, **options)

    def stack(self, x, y):
        return list(Land(self.world).stack((x, y)))

    def lay(self, x, y, *items):
        Land(self.world).put((x, y), bytes(items))

    def miner(self, player):
        return self.world.of(player.seat, Miner)

    def carry(self, player, x, y, facing=Direction.RIGHT):
        borders = next(system for system in self.world.systems if isinstance(system, Borders))
        borders.carry(player.seat, (x, y), facing)

    def stand(self, name, x, y, facing=Direction.RIGHT, **asked):
        person = self.join(name, **asked)
        self.carry(person, x, y, facing)
        self.until(lambda: person.scene.of(person.seat, Miner) == Miner(x, y, facing))
        return person

    def play(self, person, *acts):
        for act in acts:
            person.press(act)
        self.settle(0.2)

    def call(self, origin="loopback"):
        student = Student(self.listener.gateway.admit(origin, self.now))
        self.listener.students.append(student)
        return student

    def crowd(self, count, origin="loopback"):
        """Registered students who take no notice of what they are sent."""
        students = []
        for _ in range(count):
            students.append(student := self.call(origin))
            student.listens = False
            student.write("(REGISTER ((name student)))\n")
            self.step()
        return students

    def student(self, x, y, facing=Direction.RIGHT, lag_seconds=0):
        """One whose map has long since arrived."""
        student = self.call()
        student.write("(REGISTER ((name student)))\n")
        self.until(lambda: student.cells)
        self.carry(student, x, y, facing)
        self.run(1.1)
        student.heard.clear()
        student.lag_seconds = lag_seconds
        return student

    def truth(self, player):
        """The player's tile, in the form in which a student keeps it."""
        world, tile = self.world, tile_of(under(self.miner(player)))
        cells = {
            within_tile(cell): list(map(_spelt, stack)) for cell, stack in Land(world).cells(tile).items()
        }
        miners = {seat: world.of(seat, Miner) for seat in world.players}
        return cells, {
            seat: (*within_tile(under(miner)), miner.facing.name.lower())
            for seat, miner in miners.items()
            if tile_of(under(miner)) == tile
        }

    def gold(self, tile=HOME):
        return {cell: stack for cell, stack in Land(self.world).cells(tile).items() if GOLD in stack}

    def pave(self, *items):
        for x in range(TILE_CELLS):
            for y in range(TILE_CELLS):
                self.lay(*cell_of(HOME, x, y), *items)


def _spelt(item):
    return ["tnt", fuse_of(item)] if fuse_of(item) else material_of(item).name.lower()


def parsed(line):
    """Read by another library than the listener's."""

    def plain(value):
        return (
            [plain(part) for part in value]
            if isinstance(value, list)
            else value
            if type(value) is int
            else str(value)
        )

    return plain(sexpdata.loads(line))


class Copy:
    """A student's own copy of the tile. It shares no code with the server, and objects as real ones do."""

    def __init__(self):
        self.seat, self.tile, self.cells, self.players = None, None, {}, {}

    @property
    def copy(self):
        return self.cells, self.players

    def hear(self, message):
        match message:
            case ["map", seat, tile, cells]:
                self.seat, self.tile = seat, tile
                self.cells = {tuple(at): stack for at, stack, _ in cells}
                self.players = {seat: (*at, way) for at, _, players in cells for seat, way in players}
                assert len(self.cells) == 400 and self.seat in self.players
                for stack in self.cells.values():
                    assert ["tnt", 0] not in stack
                    assert all(self._fits(item, stack[n + 1 :]) for n, item in enumerate(stack))
            case ["join", [seat, way], x, y] if seat not in self.players:
                self.players[seat] = x, y, way
            case ["left", seat] if seat != self.seat:
                del self.players[seat]
            case ["burygold", *_]:
                self.apply(None, message)
            case ["move" | "smash" | "place" as verb, seat, *rest] if seat != self.seat:
                self.apply(seat, [verb, *rest])
            case _:
                raise AssertionError(f"a real client would give up on {message}")

    def apply(self, seat, action):
        match action:
            case ["move", way]:
                target = self._ahead(seat, way)
                free = self.cells.get(target, ["rock"])[:1] != ["rock"]
                self.players[seat] = (*(target if free else self.players[seat][:2]), way)
            case ["smash"]:
                del self.cells.get(self._ahead(seat), [])[:1]
            case ["place", material]:
                stack = self.cells.get(self._ahead(seat), [])
                if self._fits(material, stack):
                    stack.insert(0, ["tnt", 30] if material == "tnt" else material)
            case ["burygold", x, y] if self.cells[x, y]:
                self.cells[x, y].append("gold")

    def burn(self):
        for stack in self.cells.values():
            for item in stack:
                if isinstance(item, list):
                    item[1] -= 1
        for x, y in [cell for cell, stack in self.cells.items() if ["tnt", 0] in stack]:
            for cell in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
                self.cells.get(cell, []).clear()

    def _ahead(self, seat, way=None):
        x, y, facing = self.players[seat]
        dx, dy = STEPS[way or facing]
        return x + dx, y + dy

    @staticmethod
    def _fits(item, below):
        return item == "rock" or below[:1] not in (["rock"], ["water"])


class Student(Copy):
    """A copy with some lag each way. Like Racket it reads at once, and queues what it has read."""

    def __init__(self, guest):
        super().__init__()
        self.guest, self.lag_seconds, self.heard = guest, 0, []
        self.takes_maps = self.listens = True
        self.event_seconds = self.busy_until = self.received_bytes = 0
        self._now, self._up, self._down = 0, deque(), deque()

    @property
    def maps(self):
        return sum(message[0] == "map" for message in self.heard)

    def write(self, data):
        self._up.append((self._now + self.lag_seconds, data.encode() if isinstance(data, str) else data))

    def do(self, *lines):
        for line in lines:
            self.busy_until = max(self.busy_until, self._now) + self.event_seconds
            self.apply(self.seat, parsed(line))
            self.write(line + "\n")

    def deliver_up(self, now):
        self._now = now
        while self._up and self._up[0][0] <= now:
            self.guest.receive(self._up.popleft()[1], now)

    def deliver_down(self, now):
        for line in self.guest.unsent.decode().splitlines() if self.listens else ():
            self.busy_until = max(self.busy_until, now) + self.event_seconds
            self._down.append((self.busy_until + self.lag_seconds, line))
        self.received_bytes += len(self.guest.unsent)
        self.guest.sent(len(self.guest.unsent), now)
        while self._down and self._down[0][0] <= now:
            self.heard.append(message := parsed(self._down.popleft()[1]))
            if message != ["OKAY"] and (self.takes_maps or message[0] != "map"):
                self.hear(message)
