"""A round's result, as `--results` writes it."""

from dataclasses import asdict
from typing import Any

from components.players import Player, Score
from systems.engine.world import World


def result_of(world: World, room: str, map: str = "") -> dict[str, Any]:
    """The best player comes first. A client's world gives the same result as the server's."""
    players = []
    for _, entity in sorted(world.players.items()):
        components = world.components[entity]
        statistics = components.get(world.game.statistics or type(None))
        player, score = components[Player], components[Score]
        line = {"name": player.name, "score": score.points, "bot": player.bot}
        players.append(line | (asdict(statistics) if statistics else {}))
    players.sort(key=lambda player: -player["score"])
    place = {"room": room, "map": map} if map else {"room": room}
    return {"game": world.game.name, "mode": world.game.mode, **place, "players": players}
