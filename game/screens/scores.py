"""High Scores: a mode, and one of its boards at a time."""

import time
from contextlib import suppress

from game import catalog
from game.errors import Failure
from game.folders import data_folder
from game.maps import load_map
from game.screens.games import caption, describe
from game.screens.page import Page
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from game.services.boards import Board
from game.services.scores import Entry, HighScores
from systems.engine.game import Game
from systems.view import theme
from systems.view.hud.podium import MEDALS

PLACES = 100
COLUMNS = (Column("#", 0.5), Column("Name", 3), Column("Best", 1.5, "right"), Column("Set on", 2, "right"))


def board_caption(board: Board) -> str:
    """What sets a board apart from the others of its mode."""
    words, game = caption(board.ranking) + f" on {caption(board.map)}" * bool(board.map), _game_of(board)
    if board.map_digest and not (game and _is_on_offer(board, game)):
        words += f" (own map {board.map_digest[:4]})"
    if board.seconds:
        words += f", {board.seconds:g} s"
    return words + ", earlier release" * _is_retired(board)


def _game_of(board: Board) -> Game | None:
    """The file may hold the scores of a game that this program lacks."""
    try:
        return catalog.find(board.game, board.mode)
    except Failure:
        return None


def _is_retired(board: Board) -> bool:
    game = _game_of(board)
    return game is not None and board.is_retired_in(game)


def _is_on_offer(board: Board, game: Game) -> bool:
    """Whether the map that has the board's name today is the one that it was played on."""
    if game.maps and board.map in game.maps.names():
        with suppress(Failure):
            return load_map(game.maps, board.map).digest.hex().startswith(board.map_digest)
    return False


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
        self._boards: dict[tuple[str, str], list[Board]] = {}
        for board in sorted(boards, key=_is_retired):
            self._boards.setdefault((board.game, board.mode), []).append(board)
        modes = {mode: describe(*mode) for mode in sorted(self._boards)}
        mode_box, board_box = panel.take(), panel.take()
        if modes:
            panel.put(Stepper(mode_box, modes, None, self._offer))
            self._board = panel.put(Stepper(board_box, {boards[0]: ""}, None, self._show))
        self._table = panel.put(Table[Entry](panel.take(366), COLUMNS, empty=empty))
        panel.back_button(self.escape)
        if modes:
            self._offer(next(iter(modes)))

    def _offer(self, mode: tuple[str, str]) -> None:
        self._board.offer({board: board_caption(board) for board in self._boards[mode]})
        self._show(self._board.value)

    def _show(self, board: Board) -> None:
        try:
            entries = self._scores.top(board, PLACES)
        except Failure as failure:
            self.window.toast.complain(str(failure))
            entries = []
        self._table.show([_row(place, entry, board.timed) for place, entry in enumerate(entries, 1)])
