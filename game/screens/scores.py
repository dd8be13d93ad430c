"""High Scores: one board at a time."""

import time

from game.errors import Failure
from game.folders import data_folder
from game.screens.games import caption, describe
from game.screens.page import Page
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from game.services.scores import Board, Entry, HighScores
from systems.view import theme
from systems.view.hud.podium import MEDALS

PLACES = 100
COLUMNS = (Column("#", 0.5), Column("Name", 3), Column("Best", 1.5, "right"), Column("Set on", 2, "right"))


def board_caption(board: Board) -> str:
    return describe(board.game, board.mode) + f", laps of {caption(board.track)}" * board.timed


def _row(place: int, entry: Entry, timed: bool) -> Row[Entry]:
    best = f"{entry.value // 60_000}:{entry.value % 60_000 / 1000:06.3f}" if timed else str(entry.value)
    cells = (str(place), entry.name, best, time.strftime("%d %b %Y", time.localtime(entry.when)))
    return Row(place, entry, cells, MEDALS[place - 1] if place <= len(MEDALS) else theme.PAPER)


class HighScoresPage(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "High Scores", 820, 660)
        panel, self._scores = self.panel, HighScores(data_folder())
        try:
            boards, empty = self._scores.boards(), "No scores yet. Finish a round to set one."
        except Failure as failure:
            window.toast.complain(str(failure))
            boards, empty = [], "The scores cannot be read."
        box = panel.take()
        if boards:
            panel.put(Stepper(box, {board: board_caption(board) for board in boards}, None, self._show))
        self._table = panel.put(Table[Entry](panel.take(410), COLUMNS, empty=empty))
        panel.back_button(self.escape)
        if boards:
            self._show(boards[0])

    def _show(self, board: Board) -> None:
        try:
            entries = self._scores.top(board, PLACES)
        except Failure as failure:
            self.window.toast.complain(str(failure))
            entries = []
        self._table.show([_row(place, entry, board.timed) for place, entry in enumerate(entries, 1)])
