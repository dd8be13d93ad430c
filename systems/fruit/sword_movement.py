"""Swords follow pointers."""

from components.fruit import Landings, Pointer, SwordOwner
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from systems.engine.system import System
from systems.engine.tick import Tick

_RIGHT, _TOP = float(FIELD_WIDTH_PX), float(FIELD_HEIGHT_PX)  # Like compares with like much faster.


def on_field(x: float, y: float) -> tuple[float, float]:
    return (
        0.0 if x < 0.0 else _RIGHT if x > _RIGHT else x,
        0.0 if y < 0.0 else _TOP if y > _TOP else y,
    )


class SwordMovement(System):
    """Puts each sword where its player points, within the field."""

    subject = SwordOwner
    writes = (Position, Landings)
    reads_input = True

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            sword = self.world.owned(command.seat, SwordOwner)
            if sword is not None:
                position, (pointer, _) = self.world.get(sword, Position), command.inputs(Pointer)
                position.x, position.y = on_field(pointer.x, pointer.y)
                self.changed(sword, Position)
                if pointer.lands:
                    landings = self.world.get(sword, Landings)
                    landings.count = (landings.count + 1) % 256
                    self.changed(sword, Landings)

    def allow(self, entity: int, before: object, wanted: object, ticks: int) -> object:
        return Position(*on_field(wanted.x, wanted.y)) if isinstance(wanted, Position) else wanted
