"""What stands beside the court: the scores on the left, the clock and the state of the wall on the right."""

import math

from components.pong import Ball, Leg, Play, State, Wall
from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.pong.court import SIDE_PX
from systems.pong.view.vantage import MIDDLE_X, MIDDLE_Y, Vantage
from systems.view import theme
from systems.view.hud import Clock, Hud, Scores
from systems.view.hud.scores import Card
from systems.view.stage import Stage

SCORES_X = (MIDDLE_X - SIDE_PX) / 2
CLOCK_X = theme.FIELD_WIDTH - SCORES_X
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 190, 136, 20
POINTS_SIZE = 58
PANEL = (10, 6, 28, 215)


class SideScores(Scores):
    """Each card is on the side of its player's end."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels.warm("0123456789", POINTS_SIZE, theme.DISPLAY)

    def make_card(self, seat: int) -> Card:
        marks, colour = self.labels.group(), theme.seat_colour(seat)
        near = seat == self.stage.find(Vantage).near_seat
        bottom = MIDDLE_Y - CARD_GAP / 2 - CARD_HEIGHT if near else MIDDLE_Y + CARD_GAP / 2
        left = SCORES_X - CARD_WIDTH / 2
        marks.plate(left, bottom, CARD_WIDTH, CARD_HEIGHT, PANEL, 14, 2, colour)
        if seat == self.scene.seat:
            marks.add("YOU", left + 14, bottom + 18, 14, colour)
        return Card(
            marks,
            marks.add("", SCORES_X, bottom + 112, 21, colour, align="center", max_width=CARD_WIDTH - 20),
            marks.add("", SCORES_X, bottom + 63, POINTS_SIZE, face=theme.DISPLAY, align="center"),
            marks.add("", left + CARD_WIDTH - 14, bottom + 18, 14, face=theme.PLAIN, align="right"),
        )


class SideClock(Clock):
    def place(self) -> tuple[float, float]:
        return CLOCK_X, MIDDLE_Y + 52


class SideNotes(Hud):
    """How many bricks stand, and what the player can do about their ball."""

    reads = (Wall, Ball, Play)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tally = tally = self.labels.group()
        tally.plate(CLOCK_X - 66, MIDDLE_Y - 84, 132, 84, (*theme.INK, 190))
        self.labels.warm("0123456789", 36, theme.DISPLAY)
        self._count = tally.add("", CLOCK_X, MIDDLE_Y - 32, 36, face=theme.DISPLAY, align="center")
        self._caption = tally.add("", CLOCK_X, MIDDLE_Y - 64, 15, theme.MUTED, align="center")
        self._prompt = self.labels.add("", MIDDLE_X, 215, 21, align="center", outline=True)
        self._hits = -1

    def update(self, seconds: float) -> None:
        wall = self.scene.one(Wall)
        if wall.hits != self._hits:
            count = sum(wall.left(cell) > 0 for cell in range(len(self.scene.map.cells)))
            self._hits, self._count.text = wall.hits, str(count)
            self._caption.text = "brick left" if count == 1 else "bricks left"
        self._tally.fade(self.scene.round.phase in (Phase.COUNTDOWN, Phase.PLAYING))
        self._prompt.text = self._advice()

    def _advice(self) -> str:
        entity = self.scene.owned(self.scene.seat, Ball)
        if entity is None or self.scene.one(Play).state not in (State.SERVING, State.PLAYING):
            return ""
        ball = self.scene.components[entity][Ball]
        if ball.leg is Leg.READY:
            key, seconds = (
                self.stage.keys.caption("serve").split(" / ")[0],
                math.ceil(ball.wait_ticks / TICK_HZ),
            )
            return f"Click or press {key} to serve ({seconds})"
        return "Out! Your ball is on its way back" if self.scene.latest(entity, Ball).leg is Leg.OUT else ""
