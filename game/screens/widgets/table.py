"""A scrolling list of rows, one of which is selected."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from arcade import key
from arcade.gui import UIEvent, UIMousePressEvent, UIMouseScrollEvent, UITextMotionEvent

from game.screens.widgets.widget import WELL, Box, Widget
from systems.view import sound, theme
from systems.view.labels import Label, Labels
from systems.view.marks import Align
from systems.view.speaking_mark import SpeakingMark
from systems.view.theme import Colour

Item = TypeVar("Item")

HEADING_HEIGHT = 34
PADDING = 16
COLUMN_GAP = 12


class Column(NamedTuple):
    heading: str
    weight: float = 1.0
    align: Align = "left"


@dataclass(frozen=True, slots=True)
class Row(Generic[Item]):
    """The selection stays on the row with the same `identity` when the rows change."""

    identity: Hashable
    item: Item
    cells: Sequence[str]
    colour: Colour = theme.PAPER
    speaking: bool = False
    """Puts voice chat's mark after the first cell."""


class Table(Widget, Generic[Item]):
    """A click selects a row; a click on the selected row, or Enter, calls `chosen` with its item."""

    surface: Colour = WELL
    sheen = 0.0
    hover_share = 0.02

    def __init__(
        self,
        box: Box,
        columns: Sequence[Column],
        chosen: Callable[[Item], object] = lambda item: None,
        empty: str = "",
        row_height: float = 36,
    ) -> None:
        super().__init__(box)
        self.columns, self.chosen, self.empty = columns, chosen, empty
        self.rows: Sequence[Row[Item]] = ()
        self._row_height = row_height
        self._room = int((box.height - HEADING_HEIGHT - 6) // row_height)
        self._selected = self._first = 0

    @property
    def selected(self) -> Item | None:
        return self.rows[self._selected].item if self.rows else None

    def show(self, rows: Sequence[Row[Item]], fallback: Hashable = None) -> None:
        """If the selected row is gone, the one with the identity `fallback` is selected, or the first."""
        kept = self.rows[self._selected].identity if self.rows else None
        self.rows = rows
        places = {row.identity: at for at, row in enumerate(rows)}
        self._selected = places.get(kept, places.get(fallback, 0))
        self._scroll(0)

    def build(self, labels: Labels) -> None:
        super().build(labels)
        marks = self.labels
        self._build_frame()
        self._empty = marks.add("", self.center_x, self.middle - 12, 19, theme.MUTED, theme.PLAIN, "center")
        self._empty.max_width = self.width - 2 * PADDING
        unit = (self.width - 2 * PADDING + COLUMN_GAP) / sum(column.weight for column in self.columns)
        left = self.left + PADDING
        self._cells: list[list[Label]] = []
        for heading, weight, align in self.columns:
            room = weight * unit - COLUMN_GAP
            x = left + room * (align == "right")
            marks.add(heading.upper(), x, self.top - 19, 13, theme.MUTED, align=align)
            face = theme.PLAIN if self._cells else theme.BOLD
            ys = [self._bottom_of(slot) + self._row_height / 2 for slot in range(self._room)]
            self._cells.append([marks.add("", x, y, 19, face=face, align=align, max_width=room) for y in ys])
            left += weight * unit
        self._marks = [SpeakingMark(marks, 22) for _ in range(self._room)]

    def paint(self) -> None:
        shown = self.rows[self._first : self._first + self._room]
        for column, cells in enumerate(self._cells):
            for slot, cell in enumerate(cells):
                cell.text = shown[slot].cells[column] if slot < len(shown) else ""
                cell.colour = shown[slot].colour if slot < len(shown) else theme.PAPER
        for slot, (mark, cell) in enumerate(zip(self._marks, self._cells[0], strict=True)):
            mark.follow(cell, slot < len(shown) and shown[slot].speaking)
        self._empty.text = "" if shown else self.empty
        self._paint_frame(len(shown))

    def submit(self) -> bool:
        if self.rows:
            sound.play("ui/press")
            self.chosen(self.rows[self._selected].item)
        return True

    def handle(self, event: UIEvent) -> bool:
        match event:
            case UIMouseScrollEvent() if self.rect.point_in_rect(event.pos):
                self._scroll(-round(event.scroll_y))
                return True
            case UIMousePressEvent() if self.rect.point_in_rect(event.pos):
                slot = int((self.top - HEADING_HEIGHT - event.y) // self._row_height)
                if 0 <= slot < self._room:
                    index = self._first + slot
                    return self.submit() if index == self._selected else self._select(index)
            case UITextMotionEvent() if self.focused:
                last = len(self.rows) - 1
                targets = {
                    key.MOTION_UP: self._selected - 1,
                    key.MOTION_DOWN: self._selected + 1,
                    key.MOTION_PREVIOUS_PAGE: max(self._selected - self._room, 0),
                    key.MOTION_NEXT_PAGE: min(self._selected + self._room, last),
                    key.MOTION_BEGINNING_OF_LINE: 0,
                    key.MOTION_END_OF_LINE: last,
                }
                return self._select(targets.get(event.motion, -1))
        return False

    def _build_frame(self) -> None:
        """The selection's band, and the scroll bar."""
        self._band = self.labels.plate(self.left + 6, 0, self.width - 12, self._row_height, radius=7)
        self._bar = self.labels.plate(self.right - 9, 0, 4, 0, theme.MUTED)

    def _paint_frame(self, shown: int) -> None:
        self._band.visible = 0 <= self._selected - self._first < shown
        self._band.bottom = self._bottom_of(self._selected - self._first)
        self._band.colour = (*theme.GOLD, 64 if self.focused else 26)
        self._bar.visible = len(self.rows) > self._room
        if self._bar.visible:
            unit = self._room * self._row_height / len(self.rows)
            self._bar.height = unit * self._room
            self._bar.bottom = self.top - HEADING_HEIGHT - unit * (self._first + self._room)

    def _select(self, index: int) -> bool:
        if not 0 <= index < len(self.rows):
            return False
        sound.play("ui/move")
        self._selected = index
        self._first = min(max(self._first, index - self._room + 1), index)
        return True

    def _scroll(self, rows: int) -> None:
        self._first = max(min(self._first + rows, len(self.rows) - self._room), 0)

    def _bottom_of(self, slot: int) -> float:
        return self.top - HEADING_HEIGHT - (slot + 1) * self._row_height
