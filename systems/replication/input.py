"""What players do, on its way from the client's list to the server's."""

from collections.abc import Sequence
from typing import Any

from net.datagrams import OLDEST_AGE_TICKS
from net.inputs import Glance
from net.limits import INPUTS_A_TICK
from systems.engine.scene import ClientSystem
from systems.engine.server_world import ServerSystem
from systems.engine.system import Duty
from systems.engine.tick import Pilot, Tick
from systems.engine.world import Mistake, describe_misfit


class SendInput(ClientSystem):
    """Asks the pilot for its inputs, queues them for the server and hands them to the systems after it."""

    duty = Duty.SEND_INPUT

    def process(self, tick: Tick) -> None:
        scene = self.world
        # After a stall, ticks that are too old to send are run without input.
        if scene.pilot is None or scene.seat is None or scene.now - tick.number >= OLDEST_AGE_TICKS:
            return
        glance = None
        if scene.plan.remembered:
            glance = Glance.of(
                Glance(scene.last_frame, scene.plan.shows_own_late).byte(tick.number), tick.number
            )
        inputs = self._ask(scene.pilot, tick, glance)
        if not isinstance(inputs, Sequence):
            raise Mistake(f"{type(scene.pilot).__name__}.inputs must return a list, and not {inputs!r}")
        most = 1 if scene.game.paced else INPUTS_A_TICK
        if len(inputs) > most:
            inputs = [inputs[(index + 1) * len(inputs) // most - 1] for index in range(most)]
        try:
            tick.commands = scene.outbox.add(tick.number, inputs, glance)
        except Exception as error:
            kind = scene.game.input
            faults = (
                describe_misfit(one) if type(one) is kind else f"{one!r} is no {kind.__name__}"
                for one in inputs
            )
            raise Mistake(f"{type(scene.pilot).__name__}.inputs: {max(faults, key=len) or error}") from error

    def _ask(self, pilot: Pilot, tick: Tick, glance: Glance | None) -> Sequence[Any]:
        """With a glance, the pilot finds the scene as the last frame drew it, however it looks."""
        scene, now = self.world, self.world.now
        if glance:
            scene.now = glance.time
            scene.interpolate(glance.time)
        try:
            return pilot.inputs(scene, tick)
        finally:
            scene.now = now


class ReceiveInput(ServerSystem):
    """Hands the tick its commands, and takes over what owners wrote, as far as their systems allow it."""

    duty = Duty.RECEIVE_INPUT

    def process(self, tick: Tick) -> None:
        world, number, commands, horizon = self.world, tick.number, tick.commands, tick.horizon
        owner_writes = world.owner_writes
        for inbox in world.inboxes.values():
            floor = inbox.release(number, commands)
            if floor < horizon:
                horizon = floor
            if inbox.uploads:
                owner_writes.take(inbox)
        if world.plan.streams_settled:  # What is streamed must move evenly, and not as inputs happen to come.
            horizon = min([horizon, *(number - inbox.rewind_ticks for inbox in world.inboxes.values())])
        tick.horizon = horizon
        if owner_writes.wanted:
            owner_writes.grant()
