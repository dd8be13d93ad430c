"""The rounds that this computer has kept."""

import time

from game import catalog
from game.errors import Failure
from game.folders import replay_folder
from game.replay.library import ReplayInfo, saved_replays
from game.replay.session import ReplaySession
from game.screens.games import describe
from game.screens.notice import returning_to
from game.screens.page import Page
from game.screens.replay_viewer import clock, show_replay
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from systems.view import theme

COLUMNS = (Column("Played", 1.5), Column("Game", 2.2), Column("Length", 0.9), Column("Result", 4))


def _row(info: ReplayInfo) -> Row[ReplayInfo]:
    if info.problem:
        return Row(info.path, info, ("", info.path.name, "", "Cannot be played"), theme.MUTED)
    players = info.results["players"] if info.results else []
    result = ", ".join(f"{player['name']} {player['score']}" for player in players) or "Unfinished"
    played = time.strftime("%d %b, %H:%M", time.localtime(info.started))
    length = clock(info.seconds) if info.seconds else ""
    return Row(info.path, info, (played, describe(info.game, info.mode), length, result))


class Replays(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Replays", 1120, 640)
        panel, empty = self.panel, "No replays yet. Your last rounds are kept here."
        table = panel.put(Table[ReplayInfo](panel.take(430), COLUMNS, self._watch, empty))
        table.show([_row(info) for info in saved_replays()])
        panel.note(f"Kept in {replay_folder()}")
        panel.button("Watch", table.submit, primary=True).disabled = not table.rows
        panel.back_button(self.escape)

    def _watch(self, info: ReplayInfo) -> None:
        try:
            show_replay(
                self.window, ReplaySession(info.path, catalog.find), returning_to(self.window, lambda: self)
            )
        except Failure as failure:
            self.window.toast.complain(str(failure))
