"""The tables in PostgreSQL. Only `--database` imports this file, and with it psycopg."""

import re
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from game.errors import Failure
from game.services.database import Rows, Tables, Transaction
from net.text import plain

SCHEMA = "fruit_ninjas"
PATIENCE_SECONDS = 10
WRONG_URL = (
    "--database takes a URL such as postgresql://USER@HOST/DATABASE; "
    "in a password, write @ / ? & % and a space as %40 %2F %3F %26 %25 and %20"
)
_URL = re.compile(r"postgres(ql)?://([^@/?]*@)?[^@]*")  # With any other @, a password could pass for a host.
_DEFAULTS: dict[str, Any] = {
    "application_name": "fruit-ninjas",
    "connect_timeout": 5,
    "keepalives_idle": PATIENCE_SECONDS,
    "keepalives_interval": 2,
    "tcp_user_timeout": PATIENCE_SECONDS * 1000,
}
# The last keeps a server that has frozen in mid-write from holding up the whole fleet.
_SETTINGS = f"""
    SET search_path = {SCHEMA}; SET default_transaction_isolation = 'read committed';
    SET statement_timeout = '{PATIENCE_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s'
"""
_SCHEMA_LOCK = int.from_bytes(b"FNdb")
_SPELLINGS = {
    r"\?": "%s",
    r"\bINTEGER PRIMARY KEY( AUTOINCREMENT)?": "BIGSERIAL PRIMARY KEY",
    r"\bINTEGER\b": "BIGINT",
    r"\bREAL\b": "DOUBLE PRECISION",
    r"\bTEXT\b": 'TEXT COLLATE "C"',
    r"\bBLOB\b": "BYTEA",
    r"\bWITHOUT ROWID\b": "",
}

Connection = psycopg.Connection[Any]


@cache
def respelt(statement: str) -> str:
    for ours, theirs in _SPELLINGS.items():
        statement = re.sub(ours, theirs, statement)
    return statement


def parameters(url: str) -> dict[str, Any]:
    """Raises ArgumentTypeError, which repeats nothing of the URL."""
    with suppress(psycopg.Error, UnicodeError):
        if _URL.fullmatch(url.strip()):
            given = conninfo_to_dict(url.strip())
            if re.fullmatch(r"[\d,]*", str(given.get("port", ""))):
                return _DEFAULTS | given | {"client_encoding": "UTF8"}
    raise ArgumentTypeError(WRONG_URL)


class _Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def execute(self, statement: str, values: Sequence[Any] = (), /) -> Rows:
        return self._connection.execute(respelt(statement), values)


class Postgres:
    """A `Database`. Writers take turns by an advisory lock, as they do by SQLite's lock on a file."""

    exists = True

    def __init__(self, url: str, tables: Tables) -> None:
        self._parameters, self._tables = parameters(url), tables
        self._idle: list[Connection] = []

    def prepare(self) -> None:
        with self.writing():
            pass

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._transaction("BEGIN READ ONLY") as transaction:
            yield transaction

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        lock = f"SELECT pg_advisory_xact_lock({self._tables.application_id})"
        with self._transaction(f"BEGIN READ WRITE; {lock}") as transaction:
            yield transaction

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        try:
            connection = self._begun(begin)
            with _closed_on_error(connection):
                yield _Transaction(connection)
                connection.execute("COMMIT")
        except (psycopg.Error, UnicodeError) as error:
            raise Failure(f"cannot keep {self._tables.holds} in PostgreSQL: {self._cause(error)}") from None
        self._idle.append(connection)

    def _begun(self, begin: str) -> Connection:
        """An idle connection may have been cut since, which is no failure if a new one works."""
        with suppress(IndexError, psycopg.OperationalError), _closed_on_error(self._idle.pop()) as idle:
            idle.execute(begin)
            return idle
        with _closed_on_error(self._connect()) as new:
            new.execute(_SETTINGS)
            self._set_up(new)
            new.execute(begin)
            return new

    def _connect(self) -> Connection:
        try:
            return psycopg.connect(autocommit=True, **self._parameters)
        except psycopg.OperationalError as error:
            place = ":".join(
                str(self._parameters[key]) for key in ("host", "port") if key in self._parameters
            )
            cause = self._cause(error).rpartition("failed: ")[2]  # Only some of its errors name the place.
            raise Failure(f"cannot connect to PostgreSQL{f' at {place}' * bool(place)}: {cause}") from None

    def _set_up(self, connection: Connection) -> None:
        """Whoever comes first makes the tables. The others need no right to."""
        run, tables = _Transaction(connection).execute, self._tables
        if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise Failure(f"the PostgreSQL database has the encoding {encoding}, and names need UTF8")
        with connection.transaction():
            run(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
            if run(f"SELECT to_regnamespace('{SCHEMA}')").fetchone()[0] is None:
                run(f"CREATE SCHEMA {SCHEMA}")
            if run("SELECT to_regclass('versions')").fetchone()[0] is None:
                run("CREATE TABLE versions (holds TEXT PRIMARY KEY, version INTEGER NOT NULL)")
            (version,) = run("SELECT max(version) FROM versions WHERE holds = ?", (tables.holds,)).fetchone()
            if version and version > tables.version:
                newest = f"this program reads {tables.version}"
                raise Failure(f"the {tables.holds} in PostgreSQL have schema {version}, and {newest}")
            if version != tables.version:
                for statement in (*tables.steps_from(version or 0), *tables.fleet_indexes):
                    run(statement)
                run("DELETE FROM versions WHERE holds = ?", (tables.holds,))
                run("INSERT INTO versions VALUES (?, ?)", (tables.holds, tables.version))

    def _cause(self, error: Exception) -> str:
        cause = str(error).strip().partition("\n")[0]
        if password := self._parameters.get("password"):
            cause = cause.replace(password, "…")
        return plain(cause, 300)


@contextmanager
def _closed_on_error(connection: Connection) -> Iterator[Connection]:
    """That also undoes its transaction."""
    try:
        yield connection
    except BaseException:
        connection.close()
        raise
