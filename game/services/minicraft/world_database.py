"""The world's file: an SQLite database, in which a save is one transaction of the strips that changed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components.minicraft import STACKS, TILE_CELLS, TILES, SavedWorld
from game.errors import Failure

FILE_NAME = "minicraft.sqlite3"
APPLICATION_ID = int.from_bytes(b"MINI")
SCHEMA_VERSION = 1
LOCK_WAIT_SECONDS = 1
SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {SCHEMA_VERSION};
    CREATE TABLE origin (seed INTEGER NOT NULL);
    CREATE TABLE strips (number INTEGER PRIMARY KEY, stacks BLOB NOT NULL);
    CREATE TABLE fortunes (name TEXT PRIMARY KEY, points INTEGER NOT NULL);
    COMMIT;
"""


class WorldDatabase:
    """Holds the file for one server alone until it is closed. Calls block, and must not overlap."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, check_same_thread=False)
        try:
            with self._explained():
                self._claim()
                self.saved = self._read()
                """What the file holds. None until a new world has been saved."""
        except Failure:
            self.close()
            raise

    def save(self, saved_world: SavedWorld) -> None:
        """Stores it wholly or not at all. It is on the disk when this returns."""
        old = self.saved
        strips = [
            (number, STACKS.to_wire(stacks))
            for number, stacks in enumerate(saved_world.strips)
            if not old or stacks != old.strips[number]
        ]
        fortunes = saved_world.fortunes.items() - (old.fortunes.items() if old else ())
        with self._explained(), self._database as database:
            if not old:
                database.execute("INSERT INTO origin VALUES (?)", (saved_world.seed,))
            database.executemany("REPLACE INTO strips VALUES (?, ?)", strips)
            database.executemany("REPLACE INTO fortunes VALUES (?, ?)", fortunes)
        self.saved = saved_world

    def close(self) -> None:
        self._database.close()

    def _claim(self) -> None:
        self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        if not self._value("SELECT count(*) FROM sqlite_master"):
            self._database.executescript(SCHEMA)
        if self._value("PRAGMA application_id") != APPLICATION_ID:
            raise Failure(f"{self.path} is another program's database, not a Minicraft world")
        if (version := self._value("PRAGMA user_version")) != SCHEMA_VERSION:
            raise Failure(f"{self.path} has schema {version}, and this program reads {SCHEMA_VERSION}")

    def _read(self) -> SavedWorld | None:
        rows = self._database.execute("SELECT CAST(stacks AS BLOB) FROM strips ORDER BY number").fetchall()
        seed = self._value("SELECT max(seed) FROM origin")
        if seed is None and not rows:
            return None
        fortunes = dict(self._database.execute("SELECT name, points FROM fortunes"))
        try:
            if len(rows) != TILES * TILE_CELLS:
                raise ValueError(f"it has {len(rows)} strips of {TILES * TILE_CELLS}")
            if not isinstance(seed, int) or not 0 <= seed < 2**32:
                raise ValueError("it has no seed")
            if not all(isinstance(points, int) and 0 <= points < 2**30 for points in fortunes.values()):
                raise ValueError("a score is out of range")
            return SavedWorld(seed, [STACKS.from_wire(stacks) for (stacks,) in rows], fortunes)
        except ValueError as error:
            raise Failure(f"{self.path} is damaged ({error}); move it away to start a new world") from None

    def _value(self, statement: str) -> object:
        return self._database.execute(statement).fetchone()[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Failure(f"cannot keep the world in {self.path.parent}: {error.strerror}") from None
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Failure(f"another server is using {self.path}; stop it, or give --data") from None
            raise Failure(f"cannot use the world in {self.path}: {error}") from None
