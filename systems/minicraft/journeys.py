"""What the world remembers of the people who have been in it."""

from components.minicraft import Explored, Guest, Journey, Journeys, Miner
from components.players import Player
from net.text import likeness
from systems.engine.world import World

MOST_JOURNEYS = 10_000
"""Beyond this, whoever has been away longest is forgotten. Their gold is not."""


def note_journey(world: World, entity: int, journeys: Journeys) -> None:
    """Bots start afresh each time, and so do guests, whose names are not their own."""
    player = world.get(entity, Player)
    if not (player.bot or Guest in world.components[entity]):
        miner, name, by_name = world.get(entity, Miner), likeness(player.name), journeys.by_name
        by_name.pop(name, None)
        by_name[name] = Journey(miner.x, miner.y, miner.facing, world.get(entity, Explored).bits)
        if len(by_name) > MOST_JOURNEYS:
            del by_name[next(iter(by_name))]
