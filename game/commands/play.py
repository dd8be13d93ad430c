"""`python -m game play`: a round against bots, with no server to start."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from game import catalog
from game.arguments import between
from game.client.session import Session
from game.errors import Failure
from game.maps import load_map
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions, outfit_for
from game.screens.display import NoDisplay, open_window
from game.screens.options import SKILLS, add_window_options, bot_counts, usual_bots
from game.screens.terminal import watch_in_terminal
from game.server.local import LocalServer
from game.server.options import Options
from net.limits import NAME_CHARACTERS
from net.messages import Join
from net.text import clean_name, plain
from systems.engine.game import Game

TERMINAL_SECONDS = 60
"""For a game that has no time limit of its own."""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", default="", help=f"one of {', '.join(catalog.names())} (default: the first)")
    add("--mode", default="", help="one of the game's modes")
    add("--map", default="", metavar="NAME|FILE", help="a map (default: any of the game's own)")
    add("--choice", default="", metavar="NAME", help="your car or ship (default: the game's first)")
    add(
        "--bots",
        type=between(0, 250),
        metavar="N",
        help="(default: 2 in most modes)",
    )
    add("--difficulty", choices=SKILLS, default="easy", help="(default: easy)")
    add("--seconds", type=between(0.1, 36000.0), metavar="S", help="a round's time limit")
    add("--seed", type=int, metavar="S", help="makes the rounds repeatable")
    add_window_options(parser)


def run(arguments: Namespace) -> None:
    try:
        game = catalog.find(arguments.game, arguments.mode)
    except Failure as error:
        raise ArgumentTypeError(str(error)) from error
    counts = bot_counts(game)
    bots = usual_bots(game, counts) if arguments.bots is None else arguments.bots
    if bots not in counts:
        raise ArgumentTypeError(f"--bots is {bots}, but {game.title} takes from {counts[0]} to {counts[-1]}")
    offered = {choice.lower(): choice for choice in game.choices}
    if arguments.choice and arguments.choice.lower() not in offered:
        raise ArgumentTypeError(
            f"{game.title} has no choice {arguments.choice!r}; it has {', '.join(offered) or 'none'}"
        )
    choice = offered.get(arguments.choice.lower()) or next(iter(game.choices), "")
    if arguments.map and not game.maps:
        raise ArgumentTypeError(f"{game.title} has no maps")
    if arguments.map and game.maps:
        load_map(game.maps, arguments.map)
    if game.peers and not game.lasting and arguments.seconds:
        game = replace(game, seconds=arguments.seconds)
    try:
        window = open_window(arguments.window, arguments.mute)
    except NoDisplay as cause:
        print(f"No window: {cause}.\nBots play a round of {game.title} here instead.")
        seconds = arguments.seconds or game.seconds or TERMINAL_SECONDS
        watch_in_terminal(_bots_alone(game, bots, arguments, seconds), seconds)
        return
    # Screens can be imported only where a window opens.
    from game.screens.notice import returning_to
    from game.screens.play import attend
    from game.screens.single import play_alone
    from game.screens.title import Title

    name = plain(arguments.name or window.settings.name, NAME_CHARACTERS)
    done = returning_to(window, lambda: Title(window))
    if game.peers:
        stay = (game.lasting and arguments.seconds) or math.inf
        player = replace(_player_options(bots, arguments), name=name, seconds=stay)
        attend(window, LocalPeerSession(game, outfit_for(game, choice), player), done)
    else:
        options = replace(_server_options(game, bots, arguments), choices={clean_name(name): choice})
        window.go(lambda: play_alone(window, options, name, done))
    window.present()


def _bots_alone(game: Game, bots: int, arguments: Namespace, seconds: float) -> Session:
    """One more bot takes the player's seat."""
    if game.peers:
        choice = game.choices[0]
        player = replace(_player_options(bots, arguments), name=f"{choice.title()} Bot", bot=True)
        return LocalPeerSession(game, outfit_for(game, choice), player)
    options = replace(_server_options(game, bots, arguments), bots=bots + 1, seconds=seconds)
    return LocalServer(options).join(Join("Terminal", spectate=True))


def _server_options(game: Game, bots: int, arguments: Namespace) -> Options:
    return Options(
        game=game,
        games=catalog.find,
        map=arguments.map,
        players=bots + 1,
        bots=bots,
        skill=SKILLS[arguments.difficulty],
        seconds=arguments.seconds,
        seed=arguments.seed,
    )


def _player_options(bots: int, arguments: Namespace) -> PlayerOptions:
    return PlayerOptions(bots=bots, skill=SKILLS[arguments.difficulty], seed=arguments.seed)
