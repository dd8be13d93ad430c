"""What the engine itself notes on entities."""

from dataclasses import dataclass, field

from construct import Int8ul, Int16sl, Struct

from components.wire import replicated
from net.journal import Entry, Journal
from net.layout import Moment


@dataclass(slots=True)
class Dirty:
    """Lasts as long as its entity: adding and removing it each tick would empty esper's query cache."""

    journal: Journal
    """That of the audience which sees the entity."""
    born: int
    """The tick whose snapshot first holds it."""
    only_for: int | None = None
    entries: dict[type, Entry] = field(default_factory=dict)
    """For each replicated component, the tick at which it last changed and its record."""


@replicated(Struct("at" / Moment), private=True)
@dataclass(slots=True)
class Overruled:
    """On a player's entity: when the server last wrote, or refused, what that player's client decides."""

    at: int


@replicated(
    Struct("seat" / Int8ul, "tick" / Moment, "kind" / Int8ul, "number" / Int8ul, "lead" / Int16sl),
    private=True,
)
@dataclass(slots=True)
class Spawned:
    """Tells a player which of their commands made an entity, and by how many ticks they are ahead of it."""

    seat: int
    tick: int
    kind: int
    """The number of its first replicated component."""
    number: int
    """Of those of that kind which the commands of that tick made."""
    lead: int


@dataclass(slots=True)
class Viewpoint:
    """What a command spawned meets the world as its player saw it, so many ticks behind the server."""

    seat: int
    behind: float
