"""`python -m game server`."""

import dataclasses
import gc
import logging
import signal
import sys
import threading
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

from game import catalog, release, services
from game.arguments import between, given_password
from game.errors import Failure
from game.key_files import server_identity
from game.maps import load_map
from game.server.core import Server
from game.server.loop import Loop
from game.server.options import Options
from game.server.port import Port
from game.services import logs
from game.services.inviter import Inviter
from net import password
from net.internet import Order
from systems.engine.game import Game
from systems.engine.plan import plan_for

_PORT = between(0, 65535)
# The first is more objects than a full server's tick makes and drops, so only growth starts the collector.
# Python's 700 would stall it every second. The others are low, so that closed rooms do not pile up.
_COLLECT_AFTER = 10_000, 2, 2


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"Set {password.VARIABLE} in the environment to lock the server with a password."
    add = parser.add_argument_group("the game").add_argument
    add("--game", default="", help=f"one of {', '.join(catalog.names())} (default: the first)")
    add("--mode", default="", help="one of the game's modes")
    add(
        "--games",
        nargs="+",
        default=[],
        metavar="GAME[/MODE]",
        help="all that visitors may open a room for (default: every game)",
    )
    add("--map", metavar="NAME|FILE", help="one of the game's maps (default: any of its own)")
    add("--players", type=between(1, 250), metavar="N", help="seats taken before a round starts (default: 2)")
    add("--seats", type=between(1, 250), metavar="N", help="seats in a room (default: all that the game has)")
    add("--bots", type=between(0, 250), metavar="N", help="bots in each room; they count as players")
    add("--skill", type=between(0.0, 1.0), metavar="0..1", help="of those bots (default: 0.5)")
    add("--seed", type=int, metavar="S", help="makes the rounds repeatable")
    add(
        "--seconds",
        type=between(0.1, 36000.0),
        metavar="S",
        help="a round's time limit, in a game with rounds",
    )
    add(
        "--rounds",
        type=between(1, 10**6),
        metavar="N",
        help="close a room after so many; exit once one has played them and none is open",
    )
    add("--until-empty", action="store_true", help="exit when the last player has left")

    add = parser.add_argument_group("the network").add_argument
    add("--port", type=_PORT, metavar="P", help=f"for TCP and UDP (default: {Options.port}; 0: any free one)")
    add(
        "--bind",
        type=lambda text: text.strip(" []"),
        metavar="ADDR",
        help="the address to listen on (default: all)",
    )
    add(
        "--advertise",
        metavar="HOST[:PORT]",
        help="where players reach this server, for its invite and for --directory",
    )
    add(
        "--open-port", action="store_true", help="have the home router forward the port, to the invited alone"
    )
    add("--no-announce", dest="announce", action="store_false", help="do not answer searches of the LAN")
    add("--no-voice", dest="voice", action="store_false", help="turn voice chat off")
    add("--max-rooms", type=between(1, 10**4), metavar="N", help=f"(default: {Options.max_rooms})")

    add = parser.add_argument_group("files").add_argument
    add("--results", type=Path, metavar="FILE", help="append a JSON line for each round")
    add("--record", type=Path, metavar="DIR", help="keep a replay of each round")
    add(
        "--data",
        type=Path,
        metavar="DIR",
        help="for high scores and worlds (default: the user's data folder)",
    )

    add = parser.add_argument_group("hosting").add_argument
    add("--metrics-port", type=_PORT, metavar="P", help="serve Prometheus metrics and a health check")
    add("--metrics-bind", metavar="ADDR", help=f"(default: {Options.metrics_bind})")
    add("--directory", metavar="URL", help="share one list of rooms with other servers, in Redis or Valkey")
    add(
        "--database",
        metavar="URL",
        help="share names, bans and high scores with other servers, in PostgreSQL",
    )
    add(
        "--drain-seconds",
        type=between(0.0, 36000.0),
        metavar="S",
        help="how long SIGTERM or Ctrl-Break waits (default: 120)",
    )
    add("--log-level", choices=("debug", "info", "warning", "error"), default="info")
    add("--with-parent", action="store_true", help="stop when standard input closes")

    for game in map(catalog.find, catalog.names()):
        if game.arguments:
            game.arguments(parser)


def options_from(arguments: Namespace) -> Options:
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    try:
        offered = given["offered"] = _offered(given.pop("games"), arguments.game)
        fitting = (g for g in offered if arguments.game in ("", g.name) and arguments.mode in ("", g.mode))
        game = given["game"] = next(fitting, None) or catalog.find(arguments.game, arguments.mode)
    except Failure as error:
        raise ArgumentTypeError(str(error)) from error
    beside = any(other.name != game.name for other in offered)
    if unfit := next((g for g in (game, *offered) if beside and (g.peers or g.lasting)), None):
        raise ArgumentTypeError(f"{unfit.key} cannot be played in a room beside other games")
    if game.peers:
        raise ArgumentTypeError(f"{game.key} needs no server: run `python -m game peer --mode {game.mode}`")
    if arguments.map and not game.maps:
        raise ArgumentTypeError(f"{game.title} has no maps")
    seats = min(game.seats, given.get("seats", game.seats))
    for name in ("seats", "players", "bots"):
        if given.get(name, 0) > seats:
            raise ArgumentTypeError(
                f"--{name} is {given[name]}, but a room of {game.title} has {seats} seats"
            )
    known = {field.name for field in dataclasses.fields(Options)}
    own = {name: value for name, value in vars(arguments).items() if name not in known}
    return Options(
        **{n: v for n, v in given.items() if n in known},
        games=catalog.find,
        fixed_main=not arguments.until_empty,
        own=own,
        password=given_password(),
    )


def _offered(words: list[str], own: str) -> tuple[Game, ...]:
    """Reads `fruit race/trial`, or the same with commas. A name alone means all its served modes.

    A lasting world takes a whole server, so it is among them only if no other game is named.
    """
    keys = [key.partition("/") for word in words for key in word.replace(",", " ").split()]
    shared = len({own, *(name for name, _, _ in keys)} - {""}) > 1
    return tuple(
        game
        for name, _, mode in keys
        for game in ([catalog.find(name, mode)] if mode else _served(name, shared))
    )


def _served(name: str, shared: bool) -> list[Game]:
    """If none of its modes will do, all are given, and then refused with the reason."""
    modes = list(catalog.modes(name))
    return [game for game in modes if not (game.peers or (shared and game.lasting))] or modes


def run(arguments: Namespace) -> None:
    options = options_from(arguments)
    logs.configure(arguments.log_level)
    plan_for(options.game)
    if options.game.maps and options.map:
        load_map(options.game.maps, options.map)

    identity = server_identity(options.data)
    port = Port(options.bind, options.port)
    options = dataclasses.replace(options, port=port.address.port, identity=identity)
    server = Server(options, services.chosen(options), time.perf_counter())
    server.connection_limit = min(server.connection_limit, port.capacity * 9 // 10)
    try:
        inviter = Inviter(options, port.address, server.access, lasting=not arguments.with_parent)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    server.services.append(inviter)
    loop = Loop(server, port)
    _listen_for_signals(loop)
    try:
        logging.getLogger(__name__).info("%s", release())
        server.start()
        gc.freeze()  # What start-up made lasts, so the collector need not look at it again.
        gc.set_threshold(*_COLLECT_AFTER)
        print(f"listening on {port.address}")
        inviter.introduce(arguments.open_port)
        if arguments.with_parent:
            threading.Thread(target=_obey_parent, args=(loop, inviter), daemon=True).start()
        loop.run()
    finally:
        try:
            server.stop()
        finally:
            loop.say_goodbye()
            port.close()
            inviter.close_port()


def _listen_for_signals(loop: Loop) -> None:
    def on_signal(number: int, _: object) -> None:
        loop.stop_asked = loop.drain_asked or number == signal.SIGINT
        loop.drain_asked = True

    signal.signal(signal.SIGINT, on_signal)
    signal.signal(signal.SIGTERM, on_signal)
    if sys.platform == "win32":  # Nothing can send SIGTERM there, so Ctrl-Break stands in for it.
        signal.signal(signal.SIGBREAK, on_signal)


def _obey_parent(loop: Loop, inviter: Inviter) -> None:
    """Unbuffered, because a thread that holds the lock of `sys.stdin` would spoil the exit."""
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        while line := lines.readline(1024):
            if (word := line.decode(errors="replace").strip()) in list(Order):
                inviter.obey(Order(word))
    loop.stop_asked = True
