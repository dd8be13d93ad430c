"""Bombs."""

from components.fruit import Cause, Fruit, Points, Stunned, SwordOwner
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.occasional import Occasional
from systems.fruit.scoring import in_force
from systems.fruit.throws import announce, volley


class Bombs(Occasional):
    """Throws bombs, except into a frenzy. Whoever cuts one pays, and their sword is stunned."""

    creates = (*Occasional.creates, Stunned)

    def wait_seconds(self) -> tuple[float, float]:
        shortest, longest = self.world.game.settings.bomb_seconds
        return shortest, longest

    def throw(self, at: int) -> None:
        if not in_force(Fruit.FRENZY, at):
            (bomb,) = volley(self.rng, [Fruit.BOMB], at, pace=1.05)
            announce(self.world, bomb, 0, owed=False)

    def process(self, tick: Tick) -> None:
        world, settings = self.world, self.world.game.settings
        super().process(tick)
        for sword, stun in self.world.every(Stunned):
            if stun.ends_at <= tick.horizon:
                world.remove(sword, Stunned)
        for verdict in self.verdicts:
            if verdict.kind is Fruit.BOMB:
                self.award(Points(verdict.seat, -settings.bomb_points, Cause.BOMB, verdict.x, verdict.y))
                # From now, not from the cut: what the sword has split since then stays split.
                if (own := world.owned(verdict.seat, SwordOwner)) is not None:
                    world.add(own, Stunned(tick.number, tick.number + round(settings.stun_seconds * TICK_HZ)))
