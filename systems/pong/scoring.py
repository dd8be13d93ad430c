"""Points."""

from dataclasses import replace
from typing import ClassVar

from components.players import Score
from components.pong import MatchRecord, Record, Wall
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.equipment import Equipment


class Scoring(ServerSystem):
    """Gives each broken brick to the owner of the ball that broke it, and ends the round with the last."""

    reads: ClassVar[tuple[type, ...]] = (Wall,)
    writes: ClassVar[tuple[type, ...]] = (Score, Record)
    needs = (Equipment,)
    follows = (Equipment,)

    def open(self) -> None:
        self._wall = self.world.one(Wall)
        self._scored = replace(self._wall)

    def process(self, tick: Tick) -> None:
        wall = self._wall
        if wall.hits != self._scored.hits:
            broken = [cell for cell in wall.struck_since(self._scored) if not wall.left(cell)]
            self._scored = replace(wall)
            self._settle(broken)

    def _settle(self, broken: list[int]) -> None:
        for cell in broken:
            self._pay(self._wall.striker(cell), self.world.map.points(cell), Record)
        if not self._wall.hits:
            self.world.end_round()

    def _pay(self, seat: int, points: int, statistics: type[Record | MatchRecord]) -> None:
        world = self.world
        world.of(seat, Score).points += points
        world.of(seat, statistics).bricks += 1
        self.changed(world.players[seat], Score)
        self.changed(world.players[seat], statistics)
