"""The team's lives."""

from components.fruit import EVERYONE, Card, Cause, Feats, Fruit, Lives, Points, Rulings
from components.players import Score
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.grocer import wave_at
from systems.fruit.misses import Misses
from systems.fruit.scoring import Scoring


class Teamwork(Scoring):
    """Takes a life for a miss or a bomb, gives one back with each wave, and ends the round with the last.

    One slip costs one life, though a whole row falls.
    """

    creates = (Points, Lives)
    needs = (*Scoring.needs, Misses)
    follows = needs

    def open(self) -> None:
        lives = self.world.game.settings.lives
        self._lives = Lives(lives, of=lives)
        self._entity = self.world.spawn(self._lives)
        self._wave, self._safe_until = 1, 0.0

    def joined(self, seat: int) -> None:
        world = self.world
        world.of(seat, Score).points = max(world.of(mate, Score).points for mate in world.players)
        self.changed(world.players[seat], Score)

    def process(self, tick: Tick) -> None:
        world, lives = self.world, self._lives
        misses = world.one(Rulings).misses
        for miss in misses:
            self.award(Points(EVERYONE, 0, Cause.MISS, miss.x, miss.y))
        if not lives.left:
            return
        slipped = misses or any(verdict.kind is Fruit.BOMB for verdict in self.verdicts)
        if slipped and tick.number >= self._safe_until:
            self._safe_until = tick.number + world.game.settings.grace_seconds * TICK_HZ
            self._add_life(-1)
            if not lives.left:
                world.end_round(lost=True)
        elif (wave := wave_at(world, tick.number)) > self._wave:
            self._wave = wave
            self._add_life(int(lives.left < lives.of))

    def finish(self) -> None:
        for seat in self.world.players:
            self.world.of(seat, Card).feats.wave = wave_at(self.world, self.world.tick.number)
            self.changed(self.world.players[seat], Feats)

    def _add_life(self, count: int) -> None:
        self._lives.left += count
        self.changed(self._entity, Lives)
