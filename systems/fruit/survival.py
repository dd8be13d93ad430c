"""Each player's own lives: the last one standing wins."""

from collections import Counter
from collections.abc import Iterator

from components.fruit import Card, Cause, Dealt, Feats, Fruit, Lives, Points, Rulings, Stunned, SwordOwner
from components.players import Player
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.fruit.bombs import Bombs
from systems.fruit.grocer import Grocer, wave_at
from systems.fruit.misses import Misses
from systems.fruit.scoring import Scoring
from systems.fruit.settings import Wave
from systems.fruit.throws import Throw


def standing(world: World) -> list[int]:
    return [seat for seat in world.players if world.of(seat, Lives).left]


class Dealer(Grocer):
    """A Grocer who deals each row to the standing player who has had the least fruit."""

    reads = (Lives,)
    creates = (*Grocer.creates, Dealt)

    def open(self) -> None:
        super().open()
        self._counts: Counter[int] = Counter()
        self._rows: dict[int, int] = {}

    def blades(self) -> int:
        return len(standing(self.world))

    def plan(self, wave: Wave, begins: int) -> Iterator[Throw]:
        self._rows.clear()
        return super().plan(wave, begins)

    def throw(self, throw: Throw) -> int:
        fruit, seats = super().throw(throw), standing(self.world)
        if seats:
            if self._rows.get(throw.row) not in seats:
                self._rows[throw.row] = min(seats, key=lambda seat: (self._counts[seat], self.rng.random()))
            self._counts[self._rows[throw.row]] += 1
            self.world.add(fruit, Dealt(self._rows[throw.row]))
        return fruit


class Survival(Scoring):
    """A miss costs its player a life, and a bomb all of them.

    The round ends when one of several is left, or none, or only bots in a round that had people.
    """

    reads = (Dealt,)
    creates = (Points, Lives, Stunned)
    needs = (*Scoring.needs, Misses, Bombs, Dealer)
    follows = needs

    def open(self) -> None:
        self._began_with: list[Player] = []

    def joined(self, seat: int) -> None:
        lives = self.world.game.settings.lives
        self.world.add(self.world.players[seat], Lives(lives, of=lives))

    def left(self, seat: int) -> None:
        if self.world.of(seat, Lives).left:
            self._note_end(seat, self.world.tick.number)

    def process(self, tick: Tick) -> None:
        world = self.world
        for x, y, seat in world.one(Rulings).misses:
            if seat in standing(world):
                self.award(Points(seat, 0, Cause.MISS, x, y))
                self._take(seat, 1, tick.number)
        for verdict in self.verdicts:
            if verdict.kind is Fruit.BOMB:
                self._take(verdict.seat, world.game.settings.lives, tick.number)
        if world.round.running(tick.number):
            left = [world.of(seat, Player) for seat in standing(world)]
            began = self._began_with = self._began_with or left
            only_bots = all(player.bot for player in left) and not all(player.bot for player in began)
            if len(left) < min(len(began), 2) or only_bots:
                world.end_round()

    def finish(self) -> None:
        world = self.world
        for seat in standing(world):
            self._note_end(seat, min(world.tick.number, world.round.ends_at) + 1)
            self.changed(world.players[seat], Feats)

    def _take(self, seat: int, count: int, now: int) -> None:
        world, lives = self.world, self.world.of(seat, Lives)
        if 0 < lives.left <= count:
            self._note_end(seat, min(now, world.round.ends_at))
        lives.left = max(0, lives.left - count)
        self.changed(world.players[seat], Lives)
        if not lives.left and (sword := world.owned(seat, SwordOwner)) is not None:
            world.add(sword, Stunned(now, NEVER))

    def _note_end(self, seat: int, at: int) -> None:
        world, feats = self.world, self.world.of(seat, Card).feats
        feats.wave = wave_at(world, at)
        feats.lasted_ms = max(0, round((at - world.round.starts_at) * 1000 / TICK_HZ))
