"""`python -m game replay`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.replay.session import ReplaySession


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print the round's results line; open no window")


def run(arguments: Namespace) -> None:
    session = ReplaySession(arguments.file)
    if arguments.json:
        print(json.dumps(session.results()))
        return
    from game.client.screens.replay import watch

    watch(session)
