"""A cup's standings as a chart, in which the last game's points run in and the rows find their places."""

from collections.abc import Sequence

from game.screens.room_page import colour_of
from game.screens.widgets.widget import WELL, Box, blend
from net.evening import Placing
from systems.view import theme
from systems.view.hud.podium import MEDALS
from systems.view.labels import Group

TALLEST_ROW, MOST_ROWS, NAME_WIDTH = 62, 8, 190
WAIT_SECONDS, COUNT_SECONDS, SORT_SECONDS = 0.4, 0.9, 0.5
SETTLED_SECONDS = WAIT_SECONDS + COUNT_SECONDS + SORT_SECONDS
GONE = (140, 128, 124)


class _Row:
    def __init__(self, marks: Group, line: Placing, box: Box, own: bool, most: int) -> None:
        self.marks, self.line = marks, line
        (left, bottom, width, height), colour = box, GONE if line.left else colour_of(line.colour)
        y, disc = bottom + height / 2, min(height - 12, 38)
        marks.plate(
            *box, blend(WELL, colour, 0.2 * own), 10, 2.5 if own else 1.5, colour if own else theme.EDGE
        )
        medal = MEDALS[line.place - 1] if line.place <= len(MEDALS) and line.points else (160, 144, 134)
        marks.plate(left + 10, y - disc / 2, disc, disc, medal, disc, sheen=0.3)
        place = str(line.place) if line.points else "–"
        marks.add(place, left + 9 + disc / 2, y, round(disc * 0.6), theme.INK, theme.DISPLAY, "center")
        marks.add(line.name, left + disc + 22, y, 22, colour, max_width=NAME_WIDTH - 34 - 14 * line.left)
        start = left + disc + 22 + NAME_WIDTH
        self.note = marks.add("", start - 10, y, 18, theme.MUTED if line.left else theme.GOOD, align="right")
        self._unit = (left + width - 116 - start) / most
        marks.plate(start, y - 7, self._unit * most, 14, (*theme.PAPER, 18), 7)
        self._bar = marks.plate(start, y - 7, 0, 14, colour, 7, sheen=0.3)
        marks.add(f"+{line.gained}" * bool(line.gained), left + width - 72, y, 19, theme.GOOD, align="right")
        self._points = marks.add("", left + width - 16, y, 28, theme.PAPER, theme.DISPLAY, "right")

    def count(self, share: float) -> None:
        points = self.line.points - self.line.gained * (1 - share)
        self._bar.width, self._points.text = self._unit * points, str(round(points))


class CupTable:
    """Of a long table it shows the top, and the player."""

    def __init__(self, marks: Group, box: Box) -> None:
        self._marks, self._box = marks, box
        self._rows: list[_Row] = []
        self._shown: tuple[Sequence[Placing], str] = ((), "")
        self._pitch = self._seconds = 0.0

    def show(self, standings: Sequence[Placing], own_name: str) -> None:
        if (standings, own_name) == self._shown:
            return
        self._shown = standings, own_name
        own = [line for line in standings[MOST_ROWS:] if line.name == own_name]
        lines, (left, bottom, width, height) = [*standings[: MOST_ROWS - len(own)], *own], self._box
        self._pitch = pitch = min(height / max(len(lines), 1), TALLEST_ROW)
        most = max([1, *(line.points for line in lines)])
        for row in self._rows:
            row.marks.clear()
        self._rows = [
            _Row(
                self._marks.group(),
                line,
                Box(left, bottom + height - pitch * n + 6, width, pitch - 6),
                line.name == own_name,
                most,
            )
            for n, line in enumerate(lines, 1)
        ]

    def update(self, seconds: float, ready: Sequence[str] = ()) -> None:
        self._seconds += seconds
        counted = theme.ease_out((self._seconds - WAIT_SECONDS) / COUNT_SECONDS)
        unsorted = 1 - theme.ease_out((self._seconds - WAIT_SECONDS - COUNT_SECONDS) / SORT_SECONDS)
        before = sorted(self._rows, key=lambda row: row.line.gained - row.line.points)
        for index, row in enumerate(self._rows):
            row.count(counted)
            row.note.text = "left" if row.line.left else "✓" * (row.line.name in ready)
            row.marks.lift(unsorted * self._pitch * (index - before.index(row)))
