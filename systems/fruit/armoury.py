"""Swords."""

from components.fruit import Cuts, Edge, Landings, SwordOwner
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from systems.engine.server_world import ServerSystem
from systems.fruit.sword_movement import SwordMovement


class Armoury(ServerSystem):
    """Hands each player a sword."""

    creates = (SwordOwner, Position, Landings, Cuts, Edge)
    needs = (SwordMovement,)

    def joined(self, seat: int) -> None:
        place = Position(FIELD_WIDTH_PX * (seat + 1) / (self.world.round.seats + 1), FIELD_HEIGHT_PX / 4)
        self.world.spawn(SwordOwner(seat), place, Landings(), Cuts(), Edge())
