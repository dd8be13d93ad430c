"""Points."""

from dataclasses import replace

from components.players import Score
from components.pong import Record, Wall
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.equipment import Equipment


class Scoring(ServerSystem):
    """Gives each broken brick to the owner of the ball that broke it, and ends the round with the last."""

    reads = (Wall,)
    writes = (Score, Record)
    needs = follows = (Equipment,)

    def open(self) -> None:
        self._wall = self.world.one(Wall)
        self._scored = replace(self._wall)

    def process(self, tick: Tick) -> None:
        world, wall = self.world, self._wall
        if wall.hits == self._scored.hits:
            return
        for cell in wall.struck_since(self._scored):
            if not wall.left(cell):
                seat = wall.striker(cell)
                world.of(seat, Score).points += world.map.points(cell)
                world.of(seat, Record).bricks += 1
                self.changed(world.players[seat], Score)
                self.changed(world.players[seat], Record)
        self._scored = replace(wall)
        if not wall.hits:
            world.end_round()
