"""The team's lives."""

from components.fruit import EVERYONE, Cause, Fruit, Lives, Points, Rulings
from components.players import Score
from systems.engine.tick import Tick
from systems.fruit.misses import Misses
from systems.fruit.scoring import Scoring


class Teamwork(Scoring):
    """Takes a life for each miss and each bomb, and ends the round with the last one."""

    creates = (Points, Lives)
    needs = (*Scoring.needs, Misses)
    follows = needs

    def open(self) -> None:
        lives = self.world.game.settings.lives
        self._lives = Lives(lives, of=lives)
        self._entity = self.world.spawn(self._lives)

    def joined(self, seat: int) -> None:
        world = self.world
        world.of(seat, Score).points = max(world.of(mate, Score).points for mate in world.players)
        self.changed(world.players[seat], Score)

    def process(self, tick: Tick) -> None:
        misses = self.world.one(Rulings).misses
        lost = len(misses) + sum(verdict.kind is Fruit.BOMB for verdict in self.verdicts)
        for x, y in misses:
            self.award(Points(EVERYONE, 0, Cause.MISS, x, y))
        if lost and self._lives.left:
            self._lives.left = max(0, self._lives.left - lost)
            self.changed(self._entity, Lives)
            if not self._lives.left:
                self.world.end_round(lost=True)
