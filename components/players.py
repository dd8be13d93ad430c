"""Who plays. Each seat has one entity with `Player`, `Presence`, `Choice`, `Tally` and `Score`."""

from dataclasses import dataclass

from construct import Flag, Int8ul, Int16ul, Int32sl, Struct

from components.wire import replicated
from net.layout import Moment, Text

OWNER = Struct("seat" / Int8ul)
COLOURS = 8
SEATS_OWN = 255


@replicated(OWNER)
@dataclass(slots=True)
class Owner:
    """Gives an entity to a seat, as does any subclass. What a seat owns is removed when its player leaves."""

    seat: int


@replicated(Struct("seat" / Int8ul, "name" / Text(64), "bot" / Flag))
@dataclass(slots=True)
class Player(Owner):
    name: str
    bot: bool = False


@replicated(Struct("present" / Flag, "ready" / Flag, "host" / Flag, "ping_ms" / Int16ul))
@dataclass(slots=True)
class Presence:
    """A player who is not present has lost their link, and their seat is being held."""

    present: bool = True
    ready: bool = False
    host: bool = False
    ping_ms: int = 0


@replicated(Struct("name" / Text(128), "colour" / Int8ul))
@dataclass(slots=True)
class Choice:
    """Which of the game's choices (a car, say) the player took, and which colour (255: the seat's)."""

    name: str = ""
    colour: int = SEATS_OWN


@replicated(Struct("text" / Text(128)))
@dataclass(slots=True)
class Looks:
    """In a game with `looks`, on a player who has asked for any: words such as `hat=straw`."""

    text: str = ""


@replicated(Struct("wins" / Int16ul, "points" / Int32sl))
@dataclass(slots=True)
class Tally:
    """Over the room's rounds so far."""

    wins: int = 0
    points: int = 0

    def add(self, points: int, won: bool) -> None:
        self.wins, self.points = min(0xFFFF, self.wins + won), self.points + points


@replicated(Struct("points" / Int32sl))
@dataclass(slots=True)
class Score:
    points: int = 0


@replicated(Struct("tick" / Moment))
@dataclass(slots=True)
class Forfeit:
    """In a game that keeps seats: this entrant had dropped out when another claimed the win."""

    tick: int


@replicated(Struct("starts_at" / Moment))
@dataclass(slots=True)
class Missed:
    """This player arrived after the end of the round that `starts_at` this tick, and is not in its result."""

    starts_at: int


@replicated(Struct("number" / Int8ul))
@dataclass(slots=True)
class Team:
    """In a game with `teams`, the player's place in that list."""

    number: int = 0


@replicated(Struct("key" / Int16ul, "name" / Text(64), "bot" / Flag))
@dataclass(slots=True)
class Leaver:
    """A player who left in mid-round. The entity has their `Score`, their statistics and their `Team`."""

    key: int
    """It takes the place of their seat, which is free again, and is larger than any seat."""
    name: str
    bot: bool = False
