"""What the SQLite files have in common: they are made whole or not at all, and checked before use."""

import logging
import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from game.errors import Failure
from game.folders import check_writable, replace_file
from game.services.database import Tables

BEGIN_DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; BEGIN IMMEDIATE"
"""With less, a power cut just after the commit could undo it."""
_SMALLEST_BYTES = 512
_SHARED_WAIT_SECONDS = 5.0

log = logging.getLogger(__name__)


class Unfit(Exception):
    """Completes "the file …". Such a file is left as it is."""


class Damaged(Unfit):
    def __init__(self, cause: object) -> None:
        super().__init__(f"is damaged ({cause}); restore a backup, or move it away to start anew")


def create(path: Path, schema: Iterable[str], wait_seconds: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(FileLock(path, wait_seconds)):
        if not path.exists():  # Another server may have made it while this one waited.
            # SQLite would play a deleted file's journal back into the new one.
            Path(f"{path.resolve()}-journal").unlink(missing_ok=True)
            with closing(sqlite3.connect(":memory:")) as database:
                database.executescript(";".join(schema))
                replace_file(path, database.serialize())


def connect(path: Path, wait_seconds: float) -> sqlite3.Connection:
    """Opens a file that exists. SQLite itself would create one, and take an emptied one for a new one."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Unfit("is not an ordinary file")
    if status.st_size < _SMALLEST_BYTES:
        raise Damaged("it is cut short")
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=rw"
    return sqlite3.connect(address, timeout=wait_seconds, isolation_level=None, uri=True)


def checked_version(database: sqlite3.Connection, path: Path, application_id: int, newest: int) -> int:
    """The schema's version. Call it in a transaction, so that nobody changes the file's size meanwhile."""
    if value(database, "PRAGMA application_id") != application_id:
        raise Unfit("is another program's database")
    version = value(database, "PRAGMA user_version")
    if not 1 <= version <= newest:
        raise Unfit(f"has schema {version}, and this program reads {newest}")
    # SQLite reads what is missing from the last page as zeros.
    if path.stat().st_size < value(database, "PRAGMA page_count") * value(database, "PRAGMA page_size"):
        raise Damaged("it is cut short")
    return version


def check_pages(database: sqlite3.Connection) -> None:
    """Reads all of the file."""
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged("a page of it is unreadable")


def value(database: sqlite3.Connection, statement: str) -> int:
    return int(database.execute(statement).fetchone()[0])


def explained(path: Path, error: Unfit | sqlite3.Error) -> str:
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        error = Damaged(error)
    return f"{path} {error}" if isinstance(error, Unfit) else f"cannot use {path}: {error}"


class SharedFile:
    """A `Database` that many processes write. Each use opens it anew, and so finds the file with the name."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self._path, self._tables = path, tables
        self._had_file = False
        self._stamp = f"PRAGMA user_version = {tables.version}"

    @property
    def exists(self) -> bool:
        with self._explained():
            return self._path.exists()

    def prepare(self) -> None:
        """Reads all of a file that is there, before anything is written to it."""
        with self._explained():
            check_writable(self._path)
        if self.exists:
            with self.reading() as database:
                check_pages(database)
        with self.writing():
            pass

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """An older file is read as it is, so looking needs no right to write."""
        with self._explained(), closing(connect(self._path, _SHARED_WAIT_SECONDS)) as database:
            database.executescript("PRAGMA temp_store = MEMORY; BEGIN")
            if view := self._tables.old_views.get(self._version(database)):
                database.execute(view)
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, with any migration in it. A missing file is made first."""
        tables = self._tables
        with self._explained():
            if not self._path.exists():
                marks = self._stamp, f"PRAGMA application_id = {tables.application_id}"
                create(self._path, (*tables.schema, *marks), _SHARED_WAIT_SECONDS)
                if self._had_file:
                    log.warning("%s was deleted, so %s", self._path, tables.if_deleted)
            self._had_file = True
            with closing(connect(self._path, _SHARED_WAIT_SECONDS)) as database:
                database.executescript(BEGIN_DURABLE)
                if (version := self._version(database)) < tables.version:
                    for statement in tables.steps_from(version):
                        database.execute(statement)
                    database.execute(self._stamp)
                yield database
                database.execute("COMMIT")

    def close(self) -> None:
        """Nothing stays open between uses."""

    def _version(self, database: sqlite3.Connection) -> int:
        return checked_version(database, self._path, self._tables.application_id, self._tables.version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Makes the errors of the disk and of SQLite into a Failure."""
        try:
            yield
        except OSError as error:
            folder = self._path.parent
            raise Failure(f"cannot keep {self._tables.holds} in {folder}: {error.strerror}") from None
        except (Unfit, sqlite3.Error) as error:
            raise Failure(explained(self._path, error)) from None


class FileLock:
    """Keeps other processes from a file, by a lock on an empty one beside it. It ends with its process.

    SQLite does the locking, since it can on every system. Raises its errors, SQLITE_BUSY for a held lock.
    """

    def __init__(self, guarded: Path, wait_seconds: float) -> None:
        self._path = guarded.with_name(f".{guarded.name}.lock")
        self._holder = sqlite3.connect(
            self._path, timeout=wait_seconds, isolation_level=None, check_same_thread=False
        )
        try:
            self._holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            self._status = self._path.stat()
        except BaseException:
            self.close()
            raise

    @property
    def holds(self) -> bool:
        """False once the lock's file has been deleted, when anyone could lock a new one."""
        return self._path.exists() and os.path.samestat(self._status, self._path.stat())

    def close(self) -> None:
        self._holder.close()
