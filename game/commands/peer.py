"""`python -m game peer`."""

import json
import math
import os
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack, suppress
from dataclasses import replace
from random import choice

from game import catalog
from game.arguments import add_link_options, between, conditions
from game.client.bots import DEFAULT_SKILL
from game.errors import Failure
from game.peer.lan import LanOptions, LanSession
from game.peer.peer import PeerState
from game.peer.player import outfit_for
from game.screens.display import open_window
from game.screens.options import add_window_options
from net.address import Address
from net.limits import TICK_HZ
from net.mesh.admission import group_key
from net.mesh.wire import PORT
from net.password import VARIABLE
from systems.engine.game import Game


def _modes() -> dict[str, Game]:
    """Those without a server, of the first game that has any. The first is the default."""
    found = ({game.mode: game for game in catalog.modes(name) if game.peers} for name in catalog.names())
    return next(modes for modes in found if modes)


def configure(parser: ArgumentParser) -> None:
    add, modes, port = parser.add_argument, _modes(), between(1, 65535)
    game = next(iter(modes.values()))
    add_window_options(parser)
    add("--mode", choices=modes, default=game.mode, help=f"all play the same one (default: {game.mode})")
    assert game.peers
    outfits = game.peers.outfits
    add(
        f"--{outfits.noun.replace(' ', '-')}",
        dest="outfit",
        default="",
        metavar="FILE",
        help=f"your own {outfits.suffix} file, or one of {', '.join(game.choices)}",
    )
    add("--bot", action="store_true", help="let a bot play, with no window")
    add("--bots", type=between(0, game.seats - 1), default=0, metavar="N", help="bring this many bots along")
    add("--skill", type=between(0.0, 1.0), default=DEFAULT_SKILL, metavar="0..1", help="of bots")
    add("--seconds", type=between(0.0, 1e7), default=math.inf, metavar="S", help="leave after this long")
    add("--json", action="store_true", help="end with the peers and their scores as one line of JSON")
    add = parser.add_argument_group(
        "the network", f"{VARIABLE} in the environment gives the game a password."
    ).add_argument
    add("--interface", metavar="ADDR", help="use only the interface with this IPv4 address (default: all)")
    add(
        "--join",
        type=_peer_address,
        metavar="HOST[:PORT]",
        help="call any one peer, where multicast is blocked",
    )
    add("--port", type=port, metavar="P", help=f"for TCP (default: {PORT}, or any free one if that is taken)")
    add("--group-port", type=port, metavar="P", help=f"another one makes a separate game (default: {PORT})")
    add("--no-multicast", action="store_true", help="meet only the peers that --join leads to")
    add_link_options(parser)


def _peer_address(text: str) -> Address:
    try:
        return Address.parse(text, PORT)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def run(arguments: Namespace) -> None:
    game = _modes()[arguments.mode]
    outfit = outfit_for(
        game, arguments.outfit or (choice(game.choices) if arguments.bot else game.choices[0])
    )
    options = LanOptions(
        name=arguments.name,
        bot=arguments.bot,
        bots=arguments.bots,
        skill=arguments.skill,
        seconds=arguments.seconds,
        key=group_key(os.environ.get(VARIABLE, "")),
        join=arguments.join,
        interface=arguments.interface,
        port=arguments.port,
        multicast=not arguments.no_multicast,
        group_port=arguments.group_port,
        conditions=conditions(arguments),
    )
    window = None if arguments.bot else open_window(arguments.window, arguments.mute)
    name = options.name or (window.settings.name if window else "Bot")
    session = LanSession(game, outfit, replace(options, name=name))
    with ExitStack() as leaving, suppress(KeyboardInterrupt):
        leaving.callback(session.leave)
        print(f"listening on {session.address}")
        if window:
            # Screens can be imported only where a window opens.
            from game.screens.notice import quitting
            from game.screens.play import attend

            attend(window, session, quitting(window))
            window.present()
        while not session.ending:
            session.update(now := time.perf_counter())
            time.sleep(max(0.0, now + 1 / TICK_HZ - time.perf_counter()))
    _report(session, arguments.json)


def _report(session: LanSession, as_json: bool) -> None:
    if session.ending and not session.ending.normal:
        raise Failure(session.ending.text)
    if session.peer.state is PeerState.QUEUEING or (
        session.peer.hail and session.peer.state is PeerState.LISTENING
    ):
        raise Failure(f"Left without a seat. {session.notice}")
    scores = session.scores()
    if as_json:
        print(json.dumps({"peers": sorted(scores), "scores": scores}))
    else:
        for name, points in scores.items():
            print(f"{points:>7}  {name}")
