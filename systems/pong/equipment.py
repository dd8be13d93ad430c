"""The wall, the paddles and the balls."""

from typing import ClassVar

from components.pong import Ball, Footprints, Paddle, Progress, Record, Wall
from systems.engine.server_world import ServerSystem
from systems.pong.commentator import Commentator
from systems.pong.court import CONTACT_PX, SERVE_TICKS, end_of
from systems.pong.flight import Flight
from systems.pong.paddle_movement import PaddleMovement


class Equipment(ServerSystem):
    """Builds the wall, and gives each player a paddle and a ball."""

    creates: ClassVar[tuple[type, ...]] = (Wall, Progress, Paddle, Footprints, Ball, Record)
    needs = (PaddleMovement, Flight, Commentator)

    def open(self) -> None:
        self.world.spawn(self.world.map.wall(), Progress(self.world.tick.number))

    def joined(self, seat: int) -> None:
        self.world.spawn(Paddle(seat), Footprints())
        self.world.spawn(Ball(seat, y=end_of(seat) * CONTACT_PX, wait_ticks=SERVE_TICKS))
        self._furnish(seat)

    def _furnish(self, seat: int) -> None:
        self.world.add(self.world.players[seat], Record())
