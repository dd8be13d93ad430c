"""Where a set of tables is kept: in a SQLite file, or in the PostgreSQL database of a fleet.

Statements are written once, in the SQL that both understand, with SQLite's `?` and its names for types.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol


@dataclass(frozen=True, kw_only=True)
class Tables:
    """Those that are made, versioned and locked together."""

    holds: str
    application_id: int
    version: int
    schema: Sequence[str]
    migrations: Mapping[int, Iterable[str]]
    """From each earlier version to today's."""
    old_views: Mapping[int, str] = field(default_factory=dict)
    """What lets a file of an earlier version be read as it is."""
    fleet_indexes: Sequence[str] = ()
    """Those that only PostgreSQL is given."""
    if_deleted: str

    def steps_from(self, version: int) -> Iterable[str]:
        """The statements that lead to today's version. 0 stands for no tables."""
        return self.migrations.get(version, ()) if version else self.schema


class Rows(Protocol):
    def __iter__(self) -> Iterator[Any]: ...

    def fetchone(self) -> Any: ...


class Transaction(Protocol):
    def execute(self, statement: str, values: Sequence[Any] = ..., /) -> Rows: ...


class Database(Protocol):
    """Calls block and raise Failure. Any thread may make them."""

    @property
    def exists(self) -> bool:
        """False if there is known to be nothing to read."""

    def prepare(self) -> None:
        """Makes or migrates the tables, and checks that they can be written."""

    def reading(self) -> AbstractContextManager[Transaction]: ...

    def writing(self) -> AbstractContextManager[Transaction]:
        """Nobody else writes meanwhile, and what was changed is on the disk afterwards."""

    def close(self) -> None: ...
