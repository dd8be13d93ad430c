"""The owned names and the bans, which any number of servers and the `admin` command may share."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from game.server.names import Claim
from game.services.database import Tables, Transaction
from game.services.ranked_names import RankedNames
from game.services.scores import HighScores
from game.services.storage import open_tables
from game.services.stored_bans import CREATE_BANS, StoredBans
from net.limits import UNEARNED_NAME_DAYS
from net.text import skeleton

FILE_NAME = "accounts.sqlite3"
SCHEMA_VERSION = 2
APPLICATION_ID = int.from_bytes(b"FNac")
DAY_SECONDS = 86_400
SCHEMA = (
    # An id is never used twice, so a server finds the others' new claims by it.
    """CREATE TABLE names (
        id INTEGER PRIMARY KEY AUTOINCREMENT, skeleton TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        account BLOB NOT NULL, origin TEXT, claimed REAL NOT NULL, played REAL NOT NULL,
        earned INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX by_account ON names (account)",
    "CREATE INDEX by_origin ON names (origin) WHERE origin IS NOT NULL",
    CREATE_BANS,
)
TABLES = Tables(
    holds="names",
    application_id=APPLICATION_ID,
    version=SCHEMA_VERSION,
    schema=SCHEMA,
    migrations={1: (CREATE_BANS,)},
    if_deleted="every name is free again, and nobody is banned",
)


class StoredClaims:
    """The claims within one transaction, which began at the Unix time `now`."""

    def __init__(self, database: Transaction, ranked: RankedNames, now: float) -> None:
        self._run, self._ranked, self._now = database.execute, ranked, now
        self.bans = StoredBans(database)

    def find(self, name: str) -> Claim | None:
        row = self._run("SELECT name, account FROM names WHERE skeleton = ?", (skeleton(name),)).fetchone()
        return Claim(*row) if row else None

    def find_each(self, names: Iterator[str]) -> Iterator[tuple[str, Claim | None]]:
        for count in itertools.chain([1, 8], itertools.repeat(64)):
            if not (batch := list(itertools.islice(names, count))):
                return
            query = (
                f"SELECT skeleton, name, account FROM names WHERE skeleton IN ({','.join('?' * len(batch))})"
            )
            found = {key: Claim(*claim) for key, *claim in self._run(query, list(map(skeleton, batch)))}
            yield from ((name, found.get(skeleton(name))) for name in batch)

    def find_account(self, prefix: bytes) -> Claim | None:
        """The last used name of the account whose key begins so."""
        query = "SELECT name, account FROM names WHERE account BETWEEN ? AND ? ORDER BY played DESC LIMIT 1"
        row = self._run(query, (prefix, prefix + b"\xff" * 32)).fetchone()
        return Claim(*row) if row else None

    def names_of(self, account: bytes) -> Sequence[str]:
        rows = self._run("SELECT name FROM names WHERE account = ? ORDER BY id", (account,))
        return [name for (name,) in rows]

    def unearned(self, account: bytes) -> Sequence[str]:
        query = "SELECT name FROM names WHERE account = ? AND earned = 0 ORDER BY played, id"
        return self._unranked([name for (name,) in self._run(query, (account,))])

    def made_today(self, origin: str) -> int:
        query = "SELECT count(*) FROM names WHERE origin = ? AND claimed > ?"
        return int(self._run(query, (origin, self._now - DAY_SECONDS)).fetchone()[0])

    def keep(self, claim: Claim, origin: str) -> bool:
        key, now = skeleton(claim.name), self._now
        if self.find(claim.name):
            # Noted once a day, or if the account has used another name since. So most joins write nothing.
            latest = "SELECT max(played) FROM names WHERE account = ?"
            query = f"UPDATE names SET played = ? WHERE skeleton = ? AND (played < ? OR played < ({latest}))"
            self._run(query, (now, key, now - DAY_SECONDS, claim.account))
        else:
            query = (
                "INSERT INTO names (skeleton, name, account, origin, claimed, played) VALUES (?,?,?,?,?,?)"
            )
            self._run(query, (key, claim.name, claim.account, origin, now, now))
        return True

    def after(self, last_id: int) -> Iterator[tuple[int, str, Claim]]:
        """The id and the skeleton of each later claim, and the claim."""
        query = "SELECT id, skeleton, name, account FROM names WHERE id > ? ORDER BY id"
        for number, key, name, account in self._run(query, (last_id,)):
            yield number, key, Claim(name, account)

    def mark_earned(self, name: str) -> None:
        self._run("UPDATE names SET earned = 1 WHERE skeleton = ? AND earned = 0", (skeleton(name),))

    def free(self, name: str) -> Claim | None:
        claim = self.find(name)
        self._run("DELETE FROM names WHERE skeleton = ?", (skeleton(name),))
        return claim

    def expire(self) -> list[str]:
        """Frees and gives the unused names that earned nothing."""
        self._run(
            "UPDATE names SET origin = NULL WHERE origin > '' AND claimed < ?", (self._now - DAY_SECONDS,)
        )
        query = "SELECT name FROM names WHERE earned = 0 AND played < ?"
        unused = [name for (name,) in self._run(query, (self._now - UNEARNED_NAME_DAYS * DAY_SECONDS,))]
        expired = self._unranked(unused)
        for name in expired:
            self.free(name)
        return expired

    def _unranked(self, names: list[str]) -> list[str]:
        """Those that stand on no board. The others are marked, so that they are not looked for again."""
        on_boards = self._ranked.skeletons() if names else set()
        for name in names:
            if skeleton(name) in on_boards:
                self.mark_earned(name)
        return [name for name in names if skeleton(name) not in on_boards]


class NameDatabase:
    """The file of names in a folder, or with a `url` a fleet's names. Calls block and raise Failure.

    Any thread or process may make them.
    """

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.path = folder / FILE_NAME
        self._database, self._scores = open_tables(TABLES, self.path, url), HighScores(folder, url)
        self._ranked = RankedNames(self._scores)

    def prepare(self) -> None:
        """Makes the file, or checks all of it."""
        self._database.prepare()
        self._ranked.skeletons()  # The one long reading is done before anyone waits for it.

    @contextmanager
    def claims(self, now: float) -> Iterator[StoredClaims]:
        """Nobody else writes meanwhile, and what was changed is on the disk afterwards."""
        with self._database.writing() as database:
            yield StoredClaims(database, self._ranked, now)

    def close(self) -> None:
        self._database.close()
        self._scores.close()
