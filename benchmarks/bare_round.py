"""A round of Fruit Ninjas with no clients, for trying thousands: pilots read the server's world."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from components.players import Player, Presence, Score
from components.round import Phase, Round
from net.inputs import Outbox
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.game import Game
from systems.engine.plan import plan_for
from systems.engine.results import result_of
from systems.engine.scene import Scene
from systems.engine.server_world import ServerWorld
from systems.engine.tick import Pilot

_STARTS_AT = TICK_HZ


class _Seated:
    """The server's world, passing for one seat's scene."""

    def __init__(self, world: ServerWorld, seat: int) -> None:
        self.seat, self.game, self.components = seat, world.game, world.components
        self.owned, self.query = world.owned, world.query


def play_bare(game: Game, seed: int, pilots: Sequence[Pilot]) -> tuple[list[dict[str, Any]], float]:
    """The lines of the results, best first and named by seat, and the seconds that the round lasted."""
    ends_at = _STARTS_AT + int(game.seconds * TICK_HZ) if game.seconds else NEVER
    round = Round(Phase.PLAYING, seats=len(pilots), starts_at=_STARTS_AT, ends_at=ends_at)
    world, now = ServerWorld(plan_for(game), 0, round, None, Random(seed), {}), 0
    try:
        for seat in range(len(pilots)):
            world.seat(seat, Player(seat, str(seat), bot=True), Presence(), Score())
        world.start()
        seats = [
            (pilot, cast(Scene, _Seated(world, seat)), Outbox(world.plan.input, seat))
            for seat, pilot in enumerate(pilots)
        ]
        while now <= round.ends_at:
            now += 1
            for pilot, scene, outbox in seats:
                world.commands += outbox.add(now, pilot.inputs(scene, world.tick))
            world.step(now)
        world.finish()
        return result_of(world, "")["players"], (round.ends_at - round.starts_at) / TICK_HZ
    finally:
        world.close()
