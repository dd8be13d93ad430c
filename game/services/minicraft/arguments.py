"""Minicraft's own server options."""

from argparse import ArgumentParser, ArgumentTypeError

from components.minicraft import WORLD_TILES
from game.arguments import between

SEXP_PORT = 4567
EVENTS_A_SECOND = 20  # A student's client takes about 45 ms to redraw its tile.


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Minicraft")
    either = group.add_mutually_exclusive_group()
    either.add_argument(
        "--spawn-tile", type=tile, metavar="X,Y", help="where newcomers arrive (default: a random tile)"
    )
    either.add_argument("--together", action="store_true", help="newcomers arrive beside whoever came first")
    either = group.add_mutually_exclusive_group()
    either.add_argument(
        "--sexp-port",
        type=between(0, 65535),
        metavar="P",
        help="let in Racket's 2htdp/universe clients from the network, with no password "
        f"(default: {SEXP_PORT}, from this machine only; 0: any free port)",
    )
    either.add_argument("--no-sexp", dest="sexp", action="store_false", help="keep that port shut")
    group.add_argument(
        "--sexp-events",
        type=between(10, 10**4),
        metavar="N",
        help=f"events a second that such a client takes; past that it gets maps (default: {EVENTS_A_SECOND})",
    )


def tile(text: str) -> tuple[int, int]:
    try:
        x, y = map(between(0, WORLD_TILES - 1), text.split(","))
    except (ValueError, ArgumentTypeError):
        raise ArgumentTypeError(
            f"{text!r} is not a tile: write X,Y, each from 0 to {WORLD_TILES - 1}"
        ) from None
    return x, y
