"""High scores: every finished round, and each name's best on each board."""

import json
import time
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from game.services.boards import Board, Figure, Results, Terms
from game.services.database import Tables, Transaction
from game.services.storage import open_tables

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
)
SCHEMA = (
    "CREATE TABLE rounds (id INTEGER PRIMARY KEY, ended REAL NOT NULL, results TEXT NOT NULL)",
    *_CREATE_BESTS,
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
    SET name = excluded.name, merit = excluded.merit, ended = excluded.ended
    WHERE excluded.merit > bests.merit
"""
_TOP = f"""
    SELECT name, merit, ended FROM bests WHERE ({_BOARD}) = (?, ?, ?, ?, ?, ?, ?)
    ORDER BY merit DESC, ended LIMIT ?
"""
# Stepping from board to board through the index reads no more for a million names than for ten.
_NEXT_BOARD = f"""
    SELECT {_BOARD} FROM bests WHERE ({_BOARD}, folded_name) > (?, ?, ?, ?, ?, ?, ?, ?)
    ORDER BY {_BOARD}, folded_name LIMIT 1
"""
_AFTER_ALL_NAMES = "\U0010ffff" * 64
_STORED_LATELY = """
    SELECT 1 FROM rounds WHERE id > (SELECT max(id) FROM rounds) - 100000 AND ended = ? AND results = ?
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A name's best, in points or milliseconds, and the Unix time at which it was set."""

    name: str
    value: int
    when: float


class HighScores:
    """The score file in a folder, or with a `url` a fleet's scores. Calls block and raise Failure.

    Any thread or process may make them. Each opens the file anew, so a round goes to the one with the name.
    """

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.path = folder / FILE_NAME
        tables = Tables(
            holds="high scores",
            application_id=APPLICATION_ID,
            version=SCHEMA_VERSION,
            schema=SCHEMA,
            migrations={1: MIGRATION_FROM_1},
            old_views={1: f"CREATE TEMP VIEW bests AS {_BESTS_OF_SCHEMA_1} main.bests"},
            fleet_indexes=["CREATE INDEX IF NOT EXISTS by_time ON bests (ended)"],
            if_deleted="the high scores start anew",
        )
        self.database = open_tables(tables, self.path, url)
        self._in_doubt: tuple[float, str] | None = None

    def prepare(self) -> None:
        """Raises Failure unless rounds can be recorded. Makes the file, or checks all of it."""
        self.database.prepare()

    def close(self) -> None:
        self.database.close()

    def record(self, results: Results, when: float | None = None, terms: Terms | None = None) -> None:
        """Stores a round's results line, wholly or not at all. It is on the disk when this returns."""
        self.record_figures(
            results, time.time() if when is None else when, (terms or Terms()).figures(results)
        )

    def record_figures(self, results: Results, when: float, figures: Iterable[Figure]) -> None:
        """May be repeated after a failure, though a commit can succeed and only its answer be lost."""
        round = when, json.dumps(results)
        again, self._in_doubt = round == self._in_doubt, round
        with self.database.writing() as database:
            if not (again and list(database.execute(_STORED_LATELY, round))):
                store(database, results, when, figures)
        self._in_doubt = None

    def rank(self, results: Results, terms: Terms) -> None:
        """Enters the figures of play that is still going on, and stores no round."""
        with self.database.writing() as database:
            _keep_bests(database, time.time(), terms.figures(results))

    def boards(self) -> list[Board]:
        """The boards on which anyone stands."""
        if not self.database.exists:
            return []
        boards = [Board("", "")]
        with self.database.reading() as database:
            while row := database.execute(_NEXT_BOARD, (*_key(boards[-1]), _AFTER_ALL_NAMES)).fetchone():
                game, mode, ranking, timed, *rest = row
                boards.append(Board(game, mode, ranking, bool(timed), *rest))
        return boards[1:]

    def top(self, board: Board, count: int = 10) -> list[Entry]:
        """The best first. Of equals, whoever got there first."""
        rows = self._query(_TOP, *_key(board), count)
        return [Entry(name, board.sign * merit, when) for name, merit, when in rows]

    def rounds(self) -> list[Results]:
        """Every stored results line, oldest first."""
        return [json.loads(line) for (line,) in self._query("SELECT results FROM rounds ORDER BY id")]

    def _query(self, statement: str, *values: object) -> list[Any]:
        if not self.database.exists:
            return []
        with self.database.reading() as database:
            return list(database.execute(statement, values))


def store(database: Transaction, results: Results, when: float, figures: Iterable[Figure]) -> None:
    """Adds a round, within the caller's transaction."""
    database.execute("INSERT INTO rounds (ended, results) VALUES (?, ?)", (when, json.dumps(results)))
    _keep_bests(database, when, figures)


def _keep_bests(database: Transaction, when: float, figures: Iterable[Figure]) -> None:
    for board, name, figure in figures:
        database.execute(_KEEP_BEST, (*_key(board), name.casefold(), name, board.sign * figure, when))


def _key(board: Board) -> tuple[object, ...]:
    game, mode, ranking, timed, map, digest, seconds = astuple(board)
    return game, mode, ranking, int(timed), map, digest, float(seconds)
