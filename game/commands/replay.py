"""`python -m game replay`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game import catalog
from game.replay.session import ReplaySession
from game.screens.display import open_window
from game.screens.options import add_window_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print the round's results line; open no window")
    add_window_options(parser, named=False)


def run(arguments: Namespace) -> None:
    session = ReplaySession(arguments.file, catalog.find)
    if arguments.json:
        print(json.dumps(session.results()))
        return
    window = open_window(arguments.window, arguments.mute)
    # Screens can be imported only where a window opens.
    from game.screens.notice import quitting
    from game.screens.replay_viewer import show_replay

    show_replay(window, session, quitting(window))
    window.present()
