"""A round's result, as `--results` writes it."""

from dataclasses import asdict
from typing import Any

from components.players import Player, Score
from systems.engine.world import World


def result_of(world: World, room: str, map: str = "") -> dict[str, Any]:
    """The best player comes first. A client's world gives the same result as the server's."""
    players = []
    for seat, entity in sorted(world.entrants.items()):
        components = world.components[entity]
        statistics = components.get(world.game.statistics or type(None))
        player, score = world.of(seat, Player), components[Score]
        line = {"name": player.name, "score": score.points, "bot": player.bot}
        if (team := world.team(player.seat)) is not None:
            line["team"] = world.game.teams[team]
        if seat in world.leavers:
            line["left"] = True
        players.append(line | (asdict(statistics) if statistics else {}))
    players.sort(key=lambda player: -player["score"])
    place = {"room": room, "map": map} if map else {"room": room}
    result: dict[str, Any] = {"game": world.game.name, "mode": world.game.mode, **place, "players": players}
    if world.game.teams:
        ranked = sorted(zip(world.game.teams, world.team_points(), strict=True), key=lambda team: -team[1])
        result["teams"] = [{"name": name, "score": points} for name, points in ranked]
    return result


def winners(world: World) -> list[int]:
    """The `entrants` with the most points, or of the teams with the most."""
    points = {seat: world.of(seat, Score).points for seat in world.entrants}
    if totals := world.team_points():
        points = {seat: totals[world.team(seat) or 0] for seat in points}
    return [seat for seat in points if points[seat] == max(points.values())]
