"""The results: each player or team on a step as high as their place."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, ClassVar, NamedTuple

from components.players import Forfeit, Player, Score
from components.round import Phase, Round
from systems.engine.results import merit
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.hud.breakdown import Earning, Row, rows_of, write_rows
from systems.view.hud.personal_best import PersonalBest, chart_rounds
from systems.view.hud.report_card import Aside, fill_report_card
from systems.view.labels import Group, Labels
from systems.view.marks import fitting_size
from systems.view.particles import Particles, Shape, Spray
from systems.view.stage import Stage
from systems.view.theme import Colour
from systems.view.view import Hud

FLOOR = 112
LOWEST_STEP, HIGHEST_STEP, LEAST_RISE = 192, 322, 48
MEDAL_ROOM, MOST_ROWS_ROOM, ROW_PITCH = 100, 216, 26
WIDEST_STEP, STEP_GAP = 230, 10
MOST_STEPS = 8
TEAM_STEP, STATISTIC_WIDTH, MOST_TEAM_STEP = 230, 84, 600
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


def _places(ranks: dict[int, Any]) -> dict[int, int]:
    return {key: 1 + sum(other < rank for other in ranks.values()) for key, rank in ranks.items()}


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


class _Step(NamedTuple):
    marks: Group
    place: int
    left: float
    width: float
    rows_room: float

    @property
    def top(self) -> float:
        lowest = max(LOWEST_STEP, MEDAL_ROOM + self.rows_room)
        return FLOOR + lowest + max(HIGHEST_STEP - lowest, LEAST_RISE) * 0.6 ** (self.place - 1)

    @property
    def narrow(self) -> bool:
        return self.width < 180

    def raise_up(self, name: str, headline: str, colour: tuple[int, int, int], own: bool) -> None:
        """The block with its medal, under a name and a headline."""
        (marks, place, left, width, _), top, middle = self, self.top, self.left + self.width / 2
        shade = (colour[0] // 5 + 26, colour[1] // 5 + 18, colour[2] // 5 + 22, 245)
        marks.plate(left, FLOOR, width, top - FLOOR, shade, 14, 3 * own, colour, 0.5)
        marks.plate(left, top - 14, width, 14, colour, 7, sheen=0.25)
        size = fitting_size(name, 19 if self.narrow else 25, theme.BOLD, width)
        marks.add(name, middle, top + 78, size, colour, theme.BOLD, "center", True, width)
        marks.add(
            headline, middle, top + 36, 28 if self.narrow else 46, theme.PAPER, theme.DISPLAY, "center", True
        )
        medal = MEDALS[place - 1] if place <= len(MEDALS) else theme.MUTED
        marks.plate(middle - 28, top - 82, 56, 56, medal, 28, 3, theme.INK, 0.35)
        marks.add(str(place), middle - 1, top - 54, 34, theme.INK, theme.DISPLAY, "center")


class Podium(Hud):
    """Override its public methods to fit a game. An entity is a seat's.

    In a team game each team has a step, on which its members are listed by their `rank`. One who played
    alone gets a report card in its place.
    """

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
        self._celebrates = False
        self._confetti_colours: Sequence[Colour] = theme.SEAT_COLOURS[:5]

    def entrants(self) -> list[int]:
        """The seats that get a step, and the keys of the `leavers` who do."""
        return sorted(self.scene.entrants)

    def name(self, seat: int) -> str:
        return self.scene.of(seat, Player).name

    def rank(self, entity: int) -> Any:
        """A sort key: the least wins, and equals share a place."""
        return tuple(-figure for figure in merit(self.scene, entity))

    def headline(self, entity: int) -> str:
        return str(self.scene.components[entity][Score].points)

    def earnings(self, entity: int) -> list[Earning]:
        """Where the score came from. If there are any, they are listed with their total."""
        return []

    def footnote(self) -> str:
        """Explains what a caption does not."""
        return ""

    def unranked(self) -> bool:
        """Whether the first entrant's report card stands for the whole result."""
        return len(self.entrants()) == 1

    def aside(self) -> Aside | None:
        """What stands beside the rows of a report card."""
        best = self._personal_best()
        history = best and best.history
        return (lambda marks, *box: chart_rounds(marks, history, *box)) if history else None

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        """Captions and values. By default, the fields of the game's statistics."""
        counted = self.scene.components[entity].get(self.scene.game.statistics or type(None))
        fields = asdict(counted) if counted else {}
        return [(name.replace("_", " ").capitalize(), str(value)) for name, value in fields.items()]

    def team_rank(self, team: int) -> Any:
        return -self.scene.team_points()[team]

    def team_headline(self, team: int) -> str:
        return str(self.scene.team_points()[team])

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        """The title and the line below it, given each seat's place, which in a team game is its team's."""
        scene, teams = self.scene, self.scene.game.teams
        alone = self.stage.keys.panes == 1 and scene.seat is not None
        own = places.get(scene.seat or 0) if alone else None
        if teams:
            places = {scene.team(seat) or 0: place for seat, place in places.items()}
        name, you = (teams.__getitem__, "Your team") if teams else (self.name, "You")
        winners = [name(side) for side, place in sorted(places.items()) if place == 1]
        if len(places) < 2:
            return "Game over", ""
        if len(winners) > 1:
            return "A draw!", f"{you} drew" if own == 1 else f"{' and '.join(winners)} share first place"
        title = f"{winners[0]} {'win' if teams and winners[0].endswith('s') else 'wins'}!"
        gone = [self.name(s) for s, entity in scene.entrants.items() if Forfeit in scene.components[entity]]
        if own is None or gone:
            return title, f"{' and '.join(gone)} dropped out" * bool(gone)
        lost = f"{you} lost" if len(places) == 2 else f"{you} came {ordinal(own)}"
        return title, f"{you} won" if own == 1 else lost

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
        while self._bursts < due and self._celebrates and not self.stage.preferences.reduced_motion:
            self._bursts += 1
            colour = self._confetti_colours[self._bursts % len(self._confetti_colours)]
            for x, lean in ((0, -0.55), (self.stage.width, 0.55)):
                self._confetti.emit(CONFETTI, x, 120, colour, direction=math.pi / 2 + lean)
        self._confetti.update(seconds)

    def draw(self) -> None:
        if self._parts:
            self._behind.draw()
            self._confetti.draw()
            super().draw()

    def _build(self) -> None:
        scene, best = self.scene, self._personal_best()
        self._celebrates = not self.unranked() or bool(best and best.beaten)
        if self._celebrates and self._age_seconds < SETTLED_SECONDS:
            sound.play("ui/fanfare")
        places = standing = _places({seat: self.rank(scene.entrants[seat]) for seat in self.entrants()})
        teams: dict[int, list[int]] = {}
        for seat in sorted(places, key=places.__getitem__):
            if (team := scene.team(seat)) is not None and team < len(scene.game.teams):
                teams.setdefault(team, []).append(seat)
        if teams:
            standing = _places({team: self.team_rank(team) for team in sorted(teams)})
            places = {seat: standing[team] for team, seats in teams.items() for seat in seats}
            winners = [theme.seat_colour(team) for team, place in standing.items() if place == 1]
            self._confetti_colours = [*winners, *winners, theme.PAPER]
        shade, titles, middle = self._behind.group(), self.labels.group(), self.stage.width / 2
        shade.plate(-2, -2, self.stage.width + 4, self.stage.height + 4, (*theme.INK, 160), 0)
        title, line = self.verdict(places)
        size = fitting_size(title, 68, theme.DISPLAY, 1200)
        titles.add(title, middle, 652, size, theme.GOLD, theme.DISPLAY, "center", True, 1200)
        titles.add(line, middle, 592, 26, align="center", outline=True, max_width=1200)
        titles.add(self.footnote(), middle, FLOOR - 18, 15, theme.MUTED, theme.PLAIN, "center", True, 1240)
        if self.unranked():
            card, entity = self.labels.group(), scene.entrants[self.entrants()[0]]
            fill_report_card(card, self.headline(entity), self._rows(entity), self.aside())
            self._parts = [shade, card, titles]
        else:
            self._parts = [shade, *self.steps(standing, teams), titles]

    def _personal_best(self) -> PersonalBest | None:
        return next((view for view in self.stage.cast if isinstance(view, PersonalBest)), None)

    def _rows(self, entity: int) -> list[Row]:
        return rows_of(
            self.earnings(entity), self.scene.components[entity][Score].points, self.statistics(entity)
        )

    def steps(self, standing: dict[int, int], teams: dict[int, list[int]]) -> Iterator[Group]:
        """From the last place to the first, in which order they rise."""
        scene, middle = self.scene, self.stage.width / 2
        ranked = sorted(standing, key=standing.__getitem__)[:MOST_STEPS]
        rows = {} if teams else {seat: self._rows(scene.entrants[seat]) for seat in ranked}
        room = min(MOST_ROWS_ROOM, ROW_PITCH * max(map(len, rows.values()), default=0))
        across, widest = ranked[1::2][::-1] + ranked[::2], WIDEST_STEP
        if teams:
            columns = len(self.statistics(scene.entrants[teams[ranked[0]][0]]))
            widest = min(max(TEAM_STEP + STATISTIC_WIDTH * columns, 280), MOST_TEAM_STEP)
        pitch = min(widest + STEP_GAP, (self.stage.width - 40) / max(len(ranked), 1))
        for side in reversed(ranked):
            left = middle - (pitch * len(ranked) - STEP_GAP) / 2 + pitch * across.index(side)
            step = _Step(self.labels.group(), standing[side], left, pitch - STEP_GAP, room)
            if teams:
                self._stand_team(step, side, teams[side])
            else:
                self._stand_player(step, side, rows[side])
            yield step.marks

    def _stand_team(self, step: _Step, team: int, seats: list[int]) -> None:
        """A table of the members, with as many of their statistics as the step has room for."""
        scene, colour, (marks, _, left, width, _) = self.scene, theme.seat_colour(team), step
        step.raise_up(scene.game.teams[team], self.team_headline(team), colour, scene.seat in seats)
        room = max(int((width - TEAM_STEP) // STATISTIC_WIDTH), 0)
        table = {seat: self.statistics(scene.entrants[seat])[:room] for seat in seats}
        captions = [caption for caption, _ in max(table.values(), key=len)]
        right, top = left + width - 16, step.top - 92
        columns = [right - STATISTIC_WIDTH * index for index in reversed(range(len(captions) + 1))]
        spacing = min(34, (top - FLOOR - 8) / (len(seats) + 0.7 * bool(captions)))
        size = min(21, round(0.65 * spacing) + 3)
        for x, caption in zip(columns[1:], captions, strict=True):
            marks.add(
                caption, x, top - 6, 13, theme.MUTED, theme.PLAIN, "right", max_width=STATISTIC_WIDTH - 4
            )
        for index, seat in enumerate(seats):
            y = top - spacing * (index + 0.5 + 0.7 * bool(captions))
            if seat == scene.seat:
                marks.plate(left + 8, y - spacing / 2, width - 16, spacing, (*colour, 70), 7)
            points = marks.add(self.headline(scene.entrants[seat]), columns[0], y, size, align="right")
            name, longest = self.name(seat), columns[0] - points.width - left - 24
            marks.add(name, left + 16, y, fitting_size(name, size, theme.BOLD, longest), max_width=longest)
            for x, (_, value) in zip(columns[1:], table[seat], strict=False):
                marks.add(
                    value, x, y, size - 1, theme.MUTED, theme.PLAIN, "right", max_width=STATISTIC_WIDTH - 4
                )

    def _stand_player(self, step: _Step, seat: int, rows: list[Row]) -> None:
        scene, colour = self.scene, theme.player_colour(self.scene, seat)
        step.raise_up(self.name(seat), self.headline(scene.entrants[seat]), colour, seat == scene.seat)
        pitch = min(ROW_PITCH, step.rows_room / max(len(rows), 1))
        size, top = min(14 if step.narrow else 17, round(0.8 * pitch)), FLOOR + 10 + pitch * len(rows)
        write_rows(step.marks, rows, step.left + 14, top, step.width - 28, pitch, size)
