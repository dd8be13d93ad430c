"""Each player's name, points and ping, and each team's total."""

import math
from dataclasses import dataclass

from components.players import Player, Presence, Score
from components.round import Phase
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud.crown import Crown, leader
from systems.view.labels import Group, Label
from systems.view.marks import fitting_size
from systems.view.speaking_mark import SpeakingMark
from systems.view.stage import Stage
from systems.view.theme import Colour, Face
from systems.view.view import Hud

CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 178, 64, 8
ROW_WIDTH, ROW_HEIGHT, ROW_PITCH = 270, 28, 30
TOTAL_WIDTH, MEMBER_WIDTH, MEMBER_HEIGHT = 98, 176, 19
NAME_SIZE, POINTS_SIZE, SMALLEST_SIZE = 17, 32, 12
POP_SECONDS = 0.25
SLOW_PING_MS = 150


@dataclass(slots=True)
class Card:
    marks: Group
    name: Label
    points: Label
    ping: Label
    crown: Crown | None = None
    last_points: int = 0
    pop: float = 0.0
    bottom: float = 0.0
    """Where it was made. It is lifted from there when its place changes."""
    name_size: float = 0.0
    points_size: float = 0.0
    """Before a long text shrinks them."""
    speaking: SpeakingMark | None = None


class Scores(Hud):
    """A card for each seat along the top, from the corners inwards. There is room for six.

    In a team game each team has a panel there instead, with its total and a line for each member.
    """

    reads = (Player, Presence, Score)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels.warm("-0123456789", POINTS_SIZE, theme.DISPLAY)
        self._cards: dict[int, Card] = {}
        self._order: list[int] = []
        self._team_cards: dict[int, Card] = {}
        self._teams: dict[int, list[int]] = {}
        self._laid_out_for: dict[int, set[int]] = {}

    def order(self) -> list[int]:
        """The seats that are shown."""
        return [] if self.scene.round.phase is Phase.OVER else sorted(self.scene.players)

    def teams(self) -> dict[int, list[int]]:
        """The teams that are shown, and the members that are."""
        teams = range(len(self.scene.game.teams) if self._order else 0)
        return {team: [seat for seat in self._order if self.scene.team(seat) == team] for team in teams}

    def place(self, seat: int) -> tuple[float, float]:
        """The left and bottom of a seat's card."""
        if (team := self.scene.team(seat)) is not None:
            (left, bottom), (_, height, rows) = self.team_place(team), self._panel()
            column, row = divmod(self._teams[team].index(seat), rows)
            top = bottom + (height + rows * MEMBER_HEIGHT) / 2
            return left + TOTAL_WIDTH + column * MEMBER_WIDTH, top - (row + 1) * MEMBER_HEIGHT
        inset = CARD_GAP + seat // 2 * (CARD_WIDTH + CARD_GAP)
        left = self.stage.width - inset - CARD_WIDTH if seat % 2 else inset
        return left, self.stage.height - CARD_GAP - CARD_HEIGHT

    def team_place(self, team: int) -> tuple[float, float]:
        """The left and bottom of a team's panel."""
        width, height, _ = self._panel()
        inset = CARD_GAP + team // 2 % 2 * (width + CARD_GAP)
        left = self.stage.width - inset - width if team % 2 else inset
        return left, self.stage.height - (team // 4 + 1) * (CARD_GAP + height)

    def leader(self) -> int | None:
        """The seat whose card has the crown."""
        return leader(self.scene)

    def figure(self, seat: int) -> str:
        """The large number on a seat's card."""
        return str(self.scene.of(seat, Score).points)

    def team_figure(self, team: int) -> str:
        return str(self.scene.team_points()[team])

    def make_card(self, seat: int) -> Card:
        (left, bottom), colour = self.place(seat), theme.player_colour(self.scene, seat)
        own, marks = seat == self.scene.seat, self.labels.group()
        if self._teams:
            return _line(marks, left, bottom, colour, own)
        marks.plate(left, bottom, CARD_WIDTH, CARD_HEIGHT, (*theme.INK, 190), 12, 2.5 * own, colour)
        marks.plate(left + 9, bottom + 10, 5, CARD_HEIGHT - 20, colour)
        right = left + CARD_WIDTH - 11
        if own:
            marks.add("YOU", right, bottom + 31, 11, colour, align="right")
        return Card(
            marks,
            marks.add("", left + 22, bottom + 48, NAME_SIZE, colour, max_width=CARD_WIDTH - 58),
            marks.add("", left + 22, bottom + 21, POINTS_SIZE, face=theme.DISPLAY),
            marks.add("", right, bottom + 15, 13, face=theme.PLAIN, align="right"),
            Crown(marks, right - 11, bottom + 50, 22),
        )

    def make_team_card(self, team: int) -> Card:
        """Its `ping` counts the team's players when some are not shown."""
        (left, bottom), (width, height, _) = self.team_place(team), self._panel()
        marks, colour, middle = self.labels.group(), theme.seat_colour(team), bottom + height / 2
        own, x = team == self.scene.team(self.scene.seat), left + TOTAL_WIDTH / 2
        marks.plate(left, bottom, width, height, (*theme.INK, 200), 12, 2.5 * own, colour)
        marks.plate(left + 6, bottom + 6, TOTAL_WIDTH - 12, height - 12, (*colour, 50), 8, sheen=0.5)
        return Card(
            marks,
            marks.add("", x, middle + 16, NAME_SIZE, colour, align="center", max_width=TOTAL_WIDTH - 16),
            marks.add("", x, middle - 9, POINTS_SIZE, face=theme.DISPLAY, align="center", max_width=80),
            marks.add("", x, bottom - 9, 12, face=theme.PLAIN, align="center"),
        )

    def update(self, seconds: float) -> None:
        scene = self.scene
        self._order = self.order()
        if scene.game.teams:
            self._update_teams(seconds)
        for seat in self._cards.keys() - self._order:
            self._cards.pop(seat).marks.clear()
        ahead, alone = self.leader(), self.stage.occasion.alone
        for seat in self._order:
            points, bottom = scene.of(seat, Score).points, self.place(seat)[1]
            if seat not in self._cards:
                self._cards[seat] = _begun(self.make_card(seat), points, bottom)
            card, player, presence = self._cards[seat], scene.of(seat, Player), scene.of(seat, Presence)
            self._fill(card, player.name, points, self.figure(seat), bottom, seconds)
            if card.crown:
                card.crown.show(seat == ahead)
            card.ping.text = "" if alone and not player.bot else link_caption(player, presence)
            if card.speaking or self.stage.speaking:
                card.speaking = card.speaking or SpeakingMark(card.marks, card.name_size + 1)
                card.speaking.follow(card.name, player.name in self.stage.speaking)
            well = presence.present and presence.ping_ms < SLOW_PING_MS
            card.ping.colour = theme.MUTED if well else theme.WARNING
            card.marks.fade(1.0 if presence.present else 0.55)

    def _update_teams(self, seconds: float) -> None:
        scene, self._teams = self.scene, self.teams()
        self._order = [seat for seats in self._teams.values() for seat in seats]
        if (members := {team: set(seats) for team, seats in self._teams.items()}) != self._laid_out_for:
            self._laid_out_for = members
            for cards in (self._cards, self._team_cards):
                while cards:
                    cards.popitem()[1].marks.clear()
        totals, everyone = scene.team_points(), [scene.team(seat) for seat in scene.players]
        for team, seats in self._teams.items():
            bottom, count = self.team_place(team)[1], everyone.count(team)
            if team not in self._team_cards:
                self._team_cards[team] = _begun(self.make_team_card(team), totals[team], bottom)
            card = self._team_cards[team]
            self._fill(card, scene.game.teams[team], totals[team], self.team_figure(team), bottom, seconds)
            card.ping.text = f"{len(seats)} of {count}" if count > len(seats) else ""

    def _panel(self) -> tuple[float, float, int]:
        """A panel's width and height, and the lines in a column. Two teams have room for two columns."""
        most = max(1, *map(len, self._teams.values()))
        columns = 2 if len(self._teams) <= 2 and most > 3 else 1
        rows = math.ceil(most / columns)
        return TOTAL_WIDTH + columns * MEMBER_WIDTH, max(CARD_HEIGHT, rows * MEMBER_HEIGHT + 12), rows

    def _fill(self, card: Card, name: str, points: int, figure: str, bottom: float, seconds: float) -> None:
        if points != card.last_points:
            card.points.colour = theme.GOLD if points > card.last_points else theme.DANGER
            card.last_points, card.pop = points, 1.0 + seconds / POP_SECONDS
        if card.pop:
            card.pop = max(card.pop - seconds / POP_SECONDS, 0.0)
            card.points.scale = self.pop(0.2 * card.pop)
            if not card.pop:
                card.points.colour = theme.PAPER
        if card.name.text != name:
            _fit(card.name, name, card.name_size)
        if card.points.text != figure:
            _fit(card.points, figure, card.points_size)
        if card.name.lift != bottom - card.bottom:
            card.marks.lift(bottom - card.bottom)


class Roster(Scores):
    """A compact ranking at the top left, for games with many players or no rounds.

    In a team game the teams are ranked, each over its best members. They share `most_rows` between them.
    """

    most_rows = 8

    def order(self) -> list[int]:
        ranked = sorted(super().order(), key=lambda seat: -self.scene.of(seat, Score).points)
        return ranked if self.scene.game.teams else self._best(ranked, self.most_rows)

    def teams(self) -> dict[int, list[int]]:
        teams, totals = super().teams(), self.scene.team_points()
        ranked = sorted(teams, key=lambda team: -totals[team])
        return {team: self._best(teams[team], max(self.most_rows // len(teams), 1)) for team in ranked}

    def place(self, seat: int) -> tuple[float, float]:
        if (team := self.scene.team(seat)) is not None:
            left, bottom = self.team_place(team)
            return left, bottom - (self._teams[team].index(seat) + 1) * ROW_PITCH
        return CARD_GAP, self.stage.height - CARD_GAP - (self._order.index(seat) + 1) * ROW_PITCH

    def team_place(self, team: int) -> tuple[float, float]:
        above = list(self._teams.values())[: list(self._teams).index(team)]
        drop = sum((len(seats) + 1) * ROW_PITCH + CARD_GAP for seats in above)
        return CARD_GAP, self.stage.height - CARD_GAP - ROW_PITCH - drop

    def make_card(self, seat: int) -> Card:
        colour, border = theme.player_colour(self.scene, seat), 1.5 * (seat == self.scene.seat)
        (left, bottom), marks = self.place(seat), self.labels.group()
        marks.plate(left, bottom, ROW_WIDTH, ROW_HEIGHT, (*theme.INK, 170), 7, border, colour)
        return _row(marks, left, bottom, colour, theme.BOLD, 19)

    def make_team_card(self, team: int) -> Card:
        (left, bottom), marks = self.team_place(team), self.labels.group()
        red, green, blue = (channel * 3 // 5 for channel in theme.seat_colour(team))
        marks.plate(left, bottom, ROW_WIDTH, ROW_HEIGHT, (red, green, blue, 240), 7, sheen=0.35)
        return _row(marks, left, bottom, theme.PAPER, theme.DISPLAY, 22)

    def _best(self, ranked: list[int], most: int) -> list[int]:
        """The player is always among them."""
        shown = ranked[:most]
        if self.scene.seat in ranked[most:]:
            shown[-1] = self.scene.seat
        return shown


def _row(marks: Group, left: float, bottom: float, colour: Colour, face: Face, points_size: float) -> Card:
    right, y = left + ROW_WIDTH, bottom + ROW_HEIGHT / 2
    return Card(
        marks,
        marks.add("", left + 10, y, NAME_SIZE, colour, face, max_width=130),
        marks.add("", right - 58, y, points_size, face=theme.DISPLAY, align="right"),
        marks.add("", right - 8, y, 12, face=theme.PLAIN, align="right"),
    )


def _line(marks: Group, left: float, bottom: float, colour: tuple[int, int, int], own: bool) -> Card:
    """A member's, on their team's panel."""
    right, y = left + MEMBER_WIDTH, bottom + MEMBER_HEIGHT / 2
    if own:
        marks.plate(left - 3, bottom, MEMBER_WIDTH - 3, MEMBER_HEIGHT, (*colour, 70), 6)
    return Card(
        marks,
        marks.add("", left + 2, y, 15, theme.PAPER if own else colour, max_width=82),
        marks.add("", right - 51, y, 15, align="right", max_width=38),
        marks.add("", right - 10, y, 11, face=theme.PLAIN, align="right"),
    )


def _begun(card: Card, points: int, bottom: float) -> Card:
    card.last_points, card.bottom = points, bottom
    card.name_size, card.points_size = card.name.size, card.points.size
    return card


def _fit(label: Label, text: str, size: float) -> None:
    label.text = text
    if label.max_width:
        label.size = max(fitting_size(text, size, label.face, label.max_width), min(size, SMALLEST_SIZE))


def link_caption(player: Player, presence: Presence) -> str:
    return "bot" if player.bot else f"{presence.ping_ms} ms" if presence.present else "away"
