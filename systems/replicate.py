"""The last of the server's systems."""

from systems.authority import ServerSystem
from systems.system import Tick


class Replicate(ServerSystem):
    """Encodes each component that changed, once, into the journal of those who may see it."""

    def process(self, tick: Tick) -> None:
        world = self.world
        for entry in world.unwritten:
            entry.tick = tick.number
            entry.journal.write(entry)
        world.unwritten.clear()
        world.written = tick.number
