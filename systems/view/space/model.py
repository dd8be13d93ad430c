"""A mesh on the graphics card, and the copies of it that stand in the world."""

from array import array

import arcade
from arcade.gl import BufferDescription, Program

from systems.view.space.mesh import WHITE, Colour, Mesh, Point

_FLOATS_A_COPY = 13


class Model:
    """All copies are drawn in one call. They stay until `clear`, so scenery is placed only once.

    A `closed` mesh is drawn without its far side. A `translucent` one is blended over the solid ones.
    """

    def __init__(self, mesh: Mesh, *, closed: bool = False, translucent: bool = False) -> None:
        context = arcade.get_window().ctx
        self.closed = closed
        self.translucent = translucent
        self._corners = 3 * len(mesh)
        self._copies = array("f")
        self._stale = False
        self._buffer = context.buffer(reserve=4 * _FLOATS_A_COPY, usage="stream")
        vertices = context.buffer(data=mesh.vertices().tobytes() or bytes(48))
        self._geometry = context.geometry(
            [
                BufferDescription(vertices, "3f 3f 4f 2f", ["corner", "normal", "colour", "finish"]),
                BufferDescription(
                    self._buffer, "3f 3f 3f 4f", ["place", "angles", "size", "tint"], instanced=True
                ),
            ]
        )

    def __len__(self) -> int:
        """How many copies there are."""
        return len(self._copies) // _FLOATS_A_COPY

    def clear(self) -> None:
        del self._copies[:]

    def place(
        self,
        at: Point = (0.0, 0.0, 0.0),
        yaw: float = 0.0,
        pitch: float = 0.0,
        roll: float = 0.0,
        scale: float | Point = 1.0,
        tint: Colour = WHITE,
    ) -> None:
        """Adds a copy. The angles are those of `mesh.rotation`, and the tint multiplies its colours."""
        size = scale if isinstance(scale, tuple) else (scale, scale, scale)
        self._copies.fromlist([*at, yaw, pitch, roll, *size, *tint, 255][:_FLOATS_A_COPY])
        self._stale = True

    def render(self, program: Program) -> None:
        if self._stale:
            self._buffer.orphan(size=4 * len(self._copies))
            self._buffer.write(self._copies)
            self._stale = False
        if self._corners:
            self._geometry.render(program, vertices=self._corners, instances=len(self))
