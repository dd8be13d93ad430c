"""`python -m game peer`."""

import json
import math
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from random import Random

from game.arguments import add_link_options, between, conditions
from game.catalog.astro import ASTRO
from game.client.bots import DEFAULT_SKILL
from game.errors import Failure
from game.peer.session import PeerSession, open_session
from net.address import Address
from net.limits import TICK_HZ
from net.mesh.wire import PORT


def configure(parser: ArgumentParser) -> None:
    add, port = parser.add_argument, between(1, 65535)
    add("--name", default="", help="(default: the name in the settings)")
    add("--ship", default="", metavar="FILE", help=f"an XML file, or one of {', '.join(ASTRO.choices)}")
    add("--bot", action="store_true", help="let a bot fly, with no window")
    add("--skill", type=between(0.0, 1.0), default=DEFAULT_SKILL, metavar="0..1", help="the bot's")
    add("--seconds", type=between(0.0, 1e7), default=math.inf, metavar="S", help="leave after this long")
    add("--json", action="store_true", help="end with the peers and their scores as one line of JSON")
    add = parser.add_argument_group("the network").add_argument
    add("--interface", metavar="ADDR", help="use only the interface with this IPv4 address (default: all)")
    add(
        "--join",
        type=_peer_address,
        metavar="HOST[:PORT]",
        help="call any one peer, where multicast is blocked",
    )
    add("--port", type=port, metavar="P", help=f"for TCP (default: {PORT}, or any free one if that is taken)")
    add("--group-port", type=port, default=PORT, metavar="P", help="another one makes a separate game")
    add("--no-multicast", action="store_true", help="meet only the peers that --join leads to")
    add_link_options(parser)


def _peer_address(text: str) -> Address:
    try:
        return Address.parse(text, PORT)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def run(arguments: Namespace) -> None:
    session = open_session(
        ASTRO,
        arguments.name or "Bot",
        arguments.ship or (Random().choice(ASTRO.choices) if arguments.bot else ""),
        arguments.join,
        bot=arguments.bot,
        interface=arguments.interface,
        port=arguments.port,
        group_port=None if arguments.no_multicast else arguments.group_port,
        conditions=conditions(arguments),
    )
    try:
        print(f"listening on {session.address}")
        with suppress(KeyboardInterrupt):
            _fly(session, arguments)
    finally:
        session.leave()
    if session.ending and not session.ending.normal:
        raise Failure(session.ending.text)
    if arguments.json:
        print(json.dumps({"peers": sorted(session.scores()), "scores": session.scores()}))
    else:
        for name, points in session.scores().items():
            print(f"{points:>7}  {name}")


def _fly(session: PeerSession, arguments: Namespace) -> None:
    session.pilot = ASTRO.bot("aim", arguments.skill, Random())
    deadline = time.perf_counter() + arguments.seconds
    while not session.ending and (now := time.perf_counter()) < deadline:
        session.update(now)
        time.sleep(max(0.0, now + 1 / TICK_HZ - time.perf_counter()))
