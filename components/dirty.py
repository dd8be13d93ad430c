"""The server's record of what changed."""

from collections.abc import Callable
from dataclasses import dataclass, field

from net.journal import Journal


@dataclass(slots=True)
class Dirty:
    """Lasts as long as its entity: adding and removing it each tick would empty esper's query cache."""

    net_id: int
    journal: Journal
    """That of the audience which sees the entity."""
    owner: int | None
    ticks: dict[type, int] = field(default_factory=dict)
    """When each replicated component last changed."""
    writers: dict[type, Callable[[int], None]] = field(default_factory=dict)
    """For each of them, what writes its record into the right journal under a given tick."""
