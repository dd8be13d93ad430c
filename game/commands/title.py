"""`python -m game`: the title screen."""

from argparse import ArgumentParser, Namespace

from game.screens.display import open_window
from game.screens.options import add_window_options


def configure(parser: ArgumentParser) -> None:
    add_window_options(parser, named=False)


def run(arguments: Namespace) -> None:
    window = open_window(arguments.window, arguments.mute)
    from game.screens.title import Title  # Screens can be imported only where a window opens.

    window.go(lambda: Title(window))
    window.present()
