"""The options of every command that opens a window. Importing this needs no screen."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence

from systems.engine.game import Game

SMALLEST_SIZE = (320, 180)
LARGEST_SIDE = 8192
SKILLS = {"easy": 0.35, "normal": 0.55, "hard": 0.9}
MOST_BOTS = 7


def bot_counts(game: Game) -> range:
    """How many bots one player can take on."""
    return range(game.fewest_players - 1, min(game.seats - 1, MOST_BOTS) + 1)


def usual_bots(game: Game, counts: Sequence[int]) -> int:
    """The game's own number, or the nearest of these rising `counts`."""
    return max(counts[0], min(game.usual_bots, counts[-1]))


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip())
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a size: write WIDTHxHEIGHT, such as 1280x720")
    width, height = int(match[1]), int(match[2])
    if not (SMALLEST_SIZE[0] <= width <= LARGEST_SIDE and SMALLEST_SIZE[1] <= height <= LARGEST_SIDE):
        smallest = "{}x{}".format(*SMALLEST_SIZE)
        raise ArgumentTypeError(f"{text} is not between {smallest} and {LARGEST_SIDE}x{LARGEST_SIDE}")
    return width, height


def add_window_options(parser: ArgumentParser, named: bool = True) -> None:
    if named:
        parser.add_argument("--name", default="", help="(default: the name in your settings)")
    parser.add_argument(
        "--window", type=window_size, metavar="WxH", help="(default: 1280x720, or what fits the screen)"
    )
    parser.add_argument("--mute", action="store_true", help="play no sound")
