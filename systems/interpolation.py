"""Streamed things, shown a little in the past."""

from components.wire import WIRES
from systems.scene import ClientSystem
from systems.system import Tick


class Interpolation(ClientSystem):
    """Puts each smooth component that the server streams where it was `delay` ticks ago.

    Without this system they jump from one snapshot to the next.
    """

    def process(self, tick: Tick) -> None:
        scene = self.world
        time = tick.number - scene.delay
        for (entity, kind), track in scene.tracks.items():
            WIRES[kind].assign(scene.components[entity][kind], track.at(time))
