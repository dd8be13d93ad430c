"""Each player's name, points and ping."""

from dataclasses import dataclass

from components.players import Player, Presence, Score
from components.round import Phase
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.labels import Group, Label
from systems.view.marks import fitting_size
from systems.view.stage import Stage
from systems.view.view import Hud

CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 178, 64, 8
ROW_WIDTH, ROW_HEIGHT = 270, 28
NAME_SIZE, POINTS_SIZE = 17, 32
POP_SECONDS = 0.25
SLOW_PING_MS = 150


@dataclass(slots=True)
class Card:
    marks: Group
    name: Label
    points: Label
    ping: Label
    last_points: int = 0
    pop: float = 0.0
    bottom: float = 0.0
    """Where it was made. It is lifted from there when its place changes."""


class Scores(Hud):
    """A card for each seat along the top, from the corners inwards. There is room for six."""

    reads = (Player, Presence, Score)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels.warm("-0123456789", POINTS_SIZE, theme.DISPLAY)
        self._cards: dict[int, Card] = {}
        self._order: list[int] = []

    def order(self) -> list[int]:
        """The seats that are shown."""
        return [] if self.scene.round.phase is Phase.OVER else sorted(self.scene.players)

    def place(self, seat: int) -> tuple[float, float]:
        """The left and bottom of a seat's card."""
        inset = CARD_GAP + seat // 2 * (CARD_WIDTH + CARD_GAP)
        left = self.stage.width - inset - CARD_WIDTH if seat % 2 else inset
        return left, self.stage.height - CARD_GAP - CARD_HEIGHT

    def figure(self, seat: int) -> str:
        """The large number on a seat's card."""
        return str(self.scene.of(seat, Score).points)

    def make_card(self, seat: int) -> Card:
        (left, bottom), colour, marks = self.place(seat), theme.seat_colour(seat), self.labels.group()
        own = seat == self.scene.seat
        marks.plate(left, bottom, CARD_WIDTH, CARD_HEIGHT, (*theme.INK, 190), 12, 2.5 * own, colour)
        marks.plate(left + 9, bottom + 10, 5, CARD_HEIGHT - 20, colour)
        right = left + CARD_WIDTH - 11
        if own:
            marks.add("YOU", right, bottom + 31, 11, colour, align="right")
        return Card(
            marks,
            marks.add("", left + 22, bottom + 48, NAME_SIZE, colour, max_width=CARD_WIDTH - 32),
            marks.add("", left + 22, bottom + 21, POINTS_SIZE, face=theme.DISPLAY),
            marks.add("", right, bottom + 15, 13, face=theme.PLAIN, align="right"),
        )

    def update(self, seconds: float) -> None:
        self._order = self.order()
        for seat in self._cards.keys() - self._order:
            self._cards.pop(seat).marks.clear()
        for seat in self._order:
            if seat not in self._cards:
                card = self._cards[seat] = self.make_card(seat)
                card.last_points, card.bottom = self.scene.of(seat, Score).points, self.place(seat)[1]
        for seat, card in self._cards.items():
            self._fill(card, seat, seconds)

    def _fill(self, card: Card, seat: int, seconds: float) -> None:
        player, presence = self.scene.of(seat, Player), self.scene.of(seat, Presence)
        points = self.scene.of(seat, Score).points
        card.pop = max(card.pop - seconds / POP_SECONDS, 0.0)
        if points != card.last_points:
            card.points.colour = theme.GOLD if points > card.last_points else theme.DANGER
            card.last_points, card.pop = points, 1.0
        elif not card.pop:
            card.points.colour = theme.PAPER
        if card.name.text != player.name:
            card.name.text = player.name
            card.name.size = fitting_size(player.name, NAME_SIZE, theme.BOLD, card.name.max_width or 0)
        card.points.text = self.figure(seat)
        card.points.scale = self.pop(0.2 * card.pop)
        card.ping.text = link_caption(player, presence)
        card.ping.colour = (
            theme.MUTED if presence.present and presence.ping_ms < SLOW_PING_MS else theme.WARNING
        )
        card.marks.lift(self.place(seat)[1] - card.bottom)
        card.marks.fade(1.0 if presence.present else 0.55)


class Roster(Scores):
    """A compact ranking at the top left, for games with many players or no rounds."""

    most_rows = 8

    def order(self) -> list[int]:
        ranked = sorted(super().order(), key=lambda seat: -self.scene.of(seat, Score).points)
        shown = ranked[: self.most_rows]
        if self.scene.seat in ranked[self.most_rows :]:
            shown[-1] = self.scene.seat
        return shown

    def place(self, seat: int) -> tuple[float, float]:
        return CARD_GAP, self.stage.height - CARD_GAP - (self._order.index(seat) + 1) * (ROW_HEIGHT + 2)

    def make_card(self, seat: int) -> Card:
        (left, bottom), colour, marks = self.place(seat), theme.seat_colour(seat), self.labels.group()
        border, middle = 1.5 * (seat == self.scene.seat), bottom + ROW_HEIGHT / 2
        marks.plate(left, bottom, ROW_WIDTH, ROW_HEIGHT, (*theme.INK, 170), 7, border, colour)
        return Card(
            marks,
            marks.add("", left + 10, middle, NAME_SIZE, colour, max_width=130),
            marks.add("", left + ROW_WIDTH - 58, middle, 19, face=theme.DISPLAY, align="right"),
            marks.add("", left + ROW_WIDTH - 8, middle, 12, face=theme.PLAIN, align="right"),
        )


def link_caption(player: Player, presence: Presence) -> str:
    return "bot" if player.bot else f"{presence.ping_ms} ms" if presence.present else "away"
