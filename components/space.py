"""Places and speeds on the field."""

from dataclasses import dataclass

from construct import BitsInteger, BitStruct, Int16sl, Struct

from components.wire import Smooth, replicated
from net.layout import Fixed

FIELD_WIDTH_PX, FIELD_HEIGHT_PX = 1280, 720

Coordinate = Fixed(BitsInteger(12), offset=-1024)
Speed = Fixed(Int16sl, step=1 / 8)


@replicated(BitStruct("x" / Coordinate, "y" / Coordinate), smooth=Smooth())
@dataclass(slots=True)
class Position:
    """Where an entity is, in field pixels from the bottom left."""

    x: float
    y: float


@replicated(Struct("x" / Speed, "y" / Speed))
@dataclass(slots=True)
class Velocity:
    """In field pixels a second."""

    x: float
    y: float
