"""Who sits where. Every peer works it out from the same cards, so there is nothing to negotiate."""

from collections.abc import Mapping
from dataclasses import dataclass

from construct import Flag, Int8ul, Int64ul, Struct

from components.players import Player
from components.wire import replicated
from net.layout import Text, Within
from net.text import distinct_name

LATEST_ARRIVAL_MS = 2**62


@replicated(
    Struct(
        "name" / Text(64), "bot" / Flag, "arrived_ms" / Within(Int64ul, 0, LATEST_ARRIVAL_MS), "seat" / Int8ul
    )
)
@dataclass(slots=True)
class Card:
    """A peer's claim to a seat."""

    name: str
    bot: bool
    arrived_ms: int
    """Later than on any card that it had seen. Between groups that never met, wall clocks decide."""
    seat: int
    """The one that it has and would like to keep, so that nobody moves when a seat comes free."""


def seating(cards: Mapping[int, Card], seats: int) -> dict[int, Player]:
    """By peer. Whoever came first keeps a disputed seat or name, and whoever is one too many is left out."""
    admitted = sorted(cards, key=lambda peer: (cards[peer].arrived_ms, peer))[:seats]
    free, placed = list(range(seats)), {}
    for peer in admitted:
        if cards[peer].seat in free:
            placed[peer] = cards[peer].seat
            free.remove(cards[peer].seat)
    players: dict[int, Player] = {}
    for peer in admitted:
        name = distinct_name(cards[peer].name, (player.name for player in players.values()))
        players[peer] = Player(placed[peer] if peer in placed else free.pop(0), name, cards[peer].bot)
    return players
