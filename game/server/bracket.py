"""A knock-out, for a game that has fewer seats than there are players."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

Entrant = TypeVar("Entrant", bound=Hashable)


class Settled(NamedTuple, Generic[Entrant]):
    order: list[Entrant]
    through: int
    by_lot: bool
    by_seed: bool = False


class Bracket(Generic[Entrant]):
    """A queue: those at its head play, and the better half go to its end. So the best seeds play last."""

    def __init__(self, seeds: Sequence[Entrant], seats: int) -> None:
        """`seeds` stand best first, and a heat has at least two `seats`."""
        self.seeds, self._seats = list(seeds), seats
        self.queue = self.seeds[::-1]
        self.places: dict[Entrant, int] = {}
        self.settled: list[Settled[Entrant]] = []

    @property
    def heat(self) -> list[Entrant]:
        """Empty once the final is over."""
        return self.queue[: self._seats]

    def settle(self, places: Mapping[Entrant, int], by_lot: bool = False) -> None:
        """One who has no place comes last. The better seed wins a draw, unless it is the final."""
        heat, beyond = self.heat, len(self.queue) - self._seats
        ranks = {each: places.get(each, len(self.seeds) + 1) for each in heat}
        order = sorted(heat, key=lambda each: (ranks[each], self.seeds.index(each)))
        by_seed = False
        if beyond <= 0:
            self.places |= {each: 1 + sum(rank < ranks[each] for rank in ranks.values()) for each in heat}
            through, self.queue = sum(self.places[each] == 1 for each in heat), []
        else:
            through = len(heat) - min(len(heat) // 2, beyond)
            by_seed = ranks[order[through - 1]] == ranks[order[through]]
            for each in reversed(order[through:]):
                self._knock_out(each)
            self.queue = self.queue[through:] + order[:through]
        self.settled.append(Settled(order, through, by_lot, by_seed))

    def share(self) -> None:
        """The heat played as one team, so nobody goes out. They are placed, and the next take their turn."""
        heat, self.queue = self.heat, self.queue[self._seats :]
        self.places |= dict.fromkeys(heat, 1)
        self.settled.append(Settled(heat, len(heat), False))

    def keep_only(self, present: Collection[Entrant]) -> None:
        for each in [each for each in self.queue if each not in present]:
            self._knock_out(each)

    def _knock_out(self, entrant: Entrant) -> None:
        """In duels, those who go out at one stage share a place: both semi-finals' losers are third."""
        left = len(self.queue)
        self.places[entrant] = 2 ** (left - 1).bit_length() // 2 + 1 if self._seats == 2 else left
        self.queue.remove(entrant)
