"""Shows high scores from anywhere: a mode, and one of its boards at a time."""

import time
from collections.abc import Sequence
from contextlib import suppress

from game import catalog
from game.errors import Failure
from game.maps import load_map
from game.screens.games import caption, describe
from game.screens.page import Page
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from game.services.boards import Board
from game.services.scores import Entry
from systems.engine.game import Game
from systems.view import theme
from systems.view.hud.podium import MEDALS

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


def _row(place: int, entry: Entry, board: Board) -> Row[Entry]:
    day = time.strftime("%d %b %Y", time.localtime(entry.when))
    cells = (str(place), entry.name, board.spelt(entry.value), day)
    return Row(place, entry, cells, MEDALS[place - 1] if place <= len(MEDALS) else theme.PAPER)


class BoardsPage(Page):
    """A subclass answers `read` with `show`, at once or later."""

    def __init__(
        self, window: Window, back: Destination, title: str, boards: Sequence[Board], empty: str
    ) -> None:
        super().__init__(window, back, title, 820, 660)
        panel = self.panel
        self._boards: dict[tuple[str, str], list[Board]] = {}
        for board in sorted(boards, key=_is_retired):
            self._boards.setdefault((board.game, board.mode), []).append(board)
        modes = {mode: describe(*mode) for mode in sorted(self._boards)}
        if modes:
            panel.put(Stepper(panel.take(), modes, None, self._offer))
            self._board = panel.put(Stepper(panel.take(), {boards[0]: ""}, None, self.read))
        self._table = panel.put(Table[Entry](panel.take(366 if modes else 474), COLUMNS, empty=empty))
        panel.back_button(self.escape)
        if modes:
            self._offer(next(iter(modes)))

    def read(self, board: Board) -> None:
        raise NotImplementedError

    def show(self, entries: Sequence[Entry], empty: str = "") -> None:
        self._table.show([_row(place, entry, self._board.value) for place, entry in enumerate(entries, 1)])
        self._table.empty = empty

    def _offer(self, mode: tuple[str, str]) -> None:
        self._board.offer({board: board_caption(board) for board in self._boards[mode]})
        self.read(self._board.value)
