"""What the systems that give and take points share."""

from typing import ClassVar

from components.fruit import EVERYONE, Points
from components.players import Score
from systems.authority import ServerSystem

NEWS_SECONDS = 0.75
"""How long what players must see once stays in the world: enough to outlast a burst of loss."""


class Scoring(ServerSystem):
    writes = (Score,)
    creates: ClassVar[tuple[type, ...]] = (Points,)

    def pay(self, seat: int, points: int) -> None:
        """No score goes below 0."""
        score = self.world.of(seat, Score)
        if score.points != (total := max(0, score.points + points)):
            score.points = total
            self.changed(self.world.players[seat], Score)

    def award(self, points: Points) -> None:
        """Pays, and tells everyone where and why."""
        for seat in self.world.players if points.seat == EVERYONE else (points.seat,):
            self.pay(seat, points.points)
        self.world.spawn(points, seconds=NEWS_SECONDS)
