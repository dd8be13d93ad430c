"""Fruit that takes two."""

from components.fruit import Cause, Fruit, Hit, Leaves, PointsValue, Sliced, Verdict
from components.players import Presence
from components.space import FIELD_WIDTH_PX
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.occasional import Occasional
from systems.fruit.referee import part
from systems.fruit.throws import announce, arc


class Giants(Occasional):
    """Throws a giant when two are there to cut it. It parts when they both do, within a moment."""

    creates = (*Occasional.creates, Hit, Sliced)

    def wait_seconds(self) -> tuple[float, float]:
        return 11, 16

    def open(self) -> None:
        super().open()
        self._hits: list[Verdict] = []
        """On the giant that flies. It is gone long before the next."""

    def throw(self, at: int) -> None:
        world = self.world
        if sum(world.of(seat, Presence).present for seat in world.players) >= 2:
            top_x = world.rng.uniform(400, FIELD_WIDTH_PX - 400)
            giant = arc(Fruit.GIANT, at, 0.6, top_x + world.rng.uniform(-120, 120), top_x, 470)
            announce(world, giant, world.game.settings.giant_points, owed=True)
            self._hits.clear()

    def process(self, tick: Tick) -> None:
        super().process(tick)
        for verdict in self.verdicts:
            if verdict.kind is Fruit.GIANT and Leaves in self.world.components[verdict.fruit]:
                self._strike(verdict)

    def _strike(self, verdict: Verdict) -> None:
        world = self.world
        since = verdict.at - world.game.settings.giant_seconds * TICK_HZ
        if any(hit.seat != verdict.seat and hit.at >= since for hit in self._hits):
            part(world, verdict)
            value = world.components[verdict.fruit][PointsValue].points
            self.award(self.earned(verdict, value, Cause.SLICE, in_stroke=1))
        else:
            self._hits.append(verdict)
            self.tell_hit(verdict, len(self._hits))
