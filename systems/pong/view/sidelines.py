"""What stands beside the court: the scores on the left, the clock and the state of the wall on the right."""

import math

from components.pong import Ball, Leg, Play, State, Wall
from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.pong.court import SIDE_PX, defender
from systems.pong.match.rules import is_between_walls, layout_of
from systems.pong.view.vantage import MIDDLE_X, MIDDLE_Y, Vantage
from systems.view import theme
from systems.view.hud import Clock, Hud, Scores
from systems.view.hud.scores import Card
from systems.view.stage import Stage

SCORES_X = (MIDDLE_X - SIDE_PX) / 2
CLOCK_X = theme.FIELD_WIDTH - SCORES_X
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 190, 136, 20
POINTS_SIZE = 58
PROMPT_YS = (215, theme.FIELD_HEIGHT - 215)
PANEL = (10, 6, 28, 215)


class SideScores(Scores):
    """Each card is on the side of its player's end."""

    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels.warm("0123456789", POINTS_SIZE, theme.DISPLAY)

    def make_card(self, seat: int) -> Card:
        marks, colour = self.labels.group(), theme.seat_colour(seat)
        near = seat == self.stage.find(Vantage).near_seat
        bottom = MIDDLE_Y - CARD_GAP / 2 - CARD_HEIGHT if near else MIDDLE_Y + CARD_GAP / 2
        left = SCORES_X - CARD_WIDTH / 2
        marks.plate(left, bottom, CARD_WIDTH, CARD_HEIGHT, PANEL, 14, 2, colour)
        if self.stage.find(Vantage).is_own(seat):
            keys, pane = self.stage.keys, int(not near)
            own_keys = (keys.caption(way, pane).split(" / ")[0] for way in ("left", "right"))
            caption = "YOU" if keys.panes == 1 else " / ".join(own_keys)
            marks.add(caption, left + 14, bottom + 18, 14, colour)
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
    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tally = tally = self.labels.group()
        tally.plate(CLOCK_X - 66, MIDDLE_Y - 84, 132, 84, (*theme.INK, 190))
        self.labels.warm("0123456789", 36, theme.DISPLAY)
        self._count = tally.add("", CLOCK_X, MIDDLE_Y - 32, 36, face=theme.DISPLAY, align="center")
        self._caption = tally.add("", CLOCK_X, MIDDLE_Y - 64, 15, theme.MUTED, align="center")
        self._prompts = [
            self.labels.add("", MIDDLE_X, y, 21, align="center", outline=True)
            for y in PROMPT_YS[: stage.keys.panes]
        ]
        self._hits = -1

    def update(self, seconds: float) -> None:
        wall = self.scene.one(Wall)
        if wall.hits != self._hits:
            count = len(layout_of(self.scene).standing(wall))
            self._hits, self._count.text = wall.hits, str(count)
            self._caption.text = "brick left" if count == 1 else "bricks left"
        self._tally.fade(self.scene.round.phase in (Phase.COUNTDOWN, Phase.PLAYING))
        own, on = self.scene.seat, self.scene.one(Play).state in (State.SERVING, State.PLAYING)
        for pane, prompt in enumerate(self._prompts):
            asked = on and own is not None and not is_between_walls(self.scene)
            prompt.text = self._advice((own or 0) ^ pane, pane) if asked else ""

    def _advice(self, seat: int, pane: int) -> str:
        if (entity := self.scene.owned(seat, Ball)) is None:
            return ""
        ball = self.scene.components[entity][Ball]
        if ball.leg is Leg.READY and defender(ball.y) != seat:
            return "Your ball is stuck to their paddle"
        if ball.leg is Leg.READY:
            key = self.stage.keys.caption("serve", pane).split(" / ")[0]
            seconds = math.ceil(ball.wait_ticks / TICK_HZ)
            return f"{'Press' if pane else 'Click or press'} {key} to serve ({seconds})"
        return self.loss(seat)

    def loss(self, seat: int) -> str:
        """What the seat's player is told while a ball is out."""
        return "Out! Your ball is on its way back" if self.is_out(seat) else ""

    def is_out(self, seat: int) -> bool:
        entity = self.scene.owned(seat, Ball)
        return entity is not None and self.scene.latest(entity, Ball).leg is Leg.OUT
