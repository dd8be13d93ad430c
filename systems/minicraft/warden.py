"""The base of the systems that keep the world on the server."""

from typing import ClassVar

from components.minicraft import Chronicle, Happening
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

    def tell(self, happening: Happening) -> None:
        for reader in self._chronicle.readers:
            reader(happening)
