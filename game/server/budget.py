"""What the server can afford, in all and for each address. docs/hosting.md gives the rules."""

from components.round import Phase
from game.errors import Denial
from game.server.connection import IN_PROCESS
from game.server.room import MAIN_ROOM, Room
from net import limits
from net.address import LOOPBACK
from net.text import likeness
from systems.engine.game import Game

# Shares of a core, as measured for the heaviest game. Each stands in until the real load shows it.
ROOM_CORES = 0.001
PERSON_CORES = 0.001
"""Twice as much during a round."""
BOT_CORES = 0.01
_HEADROOM = 3
"""Nothing may take more than a third of what is left, so a large room never takes a small one's place."""

# Milliseconds of the tick's time, for what is done once.
JOIN_MS = 0.3
WORLD_MS = 0.5
SEAT_MS = 0.1
BOT_MS = 1.0
NEIGHBOUR_MS = 0.002
"""For each who is already in a room, when someone comes."""
NEWS_MS = 0.03
"""For each seat, when a lobby tells of a change to one."""
LISTING_MS = 0.005
SCORES_MS = 1.0
BYTE_MS = 1 / 2**16


def cores(people: int, bots: int, playing: bool) -> float:
    """The estimate for one room. `bots` are those that the server is running for it."""
    return ROOM_CORES + people * PERSON_CORES * (1 + playing) + bots * BOT_CORES


def world_ms(room: Room) -> float:
    """For giving it a new world."""
    return WORLD_MS + (len(room.members) + len(room.seats)) * SEAT_MS


def _cores_of(room: Room) -> float:
    return cores(room.people, len(room.bots), room.world.round.phase >= Phase.LOADING)


class Budget:
    """Lasting load is counted in cores, and single acts in milliseconds. Both are refused with `Denial`."""

    def __init__(self, rooms: dict[str, Room]) -> None:
        self._rooms = rooms
        self._load = 0.0
        self._measured: dict[tuple[Room, Game], float] = {}
        """The part of each room's estimate that `_load` already includes."""
        self._running: dict[tuple[Room, Game], float] = {}
        self._requests = limits.TokenBucket(limits.REQUEST_MS_A_SECOND, limits.REQUEST_MS_BURST)
        self._addresses: dict[str, limits.TokenBucket] = {}

    def measure(self, load: float) -> None:
        """Takes the share of the time that ticks have taken since the last call."""
        running = {
            (room, room.game): _cores_of(room)
            for room in self._rooms.values()
            if room.world.round.phase not in (Phase.LOADING, Phase.COUNTDOWN)  # Their load is yet to come.
        }
        self._measured = {key: min(now, self._running.get(key, 0)) for key, now in running.items()}
        self._load, self._running = load, running

    def admit(self, origin: str, name: str, wanted: float) -> None:
        """Whether the room of this name may come to take `wanted` cores, at that address's expense."""
        own = self._rooms.get(likeness(name))
        others = [room for room in self._rooms.values() if room is not own]
        if likeness(name) == MAIN_ROOM or not others:
            return
        if origin not in (LOOPBACK, IN_PROCESS):
            theirs = [room for room in others if room.origin == origin]
            if own is None and len(theirs) >= limits.ROOMS_AN_ADDRESS:
                raise Denial(f"Your address is at its limit of {limits.ROOMS_AN_ADDRESS} rooms.")
            if theirs and sum(map(_cores_of, theirs)) + wanted > limits.CORE_SHARE_AN_ADDRESS:
                raise Denial("Your address has used its share of the server. Close a room or remove bots.")
        unmeasured = sum(
            max(0.0, _cores_of(room) - self._measured.get((room, room.game), 0))
            for room in self._rooms.values()
        )
        more = wanted - (_cores_of(own) if own else 0)
        if self._load + unmeasured + _HEADROOM * more > limits.CORE_SHARE:
            raise Denial("The server is too busy for that. Try again later, or with fewer bots.")

    def spend(self, origin: str, ms: float, now: float) -> None:
        """Pays for an act from the address's allowance. The last one may overdraw it, so any size fits."""
        if origin != IN_PROCESS:
            bucket = self._bucket_of(origin)
            if bucket.left(now) <= 0:
                raise Denial("Your address has asked too much of the server. Wait a moment.")
            bucket.charge(now, ms)

    def spend_on_request(self, origin: str, room: Room, ms: float, now: float) -> None:
        """Requests can arrive from every room in one tick, so the whole server has an allowance for them."""
        if self._requests.left(now) <= 0 and likeness(room.name) != MAIN_ROOM:
            raise Denial("The server is busy. Wait a moment.")
        self.spend(origin, ms, now)
        self._requests.charge(now, ms)

    def owe(self, origin: str, ms: float, now: float) -> None:
        """Counts what cannot be refused against what is asked for next."""
        self._bucket_of(origin).charge(now, ms)
        self._requests.charge(now, ms)

    def forget_the_quiet(self, now: float) -> None:
        self._addresses = {origin: left for origin, left in self._addresses.items() if not left.full(now)}

    def _bucket_of(self, origin: str) -> limits.TokenBucket:
        if origin not in self._addresses:
            rate, burst = limits.LOOPBACK_ACT_MS if origin == LOOPBACK else limits.ADDRESS_ACT_MS
            self._addresses[origin] = limits.TokenBucket(rate, burst)
        return self._addresses[origin]
