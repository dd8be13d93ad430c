"""High scores in SQLite: every finished round, and each name's best on each board."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from game.errors import Failure

FILE_NAME = "scores.sqlite3"
SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"FNsc")
LOCK_WAIT_SECONDS = 5.0

# `merit` is the points, or minus the time, so that higher is better on every board.
SCHEMA = (
    "CREATE TABLE rounds (id INTEGER PRIMARY KEY, ended REAL NOT NULL, results TEXT NOT NULL)",
    """CREATE TABLE bests (
        game TEXT NOT NULL, mode TEXT NOT NULL, track TEXT NOT NULL, timed INTEGER NOT NULL,
        folded_name TEXT NOT NULL, name TEXT NOT NULL, merit INTEGER NOT NULL, ended REAL NOT NULL,
        PRIMARY KEY (game, mode, track, timed, folded_name)
    ) WITHOUT ROWID""",
    "CREATE INDEX ranking ON bests (game, mode, track, timed, merit DESC, ended)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
KEEP_BEST = """
    INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (game, mode, track, timed, folded_name) DO UPDATE
    SET name = excluded.name, merit = excluded.merit, ended = excluded.ended WHERE excluded.merit > merit
"""
TOP = """
    SELECT name, merit, ended FROM bests WHERE game = ? AND mode = ? AND track = ? AND timed = ?
    ORDER BY merit DESC, ended LIMIT ?
"""
BOARDS = "SELECT DISTINCT game, mode, track, timed FROM bests ORDER BY game, mode, track, timed"

Results = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Board:
    """One ranking: of points, or, if `timed`, of lap times on a track."""

    game: str
    mode: str
    track: str = ""
    timed: bool = False

    @property
    def sign(self) -> int:
        return -1 if self.timed else 1


@dataclass(frozen=True, slots=True)
class Entry:
    """A name's best, in points or milliseconds, and the Unix time at which it was set."""

    name: str
    value: int
    when: float


class HighScores:
    """The score file in a folder. Calls block, and any thread or process may make them."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    def prepare(self) -> None:
        """Makes the file, or checks the one that is there."""
        with self._opened():
            pass

    def record(self, results: Results, when: float | None = None) -> None:
        """Stores a round's results line, wholly or not at all. It is on the disk when this returns."""
        when = time.time() if when is None else when
        with self._opened() as database:
            database.execute("BEGIN IMMEDIATE")
            store(database, results, when)
            database.execute("COMMIT")

    def boards(self) -> list[Board]:
        """The boards on which anyone stands."""
        return [Board(game, mode, track, bool(timed)) for game, mode, track, timed in self._query(BOARDS)]

    def top(self, board: Board, count: int = 10) -> list[Entry]:
        """The best first. Of equals, whoever got there first."""
        rows = self._query(TOP, *astuple(board), count)
        return [Entry(name, board.sign * merit, when) for name, merit, when in rows]

    def rounds(self) -> list[Results]:
        """Every stored results line, oldest first."""
        return [json.loads(line) for (line,) in self._query("SELECT results FROM rounds ORDER BY id")]

    def _query(self, statement: str, *values: object) -> list[Any]:
        if not self.path.exists():
            return []
        with self._opened() as database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
            ) as database:
                _create_if_empty(database)
                self._check(database)
                yield database
        except OSError as error:
            raise Failure(f"cannot keep high scores in {self.path.parent}: {error.strerror}") from None
        except sqlite3.Error as error:
            raise Failure(f"cannot use the high scores in {self.path}: {error}") from None

    def _check(self, database: sqlite3.Connection) -> None:
        if _value(database, "PRAGMA application_id") != APPLICATION_ID:
            raise Failure(f"{self.path} is another program's database, not a file of high scores")
        if (version := _value(database, "PRAGMA user_version")) != SCHEMA_VERSION:
            raise Failure(f"{self.path} has schema {version}, and this program reads {SCHEMA_VERSION}")


def store(database: sqlite3.Connection, results: Results, when: float) -> None:
    """Adds a round, within the caller's transaction."""
    database.execute("INSERT INTO rounds (ended, results) VALUES (?, ?)", (when, json.dumps(results)))
    for board, name, value in _feats(results):
        database.execute(KEEP_BEST, (*astuple(board), name.casefold(), name, board.sign * value, when))


def _create_if_empty(database: sqlite3.Connection) -> None:
    def empty() -> bool:
        return not _value(database, "SELECT count(*) FROM sqlite_master")

    if empty():
        database.execute("BEGIN IMMEDIATE")
        if empty():  # Another server may have made the tables while this one waited for the lock.
            for statement in SCHEMA:
                database.execute(statement)
        database.execute("COMMIT")


def _value(database: sqlite3.Connection, statement: str) -> object:
    return database.execute(statement).fetchone()[0]


def _feats(results: Results) -> Iterator[tuple[Board, str, int]]:
    game, mode = results["game"], results["mode"]
    for player in results["players"]:
        if player.get("bot"):
            continue
        yield Board(game, mode), player["name"], player["score"]
        if lap_ms := player.get("best_lap_ms"):
            yield Board(game, mode, results.get("map") or "", timed=True), player["name"], lap_ms
