"""Swords follow pointers."""

from components.fruit import SwordOwner
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from systems.system import System, Tick


def on_field(x: float, y: float) -> tuple[float, float]:
    return (
        0.0 if x < 0 else FIELD_WIDTH_PX if x > FIELD_WIDTH_PX else x,
        0.0 if y < 0 else FIELD_HEIGHT_PX if y > FIELD_HEIGHT_PX else y,
    )


class SwordMovement(System):
    """Puts each sword where its player points, within the field."""

    subject = SwordOwner
    writes = (Position,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            sword = self.world.owned(command.seat, SwordOwner)
            if sword is not None:
                position = self.world.components[sword][Position]
                position.x, position.y = on_field(command.input.x, command.input.y)
                self.changed(sword, Position)

    def allow(self, entity: int, before: Position, wanted: Position, ticks: int) -> Position:
        return Position(*on_field(wanted.x, wanted.y))
