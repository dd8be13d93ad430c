"""One cup in one room: its legs, the vote on the next, and the bracket within one. It knows no world."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from game.server.bracket import Bracket
from game.server.seats import Seat
from game.server.standings import Contestant, Standings
from net.evening import MOST_HEATS, CupNews, CupPhase, Fixture, Heat
from systems.engine.cup import Leg

BALLOT_LENGTH = 3


class RunningCup:
    """PLANNED → (VOTING →) RUNNING, round again for each leg, → DECIDED."""

    def __init__(self, serial: int, title: str, legs: Sequence[Leg], votes: int, rng: Random) -> None:
        """With `votes`, the `legs` are those that may be voted for."""
        self.serial, self.title, self.length, self._rng = serial, title, votes or len(legs), rng
        self._pool, self.legs = (list(legs), []) if votes else ([], list(legs))
        self.phase = CupPhase.PLANNED
        self.ballot: list[Leg] = []
        self.standings = Standings()
        self.bracket: Bracket[Contestant] | None = None
        self._bracket_played = False

    @property
    def under_way(self) -> bool:
        return self.phase in (CupPhase.VOTING, CupPhase.RUNNING)

    @property
    def leg(self) -> Leg:
        """The one that is being played, or is next."""
        return self.legs[self.standings.legs]

    def turn_to_next_leg(self) -> None:
        played = self.standings.legs
        self.bracket, self._bracket_played = None, False
        if played >= self.length:
            self.phase = CupPhase.DECIDED
        elif played < len(self.legs):
            self.phase = CupPhase.RUNNING
        else:
            self.phase, self.ballot = CupPhase.VOTING, self._draw_ballot()

    def renew_ballot(self) -> bool:
        """Draws another if people have come or gone who rule out one of its games. Returns whether it has."""
        offerable = self._offerable()
        if stale := any(leg not in offerable for leg in self.ballot):
            self.ballot = self._draw_ballot()
        return stale

    def playable(self) -> list[Leg]:
        """Of those that may be voted for, the ones that the last muster is enough for, and not too many."""
        here = sum(not each.left for each in self.standings.contestants)
        return [
            leg for leg in self._pool if leg.game.fewest_players <= here and not leg.game.seats == 1 < here
        ]

    def close_vote(self, votes: Iterable[int]) -> None:
        """The lot parts those that are level."""
        counts = Counter(votes)
        best = max(range(len(self.ballot)), key=lambda index: (counts[index], self._rng.random()))
        self.legs.append(self.ballot[best])
        self.phase, self.ballot = CupPhase.RUNNING, []

    def line_up(self, seats: Iterable[Seat], capacity: int) -> list[Seat] | None:
        """Who plays next, or None if that takes no round: then the leg or the heat has been settled."""
        here, fewest = self.standings.muster(seats), self.leg.game.fewest_players
        if not (self._bracket_played or (self.bracket and set(self.bracket.seeds) == set(here))):
            self.bracket = Bracket(list(here), capacity) if len(here) > capacity > 1 else None
        if self.bracket is None:
            if fewest <= len(here) <= capacity:
                return list(here.values())
            self._end_leg({})
            return None
        self.bracket.keep_only(here)
        skills = {each: skill for each in self.bracket.heat if (skill := here[each].skill) is not None}
        if len(self.bracket.heat) < max(fewest, 2):
            self._settle_heat(self.bracket, {})
        elif len(skills) == len(self.bracket.heat):  # Nobody came to watch the room's own bots.
            order = sorted(skills, key=lambda each: -self._rng.random() * (0.1 + skills[each]))
            self._settle_heat(self.bracket, {each: place for place, each in enumerate(order, 1)}, by_lot=True)
        else:
            return [here[each] for each in self.bracket.heat]
        return None

    def record(self, seats: Iterable[Seat], places: Mapping[Seat, int], lead: float, as_one: bool) -> None:
        """Takes a round's result. `lead` is the winner's score over the runner-up's.

        A round that was played `as_one`, against the game, parts nobody.
        """
        ranks = {each: places[seat] for each, seat in self.standings.muster(seats).items() if seat in places}
        for each in (each for each in ranks if ranks[each] == 1):
            each.best_lead = max(each.best_lead, lead)
        if not self.bracket:
            self._end_leg(ranks)
            return
        self._bracket_played = True
        if as_one:
            self.bracket.share()
            self._leave_if_over(self.bracket)
        else:
            self._settle_heat(self.bracket, ranks)

    def news(self) -> CupNews:
        heats, queue = [], []
        if bracket := self.bracket:
            heats = [Heat(_names(order), through, lot, seed) for order, through, lot, seed in bracket.settled]
            heats, queue = [*heats, Heat(_names(bracket.heat))], bracket.queue[len(bracket.heat) :]
        return CupNews(
            self.phase,
            self.serial,
            self.title,
            self.length,
            self.standings.legs,
            tuple(map(_fixture, self.legs)),
            tuple(map(_fixture, self.ballot)),
            self.standings.placings(),
            tuple(heats[-MOST_HEATS:]),
            _names(queue),
            self.standings.awards() if self.phase is CupPhase.DECIDED else (),
        )

    def _settle_heat(
        self, bracket: Bracket[Contestant], places: Mapping[Contestant, int], by_lot: bool = False
    ) -> None:
        bracket.settle(places, by_lot)
        self._leave_if_over(bracket)

    def _leave_if_over(self, bracket: Bracket[Contestant]) -> None:
        if not bracket.heat:
            self._end_leg(bracket.places)

    def _end_leg(self, places: Mapping[Contestant, int]) -> None:
        self.standings.add_leg(places)
        self.turn_to_next_leg()

    def _offerable(self) -> list[Leg]:
        return self.playable() or self._pool

    def _draw_ballot(self) -> list[Leg]:
        """Modes that have not been played come first, and different games before two modes of one."""
        played, ballot = [leg.game for leg in self.legs], list[Leg]()
        offerable = self._offerable()
        pool = self._rng.sample(offerable, len(offerable))
        while pool and len(ballot) < BALLOT_LENGTH:
            offered = [leg.game.name for leg in ballot]
            ballot.append(min(pool, key=lambda leg: (played.count(leg.game), offered.count(leg.game.name))))
            pool.remove(ballot[-1])
        return ballot


def _names(contestants: Iterable[Contestant]) -> tuple[str, ...]:
    return tuple(each.name for each in contestants)


def _fixture(leg: Leg) -> Fixture:
    return Fixture(leg.game.name, leg.game.mode, leg.map)
