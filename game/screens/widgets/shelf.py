"""A row of cards, each with a picture, a title and a line."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from arcade import LBWH
from arcade.gui import UIEvent, UIMouseMovementEvent, UIMousePressEvent, UIMouseScrollEvent, UITextMotionEvent

from game.screens.widgets.pictures import TROPHY, Pictures
from game.screens.widgets.widget import DISABLED_ALPHA, SIDEWAYS, SURFACE, WELL, Box, Widget, blend
from systems.view import sound, theme
from systems.view.labels import Group, Labels
from systems.view.marks import fitting_size, text_width, wrapped
from systems.view.stage import Stage
from systems.view.theme import Colour

GAP, INSET, HEADING_HEIGHT, TITLE_HEIGHT = 10, 5, 26, 35
PICTURE_SHAPE = 9 / 16
PAGER_WIDTH = 120
HOVER_LIFT = 3
UNPICKED_TINT = (220, 220, 220)


@dataclass(frozen=True, slots=True)
class Card:
    key: str
    title: str
    line: str = ""
    picture: Path | None = None
    emblem: str = ""
    """A letter or two for one that has no picture of its own. A borrowed `picture` is dimmed behind it."""
    badge: str = ""
    trophy: bool = False

    @property
    def colour(self) -> Colour:
        return theme.SEAT_COLOURS[zlib.crc32(self.title.encode()) % 5]


def card_height(width: float, slots: int) -> float:
    """Of cards that have room for no line, on a shelf of this width."""
    return ((width + GAP) / slots - GAP - 2 * INSET) * PICTURE_SHAPE + INSET + TITLE_HEIGHT


class Shelf(Widget):
    """Left and right move the selection, and tell `changed`. A click or Enter then tells `chosen`.

    Cards that are too low for their lines show the selected or hovered one beside the heading.
    """

    def __init__(
        self,
        stage: Stage,
        box: Box,
        slots: int,
        heading: str = "",
        changed: Callable[[str], object] = lambda key: None,
        chosen: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(box)
        self.heading, self.changed, self.chosen = heading, changed, chosen
        self.cards: Sequence[Card] = ()
        self.empty = ""
        self.read_only = False
        self.keeps_selection = True
        """If not, the selected card stands out only while the shelf has the focus."""
        self._pictures, self._front = Pictures(stage), Labels(stage)
        self._slots, self._index, self._first = slots, 0, 0
        self._pointed: int | None = None
        self._mouse_moved = False
        self._painted: object = None

    @property
    def usable(self) -> bool:
        return super().usable and bool(self.cards) and not self.read_only

    @property
    def value(self) -> str:
        return self.cards[self._index].key if self.cards else ""

    @property
    def regarded(self) -> Card | None:
        """The one under the pointer, or the selected one while keys work the shelf."""
        index = (
            self._index if self._pointed is None and self.focused and not self._mouse_moved else self._pointed
        )
        return self.cards[index] if self.usable and index is not None and index < len(self.cards) else None

    def offer(self, cards: Sequence[Card], value: str | None = None) -> None:
        """The selection stays in its place unless `value` is given. An unknown one selects the first."""
        keys, self.cards = [card.key for card in cards], cards
        if value is not None:
            self._index = keys.index(value) if value in keys else 0
        self._index = max(min(self._index, len(cards) - 1), 0)
        self._scroll(0 if value is None else self._beyond_view())

    def move_to(self, box: Box, slots: int) -> None:
        self.box, self.rect, self.middle, self._slots = box, LBWH(*box), box.bottom + box.height / 2, slots
        self._scroll(self._beyond_view())

    def build(self, labels: Labels) -> None:
        self.labels = labels.group()

    def repaint(self) -> None:
        self._mouse_moved &= self.focused
        marked = self._index if self.usable and (self.focused or self.keeps_selection) else None
        pointed = self._pointed if self.usable else None
        state = self.cards, self.box, self.heading, self.empty, self._first, marked, pointed, self.focused
        if state != self._painted:
            self._painted = state
            self._lay_out(marked, pointed)
        alpha = 0.0 if not self.visible else DISABLED_ALPHA if self.disabled else 1.0
        self.labels.fade(alpha)
        self._front.fade(alpha)

    def draw_over(self) -> None:
        alpha = DISABLED_ALPHA if self.disabled else 1.0
        for index, card in self._shown():
            box = self._picture_box(index)
            if card.picture:
                dim = self.usable and self.keeps_selection and index not in (self._index, self._pointed)
                tint = (
                    blend(card.colour, WELL, 0.35) if card.emblem else UNPICKED_TINT if dim else theme.PAPER
                )
                self._pictures.add(card.picture, box, tint, alpha)
            if card.trophy:
                side = box.height * 0.86
                self._pictures.add(
                    TROPHY, box._replace(left=box.left + (box.width - side) / 2, width=side), alpha=alpha
                )
        self._pictures.draw()
        self._front.draw()

    def submit(self) -> bool:
        sound.play("ui/press")
        if self.chosen:
            self.chosen(self.value)
        else:
            self.pass_focus()
        return True

    def handle(self, event: UIEvent) -> bool:
        match event:
            case UIMouseMovementEvent():
                self._mouse_moved = True
                before, self._pointed = self._pointed, self._index_at(event.x, event.y)
                if self._pointed not in (None, before):
                    sound.play("ui/move")
            case UIMouseScrollEvent() if self.rect.point_in_rect(event.pos):
                self._scroll(-round(event.scroll_y))
                return True
            case UIMousePressEvent() if (index := self._index_at(event.x, event.y)) is not None:
                self._select(index, "ui/press")
                if self.chosen:
                    self.chosen(self.value)
                return True
            case UIMousePressEvent() if (
                self.rect.point_in_rect(event.pos) and event.x > self.right - PAGER_WIDTH
            ):
                sound.play("ui/move")
                self._scroll(self._slots if event.x > self.right - PAGER_WIDTH / 2 else -self._slots)
                return True
            case UITextMotionEvent() if self.focused and event.motion in SIDEWAYS:
                self._pointed, self._mouse_moved = None, False
                return self._select(self._index + SIDEWAYS[event.motion], "ui/move")
        return False

    def _select(self, index: int, noise: str) -> bool:
        if not 0 <= index < len(self.cards):
            return False
        sound.play(noise)
        before, self._index = self._index, index
        self._scroll(self._beyond_view())
        if index != before:
            self.changed(self.value)
        return True

    def _beyond_view(self) -> int:
        return min(self._index - self._first, 0) + max(self._index - self._first - self._slots + 1, 0)

    def _scroll(self, cards: int) -> None:
        self._first = max(min(self._first + cards, len(self.cards) - self._slots), 0)

    def _shown(self) -> list[tuple[int, Card]]:
        return list(enumerate(self.cards))[self._first : self._first + self._slots]

    def _card_box(self, index: int) -> Box:
        left, bottom, width, height = self.box
        pitch = (width + GAP) / self._slots
        height -= HEADING_HEIGHT * bool(self.heading)
        return Box(left + (index - self._first) * pitch, bottom, pitch - GAP, height)

    def _picture_box(self, index: int) -> Box:
        left, bottom, width, height = self._card_box(index)
        across, top = width - 2 * INSET, bottom + height - INSET + HOVER_LIFT * (index == self._pointed)
        return Box(left + INSET, top - across * PICTURE_SHAPE, across, across * PICTURE_SHAPE)

    def _index_at(self, x: float, y: float) -> int | None:
        return next(
            (index for index, _ in self._shown() if LBWH(*self._card_box(index)).point_in_rect((x, y))), None
        )

    def _lay_out(self, marked: int | None, pointed: int | None) -> None:
        marks, self._pointed = self.labels, pointed
        marks.clear()
        self._front.clear()
        has_lines = self.box.height > HEADING_HEIGHT + card_height(self.box.width, self._slots) + 10
        for index, card in self._shown():
            self._lay_out_card(marks, index, card, index == marked)
        if not self.cards and self.empty:
            left, bottom, _, height = self._card_box(0)
            marks.plate(left, bottom, self.width, height, WELL, 10, 1.5)
            marks.add(self.empty, self.center_x, bottom + height / 2, 19, theme.MUTED, theme.PLAIN, "center")
        if self.heading:
            about = pointed if pointed is not None else marked
            lined = about is not None and about < len(self.cards) and not has_lines
            self._lay_out_heading(marks, self.cards[about].line if lined and about is not None else "")

    def _lay_out_heading(self, marks: Group, line: str) -> None:
        y, more = self.top - HEADING_HEIGHT / 2 + 2, len(self.cards) - self._slots
        heading = marks.add(self.heading.upper(), self.left + 4, y, 15, theme.GOLD)
        room = self.width - heading.width - 24 - PAGER_WIDTH * (more > 0)
        marks.add(line, self.left + heading.width + 18, y, 17, face=theme.PLAIN, max_width=room)
        if more > 0:
            for arrow, x, open in (("◄", 14 - PAGER_WIDTH, self._first > 0), ("►", -14, self._first < more)):
                marks.add(arrow, self.right + x, y, 17, (*theme.GOLD, 255 if open else 60), align="center")
            marks.add(f"{more} more", self.right - PAGER_WIDTH / 2, y, 15, theme.MUTED, align="center")

    def _lay_out_card(self, marks: Group, index: int, card: Card, marked: bool) -> None:
        (left, bottom, width, height), picture = self._card_box(index), self._picture_box(index)
        bottom += HOVER_LIFT * (index == self._pointed)
        middle, room = left + width / 2, width - 16
        fill = blend(SURFACE, theme.GOLD, 0.3 if marked else 0.12 * (index == self._pointed))
        edge = (theme.PAPER if self.focused else theme.GOLD) if marked else theme.EDGE
        marks.plate(left, bottom, width, height, fill, 11, 3 if marked else 1.5, edge, 0.35)
        marks.plate(
            *picture, WELL if card.picture else blend(card.colour, WELL, 0.3), picture.width / 26, sheen=0.7
        )
        y, size = picture.bottom - TITLE_HEIGHT / 2 + 1, fitting_size(card.title, 20, theme.DISPLAY, room)
        marks.add(
            card.title,
            middle,
            y,
            size,
            theme.GOLD if marked else theme.PAPER,
            theme.DISPLAY,
            "center",
            False,
            room,
        )
        size = 16 if width < 240 else 17
        lines, most = wrapped(card.line, size, theme.PLAIN, room - 4), int((y - 20 - bottom) // (size + 4))
        for row in range(min(len(lines), most)):
            text = " ".join(lines[row : row + 1 if row < most - 1 else None])
            marks.add(
                text,
                middle,
                y - 27 - row * (size + 4),
                size,
                face=theme.PLAIN,
                align="center",
                max_width=room,
            )
        self._lay_out_front(card, picture)

    def _lay_out_front(self, card: Card, picture: Box) -> None:
        left, bottom, width, height = picture
        if card.emblem and not card.trophy:
            x, y, side = left + width / 2, bottom + height / 2, height * 0.68
            self._front.plate(x - side / 2, y - side / 2, side, side, (*theme.INK, 200), side, 3, card.colour)
            self._front.add(card.emblem, x - 1, y, round(side * 0.5), theme.PAPER, theme.DISPLAY, "center")
        if card.badge:
            across = min(text_width(card.badge, 15, theme.BOLD) + 18, width - 10)
            self._front.plate(left + 5, bottom + height - 29, across, 24, theme.GOLD, 12, 1.5, theme.INK)
            self._front.add(card.badge, left + 14, bottom + height - 17, 15, theme.INK, max_width=across - 16)
