"""Saves the world once a second, off the tick."""

import logging

from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder
from game.server.room import Room
from game.server.service import Host
from game.services.minicraft.world_database import WorldDatabase
from game.services.saving import SavingService
from systems.minicraft.terrain import SAVED_WORLD_OPTION, Terrain

SAVE_SECONDS = 1.0

log = logging.getLogger(__name__)


class WorldSaver(SavingService):
    """The tick only takes a copy of the world. Each try saves the latest copy, so one success catches up."""

    what = "the world"

    @property
    def trouble(self) -> str:
        return self._writer.trouble

    def start(self, server: Host) -> None:
        super().start(server)
        self._database = WorldDatabase(server.options.data or data_folder())
        self._latest = server.options.own[SAVED_WORLD_OPTION] = self._database.saved
        log.info("%s the world in %s", "going on with" if self._latest else "making", self._database.path)
        self._writer = BackgroundWriter[None](self.what, self._save_latest)
        self._terrain: Terrain | None = None
        self._due = server.now

    def began(self, room: Room) -> None:
        self._terrain = next(system for system in room.world.systems if isinstance(system, Terrain))

    def tick(self, now: float) -> None:
        super().tick(now)
        if now >= self._due:
            self._due = now + SAVE_SECONDS
            if self._terrain:
                self._latest = self._terrain.saved_world()
            if not self._writer.waiting:
                self._writer.put(None)

    def ended(self, room: Room) -> None:
        if self._terrain:
            # After a fault the room opens again, and goes on from here.
            self._latest = self.server.options.own[SAVED_WORLD_OPTION] = self._terrain.saved_world()
            self._terrain = None

    def close(self) -> None:
        self._writer.put(None)
        unsaved = self._writer.close()
        self._database.close()
        if unsaved:
            raise Failure(f"the last changes to the world are lost: {self._writer.trouble}")

    def _save_latest(self, _: None) -> None:
        if self._latest:
            self._database.save(self._latest)
