"""Signing in among 100,000 accounts and reading a board, on a real server where a round is being played."""

import itertools
import socket
import statistics
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.load import gather, serving
from game import catalog
from game.client.client import Client, State
from game.client.credentials import Credentials
from game.services.boards import Board
from game.services.database import Database
from game.services.name_database import FILE_NAME, TABLES
from game.services.score_query import ScoreQuery
from game.services.scores import HighScores
from game.services.storage import open_tables
from net.account import Account
from net.limits import NAMES_AN_ACCOUNT
from net.messages import Join
from net.text import skeleton
from tests.postgres import running_postgres

ACCOUNTS, BOARDS, RUNS = 100_000, 40, 20
TARGET_MS = 50
_ROWS_AT_ONCE = 500


def insert(database: Database, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    marks = f"({', '.join('?' * len(rows[0]))})"
    with closing(database), database.writing() as transaction:
        for at in range(0, len(rows), _ROWS_AT_ONCE):
            batch = rows[at : at + _ROWS_AT_ONCE]
            values = list(itertools.chain(*batch))
            transaction.execute(f"INSERT INTO {table} VALUES {', '.join([marks] * len(batch))}", values)


def board(number: int) -> Board:
    return Board("fruit", "ninjas", seconds=1 + number % BOARDS)


def fill(folder: Path, url: str | None, owner: Account) -> None:
    """Each account has a name, which stands on one of the boards."""
    now, names = time.time(), [f"Player {n}" if n else "Player" for n in range(ACCOUNTS)]
    keys = [owner.public if n == 7 else n.to_bytes(32) for n in range(ACCOUNTS)]
    claims = [(skeleton(name), name, key, now, now) for name, key in zip(names, keys, strict=True)]
    table = "names (skeleton, name, account, claimed, played)"
    insert(open_tables(TABLES, folder / FILE_NAME, url), table, claims)
    bests = [
        (
            "fruit",
            "ninjas",
            "points",
            0,
            "",
            "",
            board(n).seconds,
            name.casefold(),
            name,
            n * 7919 % 3000,
            now,
        )
        for n, name in enumerate(names)
    ]
    insert(HighScores(folder, url).database, "bests", bests)
    with closing(HighScores(folder, url)) as scores:
        scores.record({"game": "fruit", "mode": "ninjas", "players": []})


def wait_ms(asker: Client, player: Client) -> float:
    """From its request, which follows the key exchange, to the answer."""
    asked_at = None
    while not (asker.room or asker.ending):
        time.sleep(0.001)
        for client in player, asker:
            client.update(time.perf_counter())
        if asked_at is None and asker.state is State.JOINING:
            asked_at = time.perf_counter()
    answered_at = time.perf_counter()
    assert asked_at and not (asker.ending and asker.ending.text), asker.ending
    asker.leave()
    return (answered_at - asked_at) * 1000


def figures(title: str, folder: Path, url: str | None) -> Iterator[Figure]:
    fill(folder, url, owner := Account())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        metrics_port = probe.getsockname()[1]

    def late_ticks() -> float:
        with urllib.request.urlopen(f"http://127.0.0.1:{metrics_port}/metrics") as page:
            return next(
                float(line.split()[1]) for line in page if line.startswith(b"fruit_ninjas_late_ticks")
            )

    options = "--data", folder, "--metrics-port", metrics_port, "--bots", 2, "--seconds", 600
    with serving(*options, *(("--database", url) if url else ())) as server:

        def signing_in(name: str, account: Account) -> Client:
            join, credentials = Join(name, spectate=True), Credentials(account=account)
            return Client(join, catalog.find, server.address, credentials=credentials)

        def reading(board: Board | None) -> Client:
            return ScoreQuery(board, catalog.find, server.address, Credentials())

        askers: dict[str, Callable[[int], Client]] = {
            "an owner signs in": lambda _: signing_in("Player 7", owner),
            "a new name is claimed": lambda run: signing_in(f"Ann {run}", Account()),
            "a newcomer asks for the name that all have": lambda _: signing_in("Player", Account()),
            "an account asks for a ninth name": lambda run: signing_in(f"Cy {run}", family),
            "a board's best 100 are read": lambda run: reading(board(run)),
            f"the {BOARDS} boards are listed": lambda _: reading(None),
        }
        gather([player := Client(Join("Bystander"), catalog.find, server.address)])
        family = Account()
        for number in range(NAMES_AN_ACCOUNT):
            wait_ms(signing_in(f"Child {number}", family), player)
        before = late_ticks()
        for name, asker in askers.items():
            waits = [wait_ms(asker(run), player) for run in range(RUNS)]
            yield Figure(f"{title}: {name}, median", statistics.median(waits), "ms", at_most=TARGET_MS)
            yield Figure(f"{title}: {name}, worst", max(waits), "ms")
        yield Figure(f"{title}: late ticks meanwhile", late_ticks() - before, at_most=0)
        player.leave()


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        yield from figures("SQLite", Path(folder), None)
    with tempfile.TemporaryDirectory() as folder, running_postgres(durable=True) as url:
        yield from figures("PostgreSQL", Path(folder), url)
