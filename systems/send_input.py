"""The player's part in each tick."""

from net.datagrams import OLDEST_AGE_TICKS
from net.limits import INPUTS_A_TICK
from systems.scene import ClientSystem
from systems.system import Tick


class SendInput(ClientSystem):
    """Asks the pilot for its inputs, queues them for the server and hands them to the systems after it."""

    def process(self, tick: Tick) -> None:
        scene = self.world
        # After a stall, ticks that are too old to send are run without input.
        if scene.pilot is None or scene.seat is None or scene.now - tick.number >= OLDEST_AGE_TICKS:
            return
        inputs = scene.pilot.inputs(scene, tick)
        most = 1 if scene.game.paced else INPUTS_A_TICK
        if len(inputs) > most:
            inputs = [inputs[(index + 1) * len(inputs) // most - 1] for index in range(most)]
        tick.commands = scene.outbox.add(tick.number, inputs)
