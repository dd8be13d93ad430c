"""Puts the miners' acts in the order in which they were made, whatever the order in which they came."""

from components.minicraft import Miner, Swings, Verb
from components.minicraft.rush import Dated, Docket
from systems.engine.tick import Tick
from systems.minicraft.grid import under
from systems.minicraft.rush.arena import Arena, Steward
from systems.minicraft.rush.pace import Pace
from systems.minicraft.turns import Turns
from systems.minicraft.walking import Walking


class Sequencer(Steward):
    """Holds each act until the horizon has passed it, and then puts it on the docket.

    Steps and arms move at once. What they do to the gold and the land waits here, so that a near player
    takes nothing from a far one who was first.
    """

    reads = (Miner,)
    writes = (Docket, Swings)
    reads_input = True
    needs = follows = (Arena, Pace, Turns, Walking)

    def open(self) -> None:
        super().open()
        self._waiting: list[Dated] = []

    def joined(self, seat: int) -> None:
        self.docket.cells[seat] = under(self.world.of(seat, Miner))

    def left(self, seat: int) -> None:
        docket = self.docket
        self._waiting = [each for each in self._waiting if each.seat != seat]
        docket.due = [each for each in docket.due if each.seat != seat]
        del docket.cells[seat]

    def process(self, tick: Tick) -> None:
        world, docket = self.world, self.docket
        for each in docket.due:
            docket.cells[each.seat] = under(each.miner)
        for command in tick.commands:
            entity = world.players[command.seat]
            miner = world.get(entity, Miner)
            stood = Miner(miner.x, miner.y, miner.facing)
            self._waiting.append(Dated(command.start, command.seat, command.input, stood))
            if command.input.verb in (Verb.SMASH, Verb.PLACE):
                world.get(entity, Swings).add()
                self.changed(entity, Swings)
        docket.due = [each for each in self._waiting if each.date < tick.horizon]
        if docket.due:
            self._waiting = [each for each in self._waiting if each.date >= tick.horizon]
            lots = {each.seat: world.rng.random() for each in docket.due}  # Or a tie would go to the nearer.
            docket.due.sort(key=lambda each: (each.date, lots[each.seat]))
