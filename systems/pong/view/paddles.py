"""The paddles."""

from collections.abc import Iterator

import esper

from components.players import Presence
from components.pong import Paddle
from systems.engine.scene import Scene
from systems.pong.court import PADDLE_BACK_PX, PADDLE_FACE_PX, PADDLE_HALF_WIDTH_PX, end_of
from systems.pong.view.neon import tube
from systems.pong.view.vantage import Flashes, Piece
from systems.view import theme
from systems.view.stage import Stage
from systems.view.view import Outline

HALF_HEIGHT_PX = (PADDLE_BACK_PX - PADDLE_FACE_PX) / 2
RECOIL_PX = 5


class Paddles(Piece):
    reads = (Paddle, Presence)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.struck = Flashes(0.22)
        """By seat. A paddle flares and recoils."""

    def update(self, seconds: float) -> None:
        self.struck.fade(seconds)
        for entity, paddle in esper.get_component(Paddle):
            seat, flash = paddle.seat, self.struck[paddle.seat]
            present = seat in self.scene.players and self.scene.of(seat, Presence).present
            self.vantage.tubes.append(
                tube(
                    self._place(self.scene.shown(entity, Paddle), RECOIL_PX * flash),
                    (PADDLE_HALF_WIDTH_PX, HALF_HEIGHT_PX),
                    theme.seat_colour(seat),
                    glow_px=24 + 24 * flash,
                    fill=present,
                    heat=(0.55 + 0.45 * flash) * present,
                    brightness=1 if present else 0.5,
                )
            )

    def outlines(self) -> Iterator[Outline]:
        for entity, _ in esper.get_component(Paddle):
            place = self._place(self.scene.latest(entity, Paddle))
            yield Outline(*place, 2 * PADDLE_HALF_WIDTH_PX, 2 * HALF_HEIGHT_PX, round=False)

    def _place(self, paddle: Paddle, recoil_px: float = 0) -> tuple[float, float]:
        return self.vantage.place(
            paddle.x, end_of(paddle.seat) * (PADDLE_FACE_PX + HALF_HEIGHT_PX + recoil_px)
        )
