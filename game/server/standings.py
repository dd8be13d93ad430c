"""A cup's table: who has which points, and the awards at its end."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from game.server.seats import Seat
from net.evening import MOST_AWARDS, MOST_STANDINGS, Award, Placing
from net.text import likeness

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
"""By place. Any later one gives none."""
LANDSLIDE = 1.3
"""More than any race is won by, whose scores are only the points of its places."""


def points_for(place: int) -> int:
    return POINTS[place - 1] if 0 < place <= len(POINTS) else 0


@dataclass(eq=False)
class Contestant:
    """Outlasts a seat: one who leaves and comes back has their points."""

    arrival: int
    name: str = ""
    colour: int = 0
    left: bool = False
    places: dict[int, int] = field(default_factory=dict)
    """By the number of the leg."""
    wins: int = 0
    lowest: int = 0
    """Their worst place in the standings after any leg."""
    best_lead: float = 0
    """Their score over the runner-up's, in the round that they won most clearly."""

    @property
    def points(self) -> int:
        return sum(map(points_for, self.places.values()))


class Standings:
    def __init__(self) -> None:
        self.contestants: list[Contestant] = []
        self.legs = 0

    def muster(self, seats: Iterable[Seat]) -> dict[Contestant, Seat]:
        """Those who are in the room, best first. Newcomers are entered."""
        seated = {seat.arrival: seat for seat in seats}
        here = {each.arrival: each for each in self.contestants if each.arrival in seated}
        gone = {
            likeness(each.name): each
            for each in self.contestants
            if each.arrival not in seated and each.places
        }
        for arrival, seat in seated.items():
            each = here.get(arrival) or gone.pop(likeness(seat.player.name), None) or Contestant(arrival)
            each.arrival, each.name, each.colour, here[arrival] = arrival, seat.player.name, seat.colour, each
        for each in [*here.values(), *gone.values()]:
            each.left = each.arrival not in seated or seated[each.arrival].given_up
        self.contestants = sorted([*here.values(), *gone.values()], key=self._rank)
        return {each: seated[each.arrival] for each in self.contestants if each.arrival in seated}

    def add_leg(self, places: Mapping[Contestant, int]) -> None:
        """A leg in which all came level, as a team does, is a win for nobody."""
        for each, place in places.items():
            each.places[self.legs] = place
            each.wins += place == 1 and max(places.values()) > 1
        self.legs += 1
        self.contestants.sort(key=self._rank)
        for each in self.contestants:
            each.lowest = max(each.lowest, self.place(each))

    def place(self, contestant: Contestant) -> int:
        return 1 + sum(self._rank(other) < self._rank(contestant) for other in self.contestants)

    def placings(self) -> tuple[Placing, ...]:
        return tuple(
            Placing(
                each.name,
                each.colour,
                self.place(each),
                each.points,
                points_for(each.places.get(self.legs - 1, 0)),
                each.left,
            )
            for each in self.contestants[:MOST_STANDINGS]
        )

    def awards(self) -> tuple[Award, ...]:
        return tuple(self._awards())[:MOST_AWARDS]

    def _rank(self, each: Contestant) -> tuple[int, int, int]:
        """Points, then wins, then the last leg."""
        return -each.points, -each.wins, -points_for(each.places.get(self.legs - 1, 0))

    def _awards(self) -> Iterator[Award]:
        played = [each for each in self.contestants if each.places]
        legs = len({leg for each in played for leg in each.places})  # Less any that were left out.
        throughout = [each for each in played if len(each.places) == legs]

        def alone_best(among: list[Contestant], figure: Callable[[Contestant], float]) -> Contestant | None:
            best = [each for each in among if figure(each) == max(map(figure, among))]
            return best[0] if len(best) == 1 and len(played) > 1 else None

        if (one := alone_best(played, lambda each: each.wins)) and legs > 1:
            yield Award("Most wins", one.name, f"Won {one.wins} of {legs}")
        if (
            one := alone_best(played, lambda each: each.lowest - self.place(each))
        ) and one.lowest > self.place(one):
            yield Award("Comeback", one.name, f"From place {one.lowest} to place {self.place(one)}")
        if (one := alone_best(played, lambda each: each.best_lead)) and one.best_lead >= LANDSLIDE:
            yield Award("Landslide", one.name, f"Won a round by {one.best_lead - 1:.0%}")
        if (one := alone_best(throughout[1:], lambda each: -max(each.places.values()))) and legs > 1:
            yield Award("Steady hand", one.name, f"Never below place {max(one.places.values())}")
        if len(throughout) > 1 and self.place(throughout[-1]) > 1:
            yield Award("Good sport", throughout[-1].name, "Stayed to the end")
