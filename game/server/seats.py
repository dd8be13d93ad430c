"""Who sits where in a room, from one round to the next."""

import itertools
import secrets
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from components.players import COLOURS, Choice, Player, Presence, Score, Tally, Team
from game.server.connection import Connection
from game.server.names import NameGrant
from game.server.snapshot_sender import SnapshotSender
from net.limits import AWAY_SECONDS
from net.text import likeness, skeleton

_TALLIES_KEPT = 1024


@dataclass(slots=True, eq=False)
class Seat:
    """Its components last from world to world. Whoever changes one calls `Room.show`."""

    player: Player
    member: "Member | None" = None
    secret: bytes = b""
    """Gets the seat back. Empty once it is given up, and for a service's seat."""
    held_until: float | None = None
    heard_at: float = 0
    """When its last connection, which has ended, was last heard from."""
    presence: Presence = field(default_factory=Presence)
    choice: Choice = field(default_factory=Choice)
    tally: Tally = field(default_factory=Tally)
    team: Team | None = None
    waiting: bool = False
    """Its player came too late for this round or has no part in it, and watches. The world lacks it."""
    stand_in: bool = False
    """Its player is a bot that only finishes this round for someone who has dropped out."""
    arrival: int = 0
    """Tells its player from all others who have sat in the room, whatever their numbers and names."""
    colour: int = 0
    picks: dict[str, str] = field(default_factory=dict)
    """Its player's last choice in each game."""
    vote: int | None = None
    seniority: int = 0
    """The host is the person with the lowest, among those who are connected."""
    skill: float | None = None
    """Set for a lobby's bot, which is only a seat until the round starts."""
    account: bytes = field(default=b"", repr=False)
    origin: str = ""
    asked_as: str = ""
    """The name that its player asked for, and will ask for again after a crash."""

    active_at: float = 0
    last_doing: Any = None
    host_warned_at: float | None = None

    @property
    def number(self) -> int:
        return self.player.seat

    @property
    def claimant(self) -> bytes:
        """The account that may own its name. A bot owns none, whatever key it shows."""
        return b"" if self.player.bot else self.account

    @property
    def given_up(self) -> bool:
        """It is only still there because the game keeps seats until the round ends."""
        return self.held_until is not None and not self.secret

    def components(self) -> tuple[object, ...]:
        return (
            self.player,
            self.presence,
            self.choice,
            self.tally,
            Score(),
            *([self.team] if self.team else []),
        )


@dataclass(slots=True, eq=False)
class Member:
    """A connection's place in a room: a player's, or with no seat a spectator's."""

    connection: Connection
    name: str
    bot: bool
    seat: Seat | None = None
    sender: SnapshotSender | None = None
    """Once the client has loaded the room's world."""
    serial: int = 0
    """That of the last `Begin` it was sent."""
    fetched: bool = False
    asked_as: str = ""
    known_roster: tuple[tuple[str, bytes, bool], ...] = ()
    told: dict[type, object] = field(default_factory=dict)
    """The last of each kind of a lobby's news that it was sent."""
    renaming: tuple[str, Future[NameGrant]] | None = None

    @property
    def claimant(self) -> bytes:
        return b"" if self.bot else self.connection.account

    @property
    def seat_in_world(self) -> int | None:
        return self.seat.number if self.seat and not self.seat.waiting else None


class Seating:
    def __init__(self) -> None:
        self._seats: dict[int, Seat] = {}
        self._arrivals = itertools.count(1)
        self._tallies: dict[str, Tally] = {}
        """Of the people who have left, by the likeness of their names."""

    def __iter__(self) -> Iterator[Seat]:
        """In the order of their coming. Seats may be removed meanwhile."""
        return iter(list(self._seats.values()))

    def __len__(self) -> int:
        return len(self._seats)

    def get(self, number: int) -> Seat | None:
        return self._seats.get(number)

    def present(self) -> list[Seat]:
        return [seat for seat in self._seats.values() if seat.presence.present]

    def add(self, name: str, bot: bool) -> Seat:
        number = self._lowest_free()
        seat = Seat(Player(number, name, bot), colour=self._free_colour(number % COLOURS))
        self._seats[number] = seat
        self._welcome(seat)
        return seat

    def remove(self, seat: Seat) -> None:
        """Its tally waits for its player's return."""
        del self._seats[seat.number]
        self._keep_tally(seat)

    def hand_over(self, seat: Seat, name: str, bot: bool) -> None:
        """Gives a seat to a newcomer, with all but the tally and the rank of the one who had it."""
        self._keep_tally(seat)
        seat.player.name, seat.player.bot, seat.stand_in = name, bot, False
        seat.account, seat.origin, seat.asked_as = b"", "", ""
        seat.held_until, seat.secret = None, b""
        self._welcome(seat)

    def credit(self, name: str, points: int, won: bool) -> None:
        """Adds a round to the tally of someone who left during it."""
        back = next((seat for seat in self if likeness(seat.player.name) == likeness(name)), None)
        (back.tally if back else self._tallies.setdefault(likeness(name), Tally())).add(points, won)

    def promote(self, seat: Seat) -> None:
        seat.seniority = min(other.seniority for other in self) - 1

    def left_by(self, claimant: bytes, name: str, now: float) -> Seat | None:
        """The seat that is held for this account under this name, or whose link has fallen silent."""
        seats = [
            seat
            for seat in self._seats.values()
            if claimant and seat.claimant == claimant and seat.secret
            if not seat.member or now - seat.member.connection.heard_at >= AWAY_SECONDS
        ]
        named = [seat for seat in seats if skeleton(seat.player.name) == skeleton(name)]
        return next(
            iter(named or [seat for seat in seats if skeleton(seat.asked_as) == skeleton(name)]), None
        )

    def held_for(self, secret: bytes) -> Seat | None:
        return next((s for s in self if s.secret and secrets.compare_digest(s.secret, secret)), None)

    def own_bots(self) -> list[Seat]:
        """Those of a lobby, the newest last."""
        return [seat for seat in self._seats.values() if seat.skill is not None]

    def line_up(self, players: list[Seat], limit: int) -> None:
        """Moves these into the first `limit` seats. The others wait in those beyond."""
        seats, kept = list(self._seats.values()), {seat.number for seat in players}
        free = [number for number in range(limit) if number not in kept]
        bench = limit
        for seat in seats:
            seat.waiting = seat not in players
            if seat.waiting:
                seat.player.seat, bench = bench, bench + 1
            elif seat.number >= limit:
                seat.player.seat = free.pop(0)
        self._seats = {seat.number: seat for seat in seats}
        worn: set[int] = set()
        for seat in seats:  # One who came while all colours were taken gets one that has come free.
            seat.colour = self._free_colour(seat.colour) if seat.colour in worn else seat.colour
            worn.add(seat.colour)

    def place_in_team(self, seat: Seat, teams: int) -> None:
        """Keeps the seat's team if the game has it, and else picks the smallest."""
        if not teams:
            seat.team = None
        elif seat.team is None or seat.team.number >= teams:
            taken = [other.team.number for other in self if other.team]
            seat.team = Team(min(range(teams), key=taken.count))

    def _welcome(self, seat: Seat) -> None:
        earlier = self._tallies.pop(likeness(seat.player.name), Tally())
        seat.tally.wins, seat.tally.points = earlier.wins, earlier.points
        seat.seniority = seat.arrival = next(self._arrivals)

    def _keep_tally(self, seat: Seat) -> None:
        if (tally := seat.tally) != Tally():
            self._tallies[likeness(seat.player.name)] = Tally(tally.wins, tally.points)
            if len(self._tallies) > _TALLIES_KEPT:
                del self._tallies[next(iter(self._tallies))]

    def _free_colour(self, wanted: int) -> int:
        """With none free, the one that is wanted."""
        worn = {seat.colour for seat in self._seats.values()}
        return min([wanted, *range(COLOURS)], key=worn.__contains__)

    def _lowest_free(self) -> int:
        return next(number for number in range(len(self._seats) + 1) if number not in self._seats)
