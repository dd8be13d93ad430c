"""`python -m game` and `fruit-ninjas`."""

import argparse
import importlib
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from game import catalog, release
from game.errors import Failure
from systems.engine.game import Game
from systems.engine.world import Mistake

_DESCRIPTORS = 10240
COMMANDS = {
    "play": "play against bots, with no server to start",
    "server": "host games",
    "admin": "look after a server on this computer",
    "client": "join a server's game in a window",
    "bot": "join a server's game with bots",
    "peer": "play between peers, with no server",
    "find": "list the games on the local network",
    "scores": "show the high scores of this computer or of a server",
    "replay": "watch a recorded round",
    "lists": "show what a game's system lists mean, and how else they could be",
    "new": "start a game of your own, as a small package",
}


def main(*games: Game) -> NoReturn:
    """A game from outside the package calls this with its modes, and has every command."""
    for game in reversed(games):
        catalog.register(game)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _allow_many_sockets()
    try:
        _run(sys.argv[1:])
    except (Failure, Mistake) as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        pass
    except BrokenPipeError:  # The reader has had enough, as `head` does. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    sys.exit(0)


def _allow_many_sockets() -> None:
    """macOS starts a program with 256 descriptors and Linux with 1,024: too few for a full server."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _DESCRIPTORS)), hard))


def _run(words: list[str]) -> None:
    """Imports only the command that is asked for, so a server never loads what a window needs."""
    parser = argparse.ArgumentParser(
        prog="python -m game" if sys.argv[0].endswith("__main__.py") else None,
        description="Fruit Ninjas and four more networked games. With no command, the title screen opens.",
    )
    parser.add_argument("--version", action="version", version=release())
    commands = parser.add_subparsers(metavar="COMMAND")
    parsers = {
        name: commands.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()
    }
    name = words[0] if words and words[0] in COMMANDS else "title"
    command = importlib.import_module(f"game.commands.{name}")
    own = parsers.get(name, parser)
    command.configure(own)
    arguments = parser.parse_args(words)
    try:
        command.run(arguments)
    except argparse.ArgumentTypeError as error:
        own.error(str(error))
