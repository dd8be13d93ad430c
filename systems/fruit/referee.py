"""Who gets each fruit."""

import heapq
from dataclasses import dataclass, field

import esper

from components.fruit import (
    Cause,
    Cut,
    Cuts,
    Feats,
    Kudos,
    Leaves,
    Points,
    PointsValue,
    Sliced,
    SwordOwner,
    Toss,
)
from components.space import Velocity
from systems.fruit.flight import place
from systems.fruit.scoring import NEWS_SECONDS, Scoring
from systems.fruit.slice_detection import CONTEST_TICKS, SliceDetection
from systems.system import Tick

_COMBO_TICKS = 30  # A stroke that cuts nothing for longer starts its count again.


@dataclass(slots=True)
class Card:
    """The referee's notes on one player."""

    cuts_seen: int = 0
    last_won: Cut | None = None
    in_stroke: int = 0
    feats: Feats = field(default_factory=Feats)


@dataclass(slots=True)
class Won:
    """A fruit that has been settled."""

    card: Card
    at: float
    snatched: bool = False


class Referee(Scoring):
    """Splits a fruit at the first cut to arrive, and pays the earliest once no earlier one can arrive."""

    reads = (Cuts, Toss, Velocity, PointsValue, Leaves)
    creates = (Sliced, Points, Kudos, Feats)
    needs = (SliceDetection,)

    def open(self) -> None:
        self._cards: dict[int, Card] = {}
        self._claims: list[tuple[float, int, int, Cut]] = []
        self._settled_until = 0.0

    def joined(self, seat: int) -> None:
        self._cards[seat] = Card()

    def left(self, seat: int) -> None:
        del self._cards[seat]
        self._claims = sorted(claim for claim in self._claims if claim[2] != seat)

    def process(self, tick: Tick) -> None:
        for _, (owner, cuts) in esper.get_components(SwordOwner, Cuts):
            card = self._cards[owner.seat]
            if cuts.total > card.cuts_seen:
                for cut in cuts.recent[card.cuts_seen - cuts.total :]:
                    self._claim(owner.seat, cut, tick.number)
                card.cuts_seen = cuts.total
        while self._claims and self._claims[0][0] < tick.horizon:
            at, _, seat, cut = heapq.heappop(self._claims)
            self._settle(seat, cut, at)
        self._settled_until = tick.horizon

    def finish(self) -> None:
        for seat, card in self._cards.items():
            self.world.add(self.world.players[seat], card.feats)

    def _claim(self, seat: int, cut: Cut, now: int) -> None:
        """A client may have made the cut, so it is held to the fruit's flight and the round's times."""
        world = self.world
        fruit = world.entities.get(cut.fruit)
        if fruit is None or Toss not in (parts := world.components[fruit]):
            return
        at = max(cut.at, self._settled_until)
        if parts[Toss].at <= at < min(parts[Leaves].at, now + CONTEST_TICKS * 2) and world.round.running(at):
            # An exact tie goes to each seat in turn.
            heapq.heappush(self._claims, (at, (seat + cut.fruit) % len(self._cards), seat, cut))
            if Sliced not in parts:
                world.add(fruit, Sliced(seat, round(at), cut.angle))

    def _settle(self, seat: int, cut: Cut, at: float) -> None:
        world, card, settings = self.world, self._cards[seat], self.world.game.settings
        fruit = world.entities.get(cut.fruit)
        if fruit is None:
            return
        parts = world.components[fruit]
        if won := parts.get(Won):
            if won.card is not card and not won.snatched and at - won.at <= CONTEST_TICKS:
                won.snatched = True
                won.card.feats.snatched += 1
            return
        world.add(fruit, Won(card, at))
        world.expire(fruit, NEWS_SECONDS)

        last, card.last_won = card.last_won, cut
        goes_on = last and last.stroke == cut.stroke and cut.at - last.at <= _COMBO_TICKS
        card.in_stroke = min(255, card.in_stroke + 1) if goes_on else 1
        card.feats.sliced += 1
        card.feats.best_combo = max(card.feats.best_combo, card.in_stroke)
        x, y = place(parts, at)
        self.award(Points(seat, parts[PointsValue].points, Cause.SLICE, x, y, card.in_stroke))
        if card.in_stroke >= settings.kudos_from:
            card.feats.kudos += 1
            self.pay(seat, settings.kudos_points)
            world.spawn(
                Kudos(card.in_stroke, settings.kudos_points, x, y), only_for=seat, seconds=NEWS_SECONDS
            )
