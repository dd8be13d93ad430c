"""The world's file: an SQLite database that each save replaces whole, so a plain copy is always a backup."""

import logging
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from components.minicraft import (
    STACKS,
    TILE_CELLS,
    TILE_SET_BYTES,
    TILES,
    WORLD_CELLS,
    Direction,
    Journey,
    SavedWorld,
)
from game.errors import Failure
from game.folders import check_writable, remove_drafts, replace_file
from game.services import sqlite_file
from game.services.sqlite_file import Damaged, FileLock, Unfit

FILE_NAME = "minicraft.sqlite3"
APPLICATION_ID = int.from_bytes(b"MINI")
SCHEMA_VERSION = 2
LOCK_WAIT_SECONDS = 1
MIGRATION_FROM_1 = f"""
    PRAGMA user_version = {SCHEMA_VERSION};
    CREATE TABLE journeys (
        name TEXT PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL, facing INTEGER NOT NULL,
        explored BLOB NOT NULL
    );
"""
SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE origin (seed INTEGER NOT NULL);
    CREATE TABLE strips (number INTEGER PRIMARY KEY, stacks BLOB NOT NULL);
    CREATE TABLE fortunes (name TEXT PRIMARY KEY, points INTEGER NOT NULL);
    {MIGRATION_FROM_1}
"""

log = logging.getLogger(__name__)


class WorldDatabase:
    """Holds the file for one server alone until it is closed. Calls block, and must not overlap."""

    def __init__(self, folder: Path) -> None:
        self.path = Path(os.path.realpath(folder / FILE_NAME))
        self.saved: SavedWorld | None = None
        """What was read or last saved. None for a new world."""
        self._in_file = b""
        with self._explained(), ExitStack() as undo:
            check_writable(self.path)
            self._lock = undo.enter_context(closing(FileLock(self.path, LOCK_WAIT_SECONDS)))
            # The database is kept in memory, where a save need only encode the strips that changed.
            self._memory = undo.enter_context(closing(sqlite3.connect(":memory:", check_same_thread=False)))
            if self.path.exists():
                self._load()
            else:
                self._memory.executescript(SCHEMA)
            remove_drafts(self.path)
            undo.pop_all()
        self._in_memory: SavedWorld | None = self.saved

    def save(self, saved_world: SavedWorld) -> None:
        """Stores it wholly or not at all, whatever has become of the file. It is on the disk on return."""
        with self._explained():
            self._update_memory(saved_world)
            self._keep_lock()
            intact = self._file_is_ours()
            if intact and saved_world == self.saved:
                return
            if not intact:
                self._clear_the_way()
            data = self._memory.serialize()
            replace_file(self.path, data)
            self.saved, self._in_file = saved_world, data

    def close(self) -> None:
        self._memory.close()
        self._lock.close()

    def _load(self) -> None:
        with closing(sqlite_file.connect(self.path, LOCK_WAIT_SECONDS)) as database:
            database.execute("BEGIN")
            version = sqlite_file.checked_version(database, self.path, APPLICATION_ID, SCHEMA_VERSION)
            sqlite_file.check_pages(database)
            database.backup(self._memory)
        if version == 1:  # In memory alone: the file stays as it is until a save replaces it whole.
            self._memory.executescript(MIGRATION_FROM_1)
        self.saved = _read(self._memory)
        self._in_file = self.path.read_bytes()

    def _update_memory(self, saved_world: SavedWorld) -> None:
        old = self._in_memory
        strips = [
            (number, STACKS.to_wire(stacks))
            for number, stacks in enumerate(saved_world.strips)
            if not old or stacks != old.strips[number]
        ]
        fortunes = saved_world.fortunes.items() - (old.fortunes.items() if old else ())
        known, journeys = old.journeys if old else {}, saved_world.journeys
        moved = [(name, *journey) for name, journey in journeys.items() if known.get(name) != journey]
        with self._memory as database:
            if not old:
                database.execute("INSERT INTO origin VALUES (?)", (saved_world.seed,))
            database.executemany("REPLACE INTO strips VALUES (?, ?)", strips)
            database.executemany("REPLACE INTO fortunes VALUES (?, ?)", fortunes)
            database.executemany("DELETE FROM journeys WHERE name = ?", zip(known.keys() - journeys.keys()))
            database.executemany("REPLACE INTO journeys VALUES (?, ?, ?, ?, ?)", moved)
        self._in_memory = saved_world

    def _keep_lock(self) -> None:
        if not self._lock.holds:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lost, self._lock = self._lock, FileLock(self.path, LOCK_WAIT_SECONDS)
            lost.close()

    def _file_is_ours(self) -> bool:
        same_size = self.path.is_file() and self.path.stat().st_size == len(self._in_file)
        return same_size and self.path.read_bytes() == self._in_file

    def _clear_the_way(self) -> None:
        """What someone put in the file's place may be their only copy, so it is kept."""
        if os.path.lexists(self.path):
            stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
            aside = self.path.rename(self.path.with_stem(f"{self.path.stem}-found-{stamp}"))
            log.warning("%s was replaced while its world was played; that file is now %s", self.path, aside)
        elif self._in_file:
            log.warning("%s was deleted while its world was played, and is written again", self.path)
        self._in_file = b""
        # SQLite would play another file's journal back into this one.
        Path(f"{self.path}-journal").unlink(missing_ok=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Failure(f"cannot keep the world in {self.path.parent}: {error.strerror}") from None
        except (Unfit, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Failure(f"another server is using {self.path}; stop it, or give --data") from None
            raise Failure(sqlite_file.explained(self.path, error)) from None


def _read(database: sqlite3.Connection) -> SavedWorld | None:
    rows = database.execute("SELECT number, CAST(stacks AS BLOB) FROM strips ORDER BY number").fetchall()
    [(seed,)] = database.execute("SELECT max(seed) FROM origin")
    if seed is None and not rows:
        return None  # Release 0.1.0 made the tables before its first save.
    fortunes = dict(database.execute("SELECT name, points FROM fortunes"))
    if [number for number, _ in rows] != list(range(TILES * TILE_CELLS)):
        raise Damaged(f"it has {len(rows)} strips of {TILES * TILE_CELLS}")
    if not isinstance(seed, int) or not 0 <= seed < 2**32:
        raise Damaged("it has no seed")
    if not all(isinstance(points, int) and 0 <= points < 2**30 for points in fortunes.values()):
        raise Damaged("a score is out of range")
    try:
        return SavedWorld(
            seed, [STACKS.from_wire(stacks) for _, stacks in rows], fortunes, _journeys(database)
        )
    except ValueError as error:
        raise Damaged(error) from None


def _journeys(database: sqlite3.Connection) -> dict[str, Journey]:
    """In the order of their last change."""
    journeys = {}
    for name, x, y, facing, explored in database.execute("SELECT * FROM journeys ORDER BY rowid"):
        in_world = all(isinstance(number, int) and 0 <= number < WORLD_CELLS for number in (x, y))
        if not (in_world and isinstance(explored, bytes) and len(explored) == TILE_SET_BYTES):
            raise Damaged("a player's place is out of range")
        journeys[name] = Journey(x, y, Direction(facing), explored)
    return journeys
