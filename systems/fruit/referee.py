"""Who gets each fruit."""

import heapq
import math

from components.fruit import (
    TOUGH,
    Card,
    Cut,
    Cuts,
    Edge,
    Feats,
    Fruit,
    FruitKind,
    Leaves,
    Rulings,
    Sliced,
    Stunned,
    SwordOwner,
    Toss,
    Verdict,
)
from components.space import Velocity
from net.limits import AHEAD_TICKS
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick
from systems.fruit.armoury import Armoury
from systems.fruit.flight import flown, place
from systems.fruit.slice_detection import CONTEST_TICKS, RECUT_TICKS, SliceDetection
from systems.fruit.wear import Wear

NEWS_SECONDS = 0.5
"""How long what players must see once stays in the world: enough to outlast a burst of loss."""
_COMBO_TICKS = 15  # A stroke that cuts nothing for longer starts its count again,
_BACKSWING = math.radians(120)  # and so does one that has turned by more than this.


def part(world: ServerWorld, verdict: Verdict) -> None:
    """Takes a fruit out of play. It stays for a moment, as the news of who sliced it."""
    sliced = Sliced(verdict.seat, round(verdict.at), verdict.angle)
    shown = world.components[verdict.fruit].get(Sliced)
    if not shown or shown.seat != sliced.seat:
        world.add(verdict.fruit, sliced)
    world.remove(verdict.fruit, Leaves)
    world.expire(verdict.fruit, NEWS_SECONDS)


class Referee(ServerSystem):
    """Splits a fruit at the first cut to arrive, and gives it to the earliest once no earlier one can."""

    reads = (Cuts, Edge, FruitKind, Toss, Velocity, Leaves)
    creates = (Sliced, Rulings, Card, Feats)
    needs = (SliceDetection, Armoury)
    follows = (SliceDetection, Wear)

    def open(self) -> None:
        self._rulings = Rulings()
        self.world.spawn(self._rulings)
        self._cards: dict[int, Card] = {}
        self._cuts_seen: dict[int, int] = {}
        self._claims: list[tuple[float, float, int, Cut]] = []
        self._settled_until = 0.0

    def joined(self, seat: int) -> None:
        player = self.world.players[seat]
        self._cards[seat] = Card(
            feats=self.world.components[player].get(Feats) or Feats()
        )  # If they are back.
        self.world.remove(player, Feats)
        self.world.add(player, self._cards[seat])

    def left(self, seat: int) -> None:
        self.world.add(self.world.players[seat], self._cards.pop(seat).feats)
        self._claims = sorted(claim for claim in self._claims if claim[2] != seat)

    def process(self, tick: Tick) -> None:
        self._rulings.verdicts.clear()
        self._rulings.misses.clear()
        for sword, cuts in self.world.every(Cuts):
            if cuts.total > self._cuts_seen.get(sword, 0):
                seat = self.world.get(sword, SwordOwner).seat
                edge = self.world.get(sword, Edge)
                for cut in cuts.recent[self._cuts_seen.get(sword, 0) - cuts.total :]:
                    if cut not in edge.wasted:
                        self._claim(sword, seat, cut, tick.number)
                edge.wasted.clear()
                self._cuts_seen[sword] = cuts.total
        while self._claims and self._claims[0][0] < tick.horizon:
            at, _, seat, cut = heapq.heappop(self._claims)
            self._settle(seat, cut, at)
        self._settled_until = tick.horizon

    def finish(self) -> None:
        for seat, card in self._cards.items():
            self.world.add(self.world.players[seat], card.feats)

    def _claim(self, sword: int, seat: int, cut: Cut, now: int) -> None:
        """A client may have made the cut, so it is held to the fruit's flight and the round's times."""
        world, at = self.world, max(cut.at, self._settled_until)
        fruit = world.entities.get(cut.fruit)
        if fruit is None or Toss not in (parts := world.components[fruit]):
            return
        if not (parts[Toss].at <= at <= now + AHEAD_TICKS and world.round.running(at)):
            return
        if Leaves in parts and flown(parts[Toss], at) >= parts[Leaves].at:
            return
        if (stun := world.components[sword].get(Stunned)) and stun.starts_at <= at < stun.ends_at:
            return
        heapq.heappush(self._claims, (at, world.rng.random(), seat, cut))  # Chance breaks an exact tie.
        if Sliced not in parts and parts[FruitKind].kind not in TOUGH:
            world.add_unseen(fruit, Sliced(seat, round(at), cut.angle), at=at, by=seat)

    def _settle(self, seat: int, cut: Cut, at: float) -> None:
        world, card = self.world, self._cards[seat]
        fruit = world.entities.get(cut.fruit)
        if fruit is None:
            return
        parts = world.components[fruit]
        if Leaves not in parts:
            self._note_snatch(parts.get(Verdict), seat, at)
            return
        verdict = Verdict(seat, fruit, parts[FruitKind].kind, at, cut.angle, *place(parts, at))
        if verdict.kind in TOUGH:
            if at - card.hit_at < RECUT_TICKS:
                return
            card.hit_at = at
        else:
            card.in_stroke = verdict.in_stroke = _count(card, cut, verdict.kind)
            card.last_won = cut
            part(world, verdict)
            world.add(fruit, verdict)
        self._rulings.verdicts.append(verdict)

    def _note_snatch(self, won: Verdict | None, loser: int, at: float) -> None:
        if won and won.seat != loser and won.kind is not Fruit.BOMB and at - won.at <= CONTEST_TICKS:
            if card := self._cards.get(won.seat):
                card.feats.snatched += 1
            self.world.remove(won.fruit, Verdict)  # It counts once, however many came too late.


def _count(card: Card, cut: Cut, kind: Fruit) -> int:
    """The fruit's place in its stroke. A bomb has none, and ends the combo."""
    last = card.last_won
    if kind is Fruit.BOMB:
        return 0
    if last is None or last.stroke != cut.stroke or cut.at - last.at > _COMBO_TICKS:
        return 1
    turn = abs(math.remainder(cut.angle - last.angle, math.tau))
    return 1 if turn > _BACKSWING else min(card.in_stroke + 1, 0xFF)
