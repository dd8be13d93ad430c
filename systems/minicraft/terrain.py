"""Lays out the world, and reads it back for saving."""

from components.minicraft import (
    TILE_CELLS,
    TILES,
    Cell,
    Chronicle,
    Fortunes,
    Journeys,
    Miner,
    Origin,
    SavedWorld,
    Strip,
)
from systems.engine.server_world import ServerSystem
from systems.minicraft.grid import cell_of, tile_of
from systems.minicraft.journeys import note_journey
from systems.minicraft.landscape import landscape

SAVED_WORLD_OPTION = "saved_world"
"""The option under which the server hands over a saved world."""

_STRIP_STARTS: list[Cell] = [cell_of(tile, 0, y) for tile in range(TILES) for y in range(TILE_CELLS)]


def new_world(seed: int) -> SavedWorld:
    rows = landscape(seed)
    strips = [tuple(rows[y][x : x + 1] for x in range(left, left + TILE_CELLS)) for left, y in _STRIP_STARTS]
    return SavedWorld(seed, strips, {})


class Terrain(ServerSystem):
    """Puts each tile's strips in its zone: those of the saved world, or else a new landscape."""

    creates = (Strip, Origin, Fortunes, Journeys, Chronicle)

    def open(self) -> None:
        world = self.world
        saved_world: SavedWorld = world.options.get(SAVED_WORLD_OPTION) or new_world(
            world.rng.getrandbits(32)
        )
        self._seed, self._fortunes = saved_world.seed, Fortunes(dict(saved_world.fortunes))
        self._journeys = Journeys(dict(saved_world.journeys))
        self._strips = [
            Strip(*start, stacks) for start, stacks in zip(_STRIP_STARTS, saved_world.strips, strict=True)
        ]
        world.spawn(Origin(saved_world.seed), self._fortunes, self._journeys, Chronicle())
        for strip in self._strips:
            world.spawn(strip, zone=tile_of((strip.left, strip.y)))

    def left(self, seat: int) -> None:
        if Miner in self.world.components[entity := self.world.players[seat]]:
            note_journey(self.world, entity, self._journeys)

    def saved_world(self) -> SavedWorld:
        """The world as it is now. Nothing in it changes later, so another thread may read it."""
        for entity, _ in self.world.every(Miner):
            note_journey(self.world, entity, self._journeys)
        strips = [strip.stacks for strip in self._strips]
        return SavedWorld(self._seed, strips, dict(self._fortunes.points), dict(self._journeys.by_name))
