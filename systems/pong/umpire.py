"""The state of play. `components.pong.NEXT_STATES` is the table."""

from components.players import Presence
from components.pong import NEXT_STATES, Ball, Leg, Play, State
from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.equipment import Equipment

RESUME_TICKS = 3 * TICK_HZ
PATIENCE_TICKS = 5 * 60 * TICK_HZ
"""A pause that lasts this long ends the round, with the scores as they stand."""


class Umpire(ServerSystem):
    """Pauses while a paddle has no player, by holding the round's clock: the balls obey that."""

    reads = (Presence, Ball)
    writes = (Play,)
    creates = (Play,)
    needs = (Equipment,)

    def open(self) -> None:
        self._play = Play()
        self._entity = self.world.spawn(self._play)

    def process(self, tick: Tick) -> None:
        world, state, now = self.world, self._play.state, tick.number
        if world.round.phase is not Phase.PLAYING or now >= world.round.ends_at:
            return
        if state is State.WAITING:
            self._enter(State.SERVING)
        elif not self._both_here():
            if state is not State.PAUSED:
                self._enter(State.PAUSED)
                world.hold_clock(now, now + PATIENCE_TICKS)
            elif now >= world.round.held_until:
                world.end_round()
        elif state is State.PAUSED:
            self._enter(State.RESUMING)
            world.hold_clock(now, now + RESUME_TICKS)
        elif now >= world.round.held_until:
            legs = [ball.leg for _, ball in self.world.every(Ball)]
            self._enter(State.PLAYING if Leg.FLYING in legs else State.SERVING)

    def finish(self) -> None:
        self._enter(State.OVER)

    def _both_here(self) -> bool:
        """A seat has an inbox once its client has loaded."""
        world = self.world
        return len(world.inboxes) == 2 and world.of(0, Presence).present and world.of(1, Presence).present

    def _enter(self, state: State) -> None:
        if state is not self._play.state:
            assert state in NEXT_STATES[self._play.state]
            self._play.state = state
            self.changed(self._entity, Play)
