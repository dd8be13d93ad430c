"""The server's record of what changed."""

from dataclasses import dataclass, field

from net.journal import Entry, Journal


@dataclass(slots=True)
class Dirty:
    """Lasts as long as its entity: adding and removing it each tick would empty esper's query cache."""

    journal: Journal
    """That of the audience which sees the entity."""
    born: int
    """The tick whose snapshot first holds it."""
    entries: dict[type, Entry] = field(default_factory=dict)
    """For each replicated component, the tick at which it last changed and its record."""
