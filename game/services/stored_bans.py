"""The table of bans, which is kept with the names."""

from dataclasses import astuple

from game.server.bans import Ban
from game.services.database import Transaction

CREATE_BANS = """CREATE TABLE bans (
    id INTEGER PRIMARY KEY AUTOINCREMENT, account BLOB NOT NULL, address TEXT NOT NULL, name TEXT NOT NULL,
    reason TEXT NOT NULL, since REAL NOT NULL, UNIQUE (account, address)
)"""
_COLUMNS = "account, address, name, reason, since"


class StoredBans:
    """The bans within one transaction."""

    def __init__(self, database: Transaction) -> None:
        self._run = database.execute

    def edition(self) -> tuple[object, ...]:
        """Differs after any change, since no id is used twice."""
        return tuple(self._run("SELECT count(*), max(id), max(since) FROM bans").fetchone())

    def all(self) -> list[Ban]:
        return [Ban(*row) for row in self._run(f"SELECT {_COLUMNS} FROM bans ORDER BY id")]

    def add(self, ban: Ban) -> None:
        self.remove(ban)
        self._run(f"INSERT INTO bans ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", astuple(ban))

    def remove(self, ban: Ban) -> None:
        self._run("DELETE FROM bans WHERE account = ? AND address = ?", (ban.account, ban.address))
