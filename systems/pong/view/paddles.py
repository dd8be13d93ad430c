"""The paddles."""

import math
from collections.abc import Iterator

import esper

from components.players import Presence
from components.pong import Paddle, Power, Powers
from systems.engine.scene import Scene
from systems.pong.court import PADDLE_BACK_PX, PADDLE_FACE_PX, PADDLE_HALF_WIDTH_PX, end_of
from systems.pong.match.rules import half_width, powers_of
from systems.pong.view.companion import Companion
from systems.pong.view.neon import POWER_COLOURS, tube
from systems.pong.view.vantage import MIDDLE_Y, Flashes, Piece
from systems.view import theme
from systems.view.stage import Stage
from systems.view.view import Outline

HALF_HEIGHT_PX = (PADDLE_BACK_PX - PADDLE_FACE_PX) / 2
RECOIL_PX = 5
GROWTH_PX_A_SECOND = 260


class Paddles(Piece):
    reads = (Paddle, Presence)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.struck = Flashes(0.22)
        """By seat. A paddle flares and recoils."""
        self.shown_x: dict[int, float] = {}
        """By seat."""
        self._companion = stage.find(Companion)
        self._half_widths: dict[int, float] = {}

    def update(self, seconds: float) -> None:
        self.struck.fade(seconds)
        for entity, _ in esper.get_component(Paddle):
            paddle = self._companion.paddle(entity)
            seat, flash, powers = paddle.seat, self.struck[paddle.seat], powers_of(self.scene, paddle.seat)
            present = seat in self.scene.players and self.scene.of(seat, Presence).present
            self.shown_x[seat] = paddle.x
            place, half = self._place(paddle, RECOIL_PX * flash), self._grow(powers, seconds)
            self.vantage.tubes.append(
                tube(
                    place,
                    (half, HALF_HEIGHT_PX),
                    theme.seat_colour(seat),
                    glow_px=24 + 24 * flash,
                    fill=present,
                    heat=(0.55 + 0.45 * flash) * present,
                    brightness=1 if present else 0.5,
                )
            )
            self._coat(powers, place, half)

    def outlines(self) -> Iterator[Outline]:
        for entity, paddle in esper.get_component(Paddle):
            place = self._place(self.scene.latest(entity, Paddle))
            width = 2 * half_width(powers_of(self.scene, paddle.seat))
            yield Outline(*place, width, 2 * HALF_HEIGHT_PX, round=False)

    def _grow(self, powers: Powers, seconds: float) -> float:
        """It shrinks during its last moments of being wide, so it is never drawn wider than it is."""
        goal = min(half_width(powers), PADDLE_HALF_WIDTH_PX + powers.wide_ticks)
        half = min(goal, self._half_widths.get(powers.seat, goal) + GROWTH_PX_A_SECOND * seconds)
        self._half_widths[powers.seat] = half
        return half

    def _coat(self, powers: Powers, place: tuple[float, float], half: float) -> None:
        """A sticky paddle has a green face, and a fast one yellow tips."""
        (x, y), tubes = place, self.vantage.tubes
        if powers.sticky_ticks:
            face = x, y + math.copysign(HALF_HEIGHT_PX, MIDDLE_Y - y)
            tubes.append(tube(face, (half - 8, 3.5), POWER_COLOURS[Power.STICKY], glow_px=18))
        for side in (-1, 1) if powers.fast_ticks else ():
            tubes.append(tube((x + side * (half - 11), y), (11, 9), POWER_COLOURS[Power.FAST], glow_px=22))

    def _place(self, paddle: Paddle, recoil_px: float = 0) -> tuple[float, float]:
        return self.vantage.place(
            paddle.x, end_of(paddle.seat) * (PADDLE_FACE_PX + HALF_HEIGHT_PX + recoil_px)
        )
