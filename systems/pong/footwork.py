"""Where each paddle was, and when."""

from components.pong import Footprint, Footprints, Paddle, Steer
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.pong.court import stride


class Footwork(System):
    """Retraces a paddle's path from its player's inputs, which unlike its writes are dated and all arrive.

    Balls are judged against this path, so the server finds the paddle where its player saw it.
    """

    reads = (Paddle,)
    writes = (Footprints,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        world = self.world
        for command in tick.commands:
            if (entity := world.owned(command.seat, Paddle)) is None:
                continue
            components = world.components[entity]
            if Footprints not in components:
                world.add(entity, Footprints(components[Paddle].x))
            path, (steer, _) = world.get(entity, Footprints), command.inputs(Steer)
            if command.tick > path.told:  # One stride a tick, however many inputs a client sends.
                path.told = command.tick
                path.steps.append(Footprint(int(command.end), stride(path.steps[-1].x, steer.x), steer.serve))
