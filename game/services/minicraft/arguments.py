"""Minicraft's own server options."""

from argparse import ArgumentParser, ArgumentTypeError

from components.minicraft import WORLD_TILES
from game.arguments import between

SEXP_PORT = 4567


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Minicraft")
    group.add_argument(
        "--spawn-tile", type=tile, metavar="X,Y", help="where newcomers arrive (default: a random tile)"
    )
    door = group.add_mutually_exclusive_group()
    door.add_argument(
        "--sexp-port",
        type=between(0, 65535),
        metavar="P",
        help=f"for Racket's 2htdp/universe clients (default: {SEXP_PORT}; 0: any free one)",
    )
    door.add_argument("--no-sexp", dest="sexp", action="store_false", help="keep that port shut")


def tile(text: str) -> tuple[int, int]:
    try:
        x, y = map(between(0, WORLD_TILES - 1), text.split(","))
    except (ValueError, ArgumentTypeError):
        raise ArgumentTypeError(
            f"{text!r} is not a tile: write X,Y, each from 0 to {WORLD_TILES - 1}"
        ) from None
    return x, y
