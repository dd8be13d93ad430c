"""A round's result, as `--results` writes it."""

from dataclasses import asdict
from typing import Any

from components.players import Forfeit, Player, Score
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
        if Forfeit in components:
            line["forfeited"] = True
        players.append(line | (asdict(statistics) if statistics else {}))
    players.sort(key=lambda line: ("forfeited" in line, -line.get(world.game.won_by, 0), -line["score"]))
    place = {"room": room, "map": map} if map else {"room": room}
    result: dict[str, Any] = {"game": world.game.name, "mode": world.game.mode, **place, "players": players}
    if world.game.teams:
        ranked = sorted(zip(world.game.teams, world.team_points(), strict=True), key=lambda team: -team[1])
        result["teams"] = [{"name": name, "score": points} for name, points in ranked]
    return result


def figure_of(world: World, entity: int, field: str) -> int:
    """An entrant's `score`, or a field of their statistics, which is 0 while they have none."""
    components = world.components[entity]
    statistics = components.get(world.game.statistics or type(None))
    return int(components[Score].points if field == "score" else getattr(statistics, field, 0))


def merit(world: World, entity: int) -> tuple[int, int, int]:
    """What places an entrant: the more, the better."""
    stayed = Forfeit not in world.components[entity]
    return stayed, figure_of(world, entity, world.game.won_by), figure_of(world, entity, "score")


def places(world: World) -> dict[int, int]:
    """Of the `entrants`, from 1: by `merit`, or by their teams' points. Those who are level share one."""
    if totals := world.team_points():
        own = {seat: totals[world.team(seat) or 0] for seat in world.entrants}
        return {seat: 1 + sum(total > own[seat] for total in totals) for seat in own}
    merits = {seat: merit(world, entity) for seat, entity in world.entrants.items()}
    return {seat: 1 + sum(other > merits[seat] for other in merits.values()) for seat in merits}


def winners(world: World) -> list[int]:
    placed = places(world)
    return [seat for seat in placed if placed[seat] == min(placed.values())]
