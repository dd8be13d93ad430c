"""High scores in SQLite: every finished round, and each name's best on each board."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from game.folders import check_writable
from game.services import sqlite_file
from game.services.boards import Board, Results, Terms

__all__ = ["FILE_NAME", "Board", "Entry", "HighScores", "store"]

FILE_NAME = "scores.sqlite3"
SCHEMA_VERSION = 2
APPLICATION_ID = int.from_bytes(b"FNsc")

_BOARD = "game, mode, ranking, timed, map, map_digest, seconds"
# `merit` is the points, or minus the time, so that higher is better on every board.
_CREATE_BESTS = (
    f"""CREATE TABLE bests (
        game TEXT NOT NULL, mode TEXT NOT NULL, ranking TEXT NOT NULL, timed INTEGER NOT NULL,
        map TEXT NOT NULL, map_digest TEXT NOT NULL, seconds REAL NOT NULL,
        folded_name TEXT NOT NULL, name TEXT NOT NULL, merit INTEGER NOT NULL, ended REAL NOT NULL,
        PRIMARY KEY ({_BOARD}, folded_name)
    ) WITHOUT ROWID""",
    f"CREATE INDEX by_merit ON bests ({_BOARD}, merit DESC, ended)",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
SCHEMA = (
    "CREATE TABLE rounds (id INTEGER PRIMARY KEY, ended REAL NOT NULL, results TEXT NOT NULL)",
    *_CREATE_BESTS,
    f"PRAGMA application_id = {APPLICATION_ID}",
)
# Schema 1 did not note a round's length or a map's content, so its boards stay apart from those that do.
_BESTS_OF_SCHEMA_1 = """
    SELECT game, mode, CASE WHEN timed THEN 'lap times' ELSE 'points' END AS ranking, timed, track AS map,
    '' AS map_digest, 0.0 AS seconds, folded_name, name, merit, ended FROM
"""
MIGRATION_FROM_1 = (
    "ALTER TABLE bests RENAME TO old_bests",
    *_CREATE_BESTS,
    f"INSERT INTO bests {_BESTS_OF_SCHEMA_1} old_bests",
    "DROP TABLE old_bests",
)
_KEEP_BEST = f"""
    INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT ({_BOARD}, folded_name) DO UPDATE
    SET name = excluded.name, merit = excluded.merit, ended = excluded.ended WHERE excluded.merit > merit
"""
_TOP = f"""
    SELECT name, merit, ended FROM bests WHERE ({_BOARD}) = (?, ?, ?, ?, ?, ?, ?)
    ORDER BY merit DESC, ended LIMIT ?
"""
_BOARDS = f"SELECT DISTINCT {_BOARD} FROM bests ORDER BY {_BOARD}"


@dataclass(frozen=True, slots=True)
class Entry:
    """A name's best, in points or milliseconds, and the Unix time at which it was set."""

    name: str
    value: int
    when: float


class HighScores:
    """The score file in a folder. Calls block, and any thread or process may make them.

    Each call opens the file anew, so a round goes into whichever file has the name by then.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._file = sqlite_file.SharedFile(
            self.path, SCHEMA, holds="high scores", if_deleted="the high scores start anew"
        )

    def prepare(self) -> None:
        """Raises Failure unless rounds can be recorded. Makes the file, or checks all of it."""
        with self._file.explained():
            check_writable(self.path)
            if self.path.exists():
                with self._reading() as database:
                    sqlite_file.check_pages(database)
        with self._writing():
            pass

    def record(self, results: Results, when: float | None = None, terms: Terms | None = None) -> None:
        """Stores a round's results line, wholly or not at all. It is on the disk when this returns."""
        with self._writing() as database:
            store(database, results, time.time() if when is None else when, terms or Terms())

    def rank(self, results: Results, terms: Terms) -> None:
        """Enters the figures of play that is still going on, and stores no round."""
        with self._writing() as database:
            _keep_bests(database, results, time.time(), terms)

    def boards(self) -> list[Board]:
        """The boards on which anyone stands."""
        rows = self._query(_BOARDS)
        return [Board(game, mode, ranking, bool(timed), *rest) for game, mode, ranking, timed, *rest in rows]

    def top(self, board: Board, count: int = 10) -> list[Entry]:
        """The best first. Of equals, whoever got there first."""
        rows = self._query(_TOP, *astuple(board), count)
        return [Entry(name, board.sign * merit, when) for name, merit, when in rows]

    def earners(self) -> list[str]:
        """The names that stand on a board with more than nothing."""
        return [name for (name,) in self._query("SELECT DISTINCT name FROM bests WHERE merit != 0")]

    def rounds(self) -> list[Results]:
        """Every stored results line, oldest first."""
        return [json.loads(line) for (line,) in self._query("SELECT results FROM rounds ORDER BY id")]

    def _query(self, statement: str, *values: object) -> list[Any]:
        with self._file.explained():
            if not self.path.exists():
                return []
            with self._reading() as database:
                return database.execute(statement, values).fetchall()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """An older file is read as it is, so looking needs no right to write."""
        with self._file.connect() as database:
            database.executescript("PRAGMA temp_store = MEMORY; BEGIN")
            if self._version(database) == 1:
                database.execute(f"CREATE TEMP VIEW bests AS {_BESTS_OF_SCHEMA_1} main.bests")
            yield database

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, with any migration in it."""
        with self._file.writing() as database:
            if self._version(database) == 1:
                for statement in MIGRATION_FROM_1:
                    database.execute(statement)
            yield database

    def _version(self, database: sqlite3.Connection) -> int:
        return sqlite_file.checked_version(database, self.path, APPLICATION_ID, SCHEMA_VERSION)


def store(database: sqlite3.Connection, results: Results, when: float, terms: Terms) -> None:
    """Adds a round, within the caller's transaction."""
    database.execute("INSERT INTO rounds (ended, results) VALUES (?, ?)", (when, json.dumps(results)))
    _keep_bests(database, results, when, terms)


def _keep_bests(database: sqlite3.Connection, results: Results, when: float, terms: Terms) -> None:
    for board, name, figure in terms.figures(results):
        database.execute(_KEEP_BEST, (*astuple(board), name.casefold(), name, board.sign * figure, when))
