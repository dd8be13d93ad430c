"""Saves the world once a second, off the tick."""

import logging

from game.background_writer import BackgroundWriter
from game.folders import data_folder
from game.server.room import Room
from game.server.service import Host, Service
from game.services.minicraft.world_database import WorldDatabase
from systems.minicraft.terrain import SAVED_WORLD_OPTION, Terrain

SAVE_SECONDS = 1.0

log = logging.getLogger(__name__)


class Keeper(Service):
    """The tick only takes a copy of the world. A save that fails is made good by the next that works."""

    def start(self, server: Host) -> None:
        super().start(server)
        self._database = WorldDatabase(server.options.data or data_folder())
        server.options.own[SAVED_WORLD_OPTION] = self._database.saved
        log.info(
            "%s the world in %s", "going on with" if self._database.saved else "making", self._database.path
        )
        self._writer = BackgroundWriter("the world", self._database.save)
        self._terrain: Terrain | None = None
        self._due = server.now

    def began(self, room: Room) -> None:
        self._terrain = next(system for system in room.world.systems if isinstance(system, Terrain))

    def tick(self, now: float) -> None:
        if self._terrain and now >= self._due and not self._writer.waiting:
            self._due = now + SAVE_SECONDS
            self._writer.put(self._terrain.saved_world())

    def ended(self, room: Room) -> None:
        if self._terrain:
            # After a fault the room opens again, and goes on from here.
            saved_world = self.server.options.own[SAVED_WORLD_OPTION] = self._terrain.saved_world()
            self._terrain = None
            self._writer.put(saved_world)

    def close(self) -> None:
        if self._writer.close():
            log.error("the last changes to the world are lost: %s", self._writer.trouble)
        self._database.close()
