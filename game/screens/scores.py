"""High Scores: this computer's, and the way to a server's."""

from game.errors import Failure
from game.folders import data_folder
from game.screens.boards import BoardsPage
from game.screens.server_scores import WhichServer
from game.screens.window import Destination, Window
from game.services.boards import Board
from game.services.scores import HighScores
from net.scores import PLACES

UNREADABLE = "The scores cannot be read."


class HighScoresPage(BoardsPage):
    def __init__(self, window: Window, back: Destination) -> None:
        self._scores = HighScores(data_folder())
        try:
            boards, empty = self._scores.boards(), "No scores yet. Finish a round to set one."
        except Failure as failure:
            window.toast.complain(str(failure))
            boards, empty = [], UNREADABLE
        super().__init__(window, back, "High Scores", boards, empty)
        self.panel.button(
            "On a server…", lambda: window.go(lambda: WhichServer(window, lambda: self)), width=230
        )

    def read(self, board: Board) -> None:
        try:
            self.show(self._scores.top(board, PLACES))
        except Failure as failure:
            self.window.toast.complain(str(failure))
            self.show([], UNREADABLE)
