"""Capsules and spare balls, from their making to their end."""

from components.pong import Bout, Capsule, Leg, MatchRecord, Power, Spare, Spell, Wall
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.court import CONTACT_PX, END_PX, end_of
from systems.pong.match import rules
from systems.pong.match.officials import MatchEquipment


class Dispenser(ServerSystem):
    """Drops a brick's power-up towards the end of whoever broke it, and clears away what is spent.

    Spare balls are made along with their capsule, so that a client has them when its paddle catches that.
    """

    reads = (Wall, Bout, Capsule, Spare)
    writes = (MatchRecord,)
    creates = (Capsule, Spare)
    needs = (MatchEquipment,)
    follows = (MatchEquipment,)

    def open(self) -> None:
        self._wall, self._bout = self.world.one(Wall), self.world.one(Bout)
        self._hits = self._wall.hits

    def process(self, tick: Tick) -> None:
        world, wall = self.world, self._wall
        if tick.number % world.game.snapshot_ticks:  # Nobody would hear of it any sooner.
            return
        if wall.hits != self._hits:
            before, self._hits = Wall(self._hits), wall.hits
            for cell, power in rules.gifts_of(world).items():
                if self._bout.scores and before.left(cell) and not wall.left(cell):
                    self._drop(power, cell, wall.striker(cell))
        if len(world.every(Capsule)) or len(world.every(Spare)):
            self._clear_away()

    def _drop(self, power: Power, cell: int, seat: int) -> None:
        self.world.spawn(Capsule(seat, power, *rules.layout_of(self.world).middle(cell)))
        for _ in rules.SPARE_SHARES if power is Power.MULTI else ():
            self.world.spawn(Spare(seat, y=end_of(seat) * CONTACT_PX))

    def _clear_away(self) -> None:
        world, everything, expected = self.world, self._bout.spell is Spell.BUILDING, []
        for entity, capsule in world.every(Capsule):
            if capsule.taken:
                world.of(capsule.seat, MatchRecord).power_ups += 1
                self.changed(world.players[capsule.seat], MatchRecord)
            if everything or capsule.taken or abs(capsule.y) > END_PX + rules.CAPSULE_HALF_WIDTH_PX:
                world.despawn(entity)
            elif capsule.power is Power.MULTI:
                expected.append(capsule.seat)
        for entity, spare in world.every(Spare):
            if everything or spare.leg is Leg.OUT or (spare.leg is Leg.READY and spare.seat not in expected):
                world.despawn(entity)
