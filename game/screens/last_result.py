"""The lobby's card of the last result: a round's, or that of the cup which it ended."""

from game.client.room_news import RoomNews
from game.screens.games import describe
from game.screens.room_page import colour_of
from game.screens.widgets.widget import WELL, Box
from net.evening import CupPhase, Placing
from systems.view import theme
from systems.view.hud.podium import ordinal
from systems.view.labels import Group

ROWS, ROW_HEIGHT = 3, 23


class LastResult:
    def __init__(self, marks: Group, box: Box) -> None:
        self._marks, self._box = marks, box
        self._shown: object = None

    def show(self, news: RoomNews) -> None:
        if self._shown == (shown := (news.outcome, news.cup, news.name)):
            return
        self._shown, fixture = shown, news.outcome.fixture
        self._marks.clear()
        if news.cup.phase is CupPhase.DECIDED:
            self._lay_out(news.cup.title, news.cup.standings, news.name)
        elif news.outcome.placings:
            self._lay_out(describe(fixture.game, fixture.mode), news.outcome.placings, news.name)

    def _lay_out(self, title: str, placings: tuple[Placing, ...], name: str) -> None:
        """The first few, and the player among them."""
        marks, box = self._marks, self._box
        left, right, top = box.left + 14, box.left + box.width - 14, box.bottom + box.height - 16
        marks.plate(*box, (*WELL, 225), 10, 1.5)
        marks.add(f"Last: {title}".upper(), left, top, 14, theme.GOLD, max_width=right - left)
        own = [line for line in placings[ROWS:] if line.name == name]
        for index, line in enumerate([*placings[: ROWS - len(own)], *own], 1):
            y = top - 2 - ROW_HEIGHT * index
            marks.add(ordinal(line.place), left, y, 17, theme.MUTED)
            marks.add(line.name, left + 44, y, 18, colour_of(line.colour), max_width=190)
            marks.add(str(line.points), right, y, 18, align="right")
