"""`python -m game scores`."""

import json
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game import catalog
from game.arguments import between, given_password, server
from game.client.address_search import AddressSearch
from game.client.credentials import Credentials
from game.client.runner import run_clients
from game.commands.table import print_table
from game.errors import Failure
from game.folders import data_folder
from game.services.boards import Board
from game.services.score_query import ScoreQuery
from game.services.scores import Entry, HighScores
from net import password
from net.address import Address
from net.invite import Invite
from net.link import SocketLink
from net.scores import PLACES

_AT_ONCE = 4

Standings = dict[Board, list[Entry]]


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"A locked server's password is taken from {password.VARIABLE}."
    source = parser.add_mutually_exclusive_group().add_argument
    source("--host", type=server, metavar="HOST[:PORT]|INVITE", help="a server's (default: this computer's)")
    source("--data", type=Path, metavar="DIR", help="those in this data folder")
    source("--database", metavar="URL", help="those in a fleet's PostgreSQL database")
    add = parser.add_argument
    add("--game", default="", help="only this game's")
    add(
        "--top",
        type=between(1, PLACES),
        metavar="N",
        help=f"places on a board (default: 10; {PLACES} in JSON)",
    )
    add("--json", action="store_true", help="print a list of game, mode, track, name and best")
    add("--details", action="store_true", help="add to the JSON all that tells boards apart, and the date")
    add("--trust-new-key", action="store_true", help="go on though the server's key has changed")


def run(arguments: Namespace) -> None:
    top = arguments.top or (PLACES if arguments.json else 10)
    standings = _ask(arguments, top) if arguments.host else _read(arguments, top)
    if arguments.game and not standings:
        catalog.modes(arguments.game)  # Refuses a mistyped name. A server may rank a game that is not ours.
    if arguments.json:
        rows = [
            _row(board, each, arguments.details) for board, entries in standings.items() for each in entries
        ]
        print(json.dumps(rows))
    elif not standings:
        print("No scores yet.")
    else:
        for number, (board, entries) in enumerate(standings.items()):
            print("\n" * bool(number) + _heading(board))
            print_table([_cells(board, place, entry) for place, entry in enumerate(entries, 1)])


def _read(arguments: Namespace, top: int) -> Standings:
    if arguments.data and not arguments.data.is_dir():
        raise Failure(f"found no folder {arguments.data}")
    scores = HighScores(arguments.data or data_folder(), arguments.database)
    try:
        return {
            board: scores.top(board, top) for board in scores.boards() if arguments.game in ("", board.game)
        }
    finally:
        scores.close()


def _ask(arguments: Namespace, top: int) -> Standings:
    address: Address = arguments.host
    credentials = Credentials(password=given_password(), trusts_any_key=arguments.trust_new_key)
    if isinstance(invite := arguments.host, Invite):
        address = AddressSearch(invite, catalog.find, SocketLink).wait()
        credentials = credentials.invited(invite)

    def answered(*boards: Board | None) -> list[ScoreQuery]:
        queries = [ScoreQuery(board, catalog.find, address, credentials) for board in boards]
        run_clients(queries, until=lambda now: False)
        if failure := next((each.ending for each in queries if each.ending and each.ending.text), None):
            raise Failure(
                failure.text + " To trust the new key, add --trust-new-key." * bool(failure.new_key)
            )
        return queries

    boards = [board for board in answered(None)[0].boards if arguments.game in ("", board.game)]
    queries = [
        each for at in range(0, len(boards), _AT_ONCE) for each in answered(*boards[at : at + _AT_ONCE])
    ]
    return {board: query.entries[:top] for board, query in zip(boards, queries, strict=True)}


def _row(board: Board, entry: Entry, details: bool) -> dict[str, object]:
    row = {
        "game": board.game,
        "mode": board.mode,
        "track": board.map,
        "name": entry.name,
        "best": entry.value,
    }
    more = {"ranking": board.ranking, "timed": board.timed, "seconds": board.seconds}
    return (
        {**row, **more, "track_digest": board.map_digest, "when": int(entry.when)} if details else dict(row)
    )


def _heading(board: Board) -> str:
    place = f" on {board.map}" * bool(board.map) + f" ({board.map_digest[:4]})" * bool(board.map_digest)
    return f"{board.game}/{board.mode}: {board.ranking}{place}" + f", {board.seconds:g} s" * bool(
        board.seconds
    )


def _cells(board: Board, place: int, entry: Entry) -> tuple[str, ...]:
    day = time.strftime("%Y-%m-%d", time.localtime(entry.when))
    return f"{place:>4}", entry.name, f"{board.spelt(entry.value):>9}", day
