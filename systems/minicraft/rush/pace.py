"""How fast a miner may act."""

from components.minicraft.rush import Pouch
from systems.engine.tick import Tick
from systems.minicraft.rush.arena import Steward
from systems.minicraft.rush.rules import RECOVERY_TICKS, dazed
from systems.minicraft.walking import Walking


class Pace(Steward):
    """Drops the acts that come too soon after the last, outside the round, or from one who is dazed.

    It goes by the client's own count of ticks, so jitter costs an honest one nothing.
    """

    reads = (Pouch,)
    reads_input = True
    governs = (Walking,)

    def open(self) -> None:
        super().open()
        self._ready_at: dict[int, int] = {}

    def process(self, tick: Tick) -> None:
        world, commands, tick.commands = self.world, tick.commands, []
        for command in commands:
            seat, made = command.seat, command.tick
            rested = made >= self._ready_at.get(seat, made) and not dazed(world.of(seat, Pouch), command.end)
            if rested and world.round.running(command.start):
                self._ready_at[seat] = made + RECOVERY_TICKS[command.input.verb]
                tick.commands.append(command)
