"""The base of the systems that keep the world on the server."""

from typing import ClassVar

from components.minicraft import Cell, Chronicle, Deed, Happening
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.minicraft.land import Land
from systems.minicraft.terrain import Terrain


class Warden(ServerSystem):
    """Has the land at hand, and tells the chronicle what it does."""

    needs: ClassVar[tuple[type[System], ...]] = (Terrain,)
    follows: ClassVar[tuple[type[System], ...]] = (Terrain,)

    def open(self) -> None:
        self.land = Land(self.world)
        self._chronicle = self.world.one(Chronicle)

    def tell(self, deed: Deed, tile: int, cell: Cell, seat: int | None = None, detail: int = 0) -> None:
        if readers := self._chronicle.readers:
            happening = Happening(deed, tile, cell, seat, detail)
            for reader in readers:
                reader(happening)
