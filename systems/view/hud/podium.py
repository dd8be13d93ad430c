"""The results: everyone on a step as high as their place."""

import math
from dataclasses import asdict
from typing import Any, ClassVar

from components.players import Player, Score
from components.round import Phase, Round
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.labels import Group, Labels
from systems.view.marks import fitting_size
from systems.view.particles import Particles, Shape, Spray
from systems.view.stage import Stage
from systems.view.view import Hud

FLOOR = 104
LOWEST_STEP, HIGHEST_STEP = 200, 330
WIDEST_STEP, STEP_GAP = 230, 10
MOST_STEPS = 8
RISE_SECONDS, STAGGER_SECONDS = 0.45, 0.12
SETTLED_SECONDS = 2.0
CONFETTI_SECONDS, BURSTS_A_SECOND = 1.6, 20
MEDALS = (theme.GOLD, (214, 220, 230), (222, 146, 92))
CONFETTI = Spray(
    Shape.SHARD,
    count=3,
    speed=(500, 1400),
    radius=(4, 7),
    seconds=(1.6, 2.6),
    spread=0.9,
    gravity=420,
    drag=1.4,
    spin=9,
    glow=0,
)


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


class Podium(Hud):
    """Override its public methods to fit a game. An entity is a seat's."""

    reads = (Round, Player, Score)
    spans_panes = True
    delay_seconds: ClassVar[float] = 0.5

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._behind = Labels(stage)
        self._bursts = int(SETTLED_SECONDS * BURSTS_A_SECOND)
        self._confetti = Particles(512)
        # Whoever arrives after the end, or seeks there in a replay, finds the podium standing.
        self._age_seconds = SETTLED_SECONDS
        self._parts: list[Group] = []

    def entrants(self) -> list[int]:
        """The seats that get a step."""
        return sorted(self.scene.players)

    def name(self, seat: int) -> str:
        return self.scene.of(seat, Player).name

    def rank(self, entity: int) -> Any:
        """A sort key: the least wins, and equals share a place."""
        return -self.scene.components[entity][Score].points

    def headline(self, entity: int) -> str:
        return str(self.scene.components[entity][Score].points)

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        """Captions and values. By default, the fields of the game's statistics."""
        counted = self.scene.components[entity].get(self.scene.game.statistics or type(None))
        fields = asdict(counted) if counted else {}
        return [(name.replace("_", " ").capitalize(), str(value)) for name, value in fields.items()]

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        """The title and the line below it, given each seat's place."""
        winners = [self.name(seat) for seat, place in places.items() if place == 1]
        alone = self.stage.keys.panes == 1 and self.scene.seat is not None
        own = places.get(self.scene.seat or 0) if alone else None
        if len(places) < 2:
            return "Game over", ""
        if len(winners) > 1:
            return "A draw!", "You drew" if own == 1 else f"{' and '.join(winners)} share first place"
        if own is None:
            return f"{winners[0]} wins!", ""
        lost = "You lost" if len(places) == 2 else f"You came {ordinal(own)}"
        return f"{winners[0]} wins!", "You won" if own == 1 else lost

    def update(self, seconds: float) -> None:
        if self.scene.round.phase is not Phase.OVER:
            self._age_seconds, self._bursts = -self.delay_seconds, 0
            return
        self._age_seconds += seconds
        if self._age_seconds < 0:
            return
        if not self._parts:
            self._build()
        for index, part in enumerate(self._parts):
            progress = (self._age_seconds - index * STAGGER_SECONDS) / RISE_SECONDS
            part.fade(min(max(progress * 2, 0.0), 1.0))
            part.lift(0 if index == 0 else 90 * (self.pop(theme.ease_back(progress) - 1) - 1))
        due = min(self._age_seconds, CONFETTI_SECONDS) * BURSTS_A_SECOND
        while self._bursts < due and not self.stage.preferences.reduced_motion:
            self._bursts += 1
            colour = theme.seat_colour(self._bursts % 5)
            for x, lean in ((0, -0.55), (self.stage.width, 0.55)):
                self._confetti.emit(CONFETTI, x, 120, colour, direction=math.pi / 2 + lean)
        self._confetti.update(seconds)

    def draw(self) -> None:
        if self._parts:
            self._behind.draw()
            self._confetti.draw()
            super().draw()

    def _build(self) -> None:
        if self._age_seconds < SETTLED_SECONDS:
            sound.play("ui/fanfare")
        ranks = {seat: self.rank(self.scene.players[seat]) for seat in self.entrants()}
        places = {seat: 1 + sum(other < rank for other in ranks.values()) for seat, rank in ranks.items()}
        shade, titles, middle = self._behind.group(), self.labels.group(), self.stage.width / 2
        shade.plate(-2, -2, self.stage.width + 4, self.stage.height + 4, (*theme.INK, 160), 0)
        title, line = self.verdict(places)
        size = fitting_size(title, 68, theme.DISPLAY, 1200)
        titles.add(title, middle, 652, size, theme.GOLD, theme.DISPLAY, "center", True, 1200)
        titles.add(line, middle, 592, 26, align="center", outline=True, max_width=1200)
        ranked = sorted(places, key=places.__getitem__)[:MOST_STEPS]
        across = ranked[1::2][::-1] + ranked[::2]
        pitch = min(WIDEST_STEP + STEP_GAP, (self.stage.width - 40) / max(len(ranked), 1))
        left = middle - (pitch * len(ranked) - STEP_GAP) / 2
        steps = [
            self._step(seat, places[seat], left + pitch * across.index(seat), pitch - STEP_GAP)
            for seat in reversed(ranked)
        ]
        self._parts = [shade, *steps, titles]

    def _step(self, seat: int, place: int, left: float, width: float) -> Group:
        marks, colour, entity = self.labels.group(), theme.seat_colour(seat), self.scene.players[seat]
        height = LOWEST_STEP + (HIGHEST_STEP - LOWEST_STEP) * 0.6 ** (place - 1)
        top, middle, narrow = FLOOR + height, left + width / 2, width < 180
        shade = (colour[0] // 5 + 26, colour[1] // 5 + 18, colour[2] // 5 + 22, 245)
        marks.plate(left, FLOOR, width, height, shade, 14, 3 if seat == self.scene.seat else 0, colour, 0.5)
        marks.plate(left, top - 14, width, 14, colour, 7, sheen=0.25)
        name = self.name(seat)
        size = fitting_size(name, 19 if narrow else 25, theme.BOLD, width)
        marks.add(name, middle, top + 78, size, colour, theme.BOLD, "center", True, width)
        size = 28 if narrow else 46
        marks.add(self.headline(entity), middle, top + 36, size, theme.PAPER, theme.DISPLAY, "center", True)
        medal = MEDALS[place - 1] if place <= len(MEDALS) else theme.MUTED
        marks.plate(middle - 28, top - 82, 56, 56, medal, 28, 3, theme.INK, 0.35)
        marks.add(str(place), middle - 1, top - 54, 34, theme.INK, theme.DISPLAY, "center")
        statistics = self.statistics(entity)
        spacing, size = min(27, 112 / max(len(statistics), 1)), 14 if narrow else 17
        for index, (caption, value) in enumerate(reversed(statistics)):
            y = FLOOR + 22 + index * spacing
            number = marks.add(value, left + width - 14, y, size + 1, align="right")
            marks.add(
                caption, left + 14, y, size, theme.MUTED, theme.PLAIN, max_width=width - 32 - number.width
            )
        return marks
