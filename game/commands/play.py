"""`python -m game play`: a round against bots, with no server to start."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from game import catalog
from game.arguments import between
from game.commands import server
from game.maps import load_map
from game.screens.display import NoDisplay, open_window
from game.screens.options import SKILLS, USUAL_BOTS, add_window_options, bot_counts
from game.screens.terminal import watch_in_terminal
from game.server.options import Options
from net.limits import NAME_CHARACTERS
from net.text import plain

TERMINAL_SECONDS = 60
"""For a game that has no time limit of its own."""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", default="", help=f"one of {', '.join(catalog.names())} (default: the first)")
    add("--mode", default="", help="one of the game's modes")
    add("--map", default="", metavar="NAME|FILE", help="a map (default: any of the game's own)")
    add(
        "--bots",
        type=between(0, 250),
        metavar="N",
        help=f"(default: {USUAL_BOTS}, as far as there are seats)",
    )
    add("--difficulty", choices=SKILLS, default="easy", help="(default: easy)")
    add("--seconds", type=between(0.1, 36000.0), metavar="S", help="a round's time limit")
    add("--seed", type=int, metavar="S", help="makes the rounds repeatable")
    add_window_options(parser)


def options_from(arguments: Namespace) -> Options:
    options = server.options_from(arguments)
    game, counts = options.game, bot_counts(options.game)
    bots = min(USUAL_BOTS, counts[-1]) if arguments.bots is None else arguments.bots
    if bots not in counts:
        raise ArgumentTypeError(f"--bots is {bots}, but {game.title} takes from {counts[0]} to {counts[-1]}")
    if game.maps and options.map:
        load_map(game.maps, options.map)
    return replace(options, players=bots + 1, bots=bots, skill=SKILLS[arguments.difficulty], password="")


def run(arguments: Namespace) -> None:
    options = options_from(arguments)
    try:
        window = open_window(arguments.window, arguments.mute)
    except NoDisplay as cause:
        print(f"No window: {cause}.\nBots play a round of {options.game.title} here instead.")
        seconds = options.seconds or options.game.seconds or TERMINAL_SECONDS
        watch_in_terminal(replace(options, bots=options.players, seconds=seconds), seconds)
        return
    # Screens can be imported only where a window opens.
    from game.screens.notice import returning_to
    from game.screens.single import play_alone
    from game.screens.title import Title

    name = plain(arguments.name or window.settings.name, NAME_CHARACTERS)
    window.go(lambda: play_alone(window, options, name, returning_to(window, lambda: Title(window))))
    window.present()
