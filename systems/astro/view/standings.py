"""The ranking during play, and the results after it."""

from components.astro import Logbook
from systems.astro.scoring import POINTS
from systems.astro.view.lens import Lens
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud import Earning, Podium, Roster
from systems.view.hud.scores import CARD_GAP, Card
from systems.view.stage import Stage

_ROW_PITCH, _WIDTH = 21, 250
_FAINT, _FADE_SECONDS, _CLEARANCE = 0.2, 0.2, 90
_POINTS_SIZE, _PING_SIZE = 18, 12


class Ranking(Roster):
    """Bare words, with the field showing between them. They fade when one's own ship comes near."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens = stage.find(Tracker), stage.find(Lens)
        self._alpha = 1.0
        self.labels.warm("-0123456789", _POINTS_SIZE, theme.DISPLAY)
        self.labels.warm("0123456789 ms", _PING_SIZE, theme.PLAIN)

    def place(self, seat: int) -> tuple[float, float]:
        return CARD_GAP, self.stage.height - CARD_GAP - (self._order.index(seat) + 1) * _ROW_PITCH

    def make_card(self, seat: int) -> Card:
        (left, bottom), marks = self.place(seat), self.labels.group()
        y, colour = bottom + _ROW_PITCH / 2, theme.player_colour(self.scene, seat)
        if seat == self.scene.seat:
            marks.plate(left - 3, bottom + 3, 4, _ROW_PITCH - 6, colour, 2)
        return Card(
            marks,
            marks.add("", left + 70, y, 15, colour, outline=True, max_width=120),
            marks.add(
                "", left + 62, y, _POINTS_SIZE, face=theme.DISPLAY, align="right", outline=True, max_width=58
            ),
            marks.add("", left + 194, y, _PING_SIZE, face=theme.PLAIN),
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        own, floor = self._tracker.own, self.stage.height - len(self._order) * _ROW_PITCH
        seen = self._lens.on_field(own.place) if own and own.flying else None
        near = seen is not None and seen[0] < _WIDTH + _CLEARANCE and seen[1] > floor - _CLEARANCE
        self._alpha = min(max(self._alpha + (-seconds if near else seconds) / _FADE_SECONDS, _FAINT), 1.0)
        for card in self._cards.values():
            card.ping.x = card.name.x + card.name.width + 26 * bool(card.speaking) + 8
        if self._alpha < 1:
            self.labels.fade(self._alpha)


class Results(Podium):
    def earnings(self, entity: int) -> list[Earning]:
        """Saucers and ships get a row only if someone has shot one."""
        books, own = [book for _, book in self.scene.every(Logbook)], self.scene.get(entity, Logbook)
        return [
            Earning(name.replace("_", " ").capitalize(), getattr(own, name), points * getattr(own, name))
            for name, points in POINTS.items()
            if name.endswith("rocks") or any(getattr(book, name) for book in books)
        ]

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        return [("Wrecked", str(self.scene.get(entity, Logbook).wrecks))]

    def footnote(self) -> str:
        return "The next match follows in a moment" if self.scene.game.peers else ""


class GameOver(Results):
    def statistics(self, entity: int) -> list[tuple[str, str]]:
        return []

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        (title, line), field = super().verdict(places), self.stage.find(Tracker).chart.field
        return title, line or (f"You reached field {field.level}" if field else "")
