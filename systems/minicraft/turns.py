"""One act a player a tick."""

from collections import deque

from net.inputs import Command
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick

WAITING_ACTS = 32


class Turns(ServerSystem):
    """Holds back a player's further acts for the next ticks, and drops those past a limit.

    The systems after it can then each take their own kind of act, and never reorder a player's.
    """

    reads_input = True

    def open(self) -> None:
        self._waiting: dict[int, deque[Command]] = {}

    def left(self, seat: int) -> None:
        self._waiting.pop(seat, None)

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            queue = self._waiting.setdefault(command.seat, deque())
            if len(queue) < WAITING_ACTS:
                queue.append(command)
        tick.commands = [queue.popleft() for queue in self._waiting.values()]
        self._waiting = {seat: queue for seat, queue in self._waiting.items() if queue}
