"""`python -m game admin`."""

import os
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.errors import Failure
from game.folders import data_folder
from game.services.name_database import NameDatabase
from net.limits import NAME_CHARACTERS
from net.text import plain

_FREE = "free a name whose key is lost: the next to play under it gets its scores and gold"


def configure(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(metavar="VERB", required=True)
    free = verbs.add_parser("free", help=_FREE, description=_FREE)
    free.add_argument("name", metavar="NAME")
    free.add_argument("--data", type=Path, metavar="DIR", help="the server's data folder (default: yours)")
    free.set_defaults(verb=_free)


def run(arguments: Namespace) -> None:
    arguments.verb(arguments)


def _free(arguments: Namespace) -> None:
    database, name = NameDatabase(arguments.data or data_folder()), plain(arguments.name, NAME_CHARACTERS)
    if not os.path.exists(database.path):
        raise Failure(f"found no {database.path}; give the server's data folder with --data")
    with database.claims(time.time()) as claims:
        claim = claims.free(name)
    if claim is None:
        raise Failure(f"nobody owns the name {name!r}")
    print(f"{claim.name} is free. The next to play under it gets its scores and gold.")
