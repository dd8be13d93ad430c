"""A list of people, each with a disc in their colour, a line below their name, and a state."""

from game.screens.widgets.table import HEADING_HEIGHT, PADDING, Column, Item, Table
from game.screens.widgets.widget import WELL, Box, Widget
from systems.view import theme
from systems.view.labels import Group, Labels
from systems.view.speaking_mark import SpeakingMark

ROW_HEIGHT, DISC, STATE_WIDTH = 52, 36, 100
STATE_COLOURS = {"★": theme.GOLD, "✓": theme.GOOD}


class _Line:
    def __init__(self, marks: Group, left: float, right: float, y: float) -> None:
        self.disc = marks.plate(left, y - DISC / 2, DISC, DISC, radius=DISC, border=2, sheen=0.25)
        self.initial = marks.add("", left + DISC / 2 - 1, y, 20, theme.INK, theme.DISPLAY, "center")
        left += DISC + 12
        self.name = marks.add("", left, y + 10, 20, max_width=right - left - STATE_WIDTH - 44)
        self.detail = marks.add("", left, y - 12, 15, theme.MUTED, theme.PLAIN, max_width=right - left)
        self.state = marks.add("", right, y + 10, 17, align="right")
        self.tag = marks.plate(0, y + 1, 42, 18, theme.PAPER, 9)
        self.you = marks.add("", 0, y + 10, 13, theme.INK, align="center")
        self.speaking = SpeakingMark(marks, 20)


class People(Table[Item]):
    """A row's cells are the name, the line and the state. One with no line is an empty place."""

    surface = (*WELL, 225)

    def __init__(self, box: Box) -> None:
        super().__init__(box, [Column("")], row_height=ROW_HEIGHT)
        self.heading = ""
        self.own: Item | None = None
        """The item that is marked as the player's own."""

    def build(self, labels: Labels) -> None:
        Widget.build(self, labels)
        self._build_frame()
        self._heading = self.labels.add(
            "", self.left + PADDING, self.top - HEADING_HEIGHT / 2, 15, theme.GOLD
        )
        self._lines = [
            _Line(
                self.labels, self.left + PADDING, self.right - PADDING, self._bottom_of(slot) + ROW_HEIGHT / 2
            )
            for slot in range(self._room)
        ]

    def paint(self) -> None:
        self.plate.colour, self._heading.text = self.surface, self.heading.upper()
        shown = self.rows[self._first : self._first + self._room]
        for slot, line in enumerate(self._lines):
            row = shown[slot] if slot < len(shown) else None
            name, detail, state = row.cells if row else ("", "", "")
            line.name.text, line.detail.text, line.state.text = name, detail, state
            line.disc.visible, line.initial.text = row is not None, name[:1].upper() if detail else ""
            line.tag.visible = own = row is not None and row.item == self.own
            line.you.text = "YOU" * own
            line.speaking.put(
                (line.disc.left + DISC - 4, line.disc.bottom + 4) if row and row.speaking else None
            )
            if row:
                line.name.colour, line.name.y = row.colour, line.initial.y + 10 * bool(detail)
                line.disc.colour = row.colour if detail else (*WELL, 0)
                line.state.colour = STATE_COLOURS.get(state[:1], theme.MUTED)
                line.tag.left = line.name.x + line.name.width + 8
                line.you.x = line.tag.left + line.tag.width / 2
        self._paint_frame(len(shown))
