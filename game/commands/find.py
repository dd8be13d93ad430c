"""`python -m game find`."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import asdict

from game.arguments import between
from game.errors import Failure
from net.browser import FORBIDDEN, Browser, LanGame

_HEADINGS = ("ADDRESS", "SERVER", "ROOM", "GAME", "PLAYERS", "STATE", "PING")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--seconds", type=between(0.0, 3600.0), default=1.0, metavar="S", help="how long to look (default: 1)"
    )
    add("--interface", metavar="ADDR", help="look only on the network of this address (default: on all)")
    add("--json", action="store_true", help="print the list as JSON")


def run(arguments: Namespace) -> None:
    try:
        browser = Browser(arguments.interface)
    except ValueError as error:
        raise Failure(str(error)) from None
    with browser:
        with suppress(KeyboardInterrupt):
            time.sleep(arguments.seconds)
        games = browser.games()
    if browser.forbidden and not games:
        raise Failure(FORBIDDEN)
    if browser.forbidden:
        print(FORBIDDEN, file=sys.stderr)
    if arguments.json:
        print(json.dumps([asdict(game) | {"ping_ms": round(game.ping_ms, 1)} for game in games]))
    elif games:
        _print_table([_HEADINGS, *map(_row, games)])
    else:
        print("No games were found on the local network.")


def _row(game: LanGame) -> tuple[str, ...]:
    return (
        game.address,
        game.server,
        game.room,
        f"{game.game}/{game.mode}",
        f"{game.players}/{game.seats}",
        f"{game.state}, locked" if game.locked else game.state,
        f"{game.ping_ms:.0f} ms",
    )


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
