"""Chooses between the two kinds of `Database`."""

from pathlib import Path

from game import how_to_install
from game.errors import Failure
from game.services.database import Database, Tables
from game.services.sqlite_file import SharedFile


def open_tables(tables: Tables, path: Path, url: str | None) -> Database:
    """In the PostgreSQL database at `url` if there is one, or else in the file. Nothing is touched yet."""
    if url is None:
        return SharedFile(path, tables)
    try:
        from game.services.postgres import Postgres
    except ImportError:
        raise Failure(f"--database needs the psycopg package: {how_to_install('database')}") from None
    return Postgres(url, tables)
