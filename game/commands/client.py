"""`python -m game client`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace

from game.arguments import add_link_options, dialler, given_password, given_room_password, server
from game.screens.display import open_window
from game.screens.options import add_window_options
from net import password
from net.limits import NAME_CHARACTERS, ROOM_CHARACTERS
from net.messages import Join
from net.text import plain


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        f"A locked server's password is asked for in the window, or taken from {password.VARIABLE}."
    )
    add = parser.add_argument
    add(
        "--host",
        type=server,
        metavar="HOST[:PORT]|INVITE",
        help="(default: ask, and list the local network's games)",
    )
    add("--room", default="", help="(default: the invite's, or main)")
    seating = parser.add_mutually_exclusive_group().add_argument
    seating("--spectate", action="store_true", help="watch without taking a seat")
    seating("--split", action="store_true", help="take two seats, in a game that has split screen")
    add(
        "--predict",
        action=BooleanOptionalAction,
        help="show your own moves without waiting for the server (default: on a slow link)",
    )
    add_window_options(parser)
    add_link_options(parser)


def run(arguments: Namespace) -> None:
    window = open_window(arguments.window, arguments.mute)
    # Screens can be imported only where a window opens.
    from game.screens.connecting import Connecting, JoinRequest
    from game.screens.join import JoinGame
    from game.screens.notice import quitting

    name, room = plain(arguments.name, NAME_CHARACTERS), plain(arguments.room, ROOM_CHARACTERS)
    join, dial = Join(name, room, arguments.spectate), dialler(arguments)
    request = JoinRequest(
        join,
        password=given_password(),
        room_password=given_room_password(),
        dial=dial,
        predict=arguments.predict,
        split=arguments.split,
    )
    if arguments.host:
        request = replace(request.to(arguments.host), scripted=True)
        window.go(lambda: Connecting(window, window.quit, request, quitting(window)))
    else:
        window.go(lambda: JoinGame(window, window.quit, request, quitting(window)))
    window.present()
