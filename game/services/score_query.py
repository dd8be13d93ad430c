"""Asks a server for its high scores."""

from collections.abc import Callable
from dataclasses import astuple

from game.client.client import Client, State
from game.client.credentials import Credentials
from game.client.session import Ending
from game.services.boards import Board
from game.services.scores import Entry
from net.address import Address
from net.limits import NAME_CHARACTERS
from net.link import Link, SocketLink
from net.scores import AskScores, BoardName, Scores
from net.text import plain
from systems.engine.game import FindGame


class ScoreQuery(Client):
    """Once it has ended normally, it has the `entries` of one board, or with none given the `boards`."""

    def __init__(
        self,
        board: Board | None,
        games: FindGame,
        address: Address,
        credentials: Credentials,
        dial: Callable[[Address], Link] = SocketLink,
    ) -> None:
        ask = AskScores(board=BoardName(*astuple(board))) if board else AskScores()
        super().__init__(ask, games, address, dial=dial, credentials=credentials)
        self.board = board
        self.boards: list[Board] = []
        self.entries: list[Entry] = []

    def _handle(self, message: object) -> None:
        if self.state is State.JOINING and isinstance(message, Scores):
            self.boards = [Board(*astuple(each)) for each in message.boards]
            self.entries = [Entry(plain(p.name, NAME_CHARACTERS), p.value, p.when) for p in message.places]
            self._end(Ending("", normal=True))
        else:
            super()._handle(message)
