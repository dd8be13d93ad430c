"""The paddles."""

from components.pong import Paddle
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.pong.court import stride


class PaddleMovement(System):
    """Moves a paddle towards where its player steers."""

    subject = Paddle
    writes = (Paddle,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        strides = {(command.seat, command.tick): command for command in reversed(tick.commands)}
        for _, command in sorted(strides.items()):  # One a tick, however many inputs a client sends.
            if (entity := self.world.owned(command.seat, Paddle)) is not None:
                paddle = self.world.components[entity][Paddle]
                if (x := stride(paddle.x, command.input.x)) != paddle.x:
                    paddle.x = x
                    self.changed(entity, Paddle)

    def allow(self, entity: int, before: Paddle, wanted: Paddle, ticks: int) -> Paddle:
        return Paddle(before.seat, stride(before.x, wanted.x, ticks))
