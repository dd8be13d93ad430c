"""Rings, whole or in part."""

import struct
from collections.abc import Sequence

from systems.view.batch import Batch, Shader

RECORD = struct.Struct("9f")
RING = Shader(
    """
    in vec4 ring;  // middle, radius, thickness
    in float share;
    in vec4 colour;
    out vec2 at;
    flat out vec3 form;
    flat out vec4 tint;
    void main() {
        at = (quad_corner() * 2.0 - 1.0) * (ring.z + ring.w + 2.0);
        gl_Position = on_field(ring.xy + at);
        form = vec3(ring.zw, share);
        tint = vec4(colour.rgb / 255.0, colour.a);
    }""",
    """
    in vec2 at;
    flat in vec3 form;
    flat in vec4 tint;
    out vec4 pixel;
    void main() {
        float depth = form.y / 2.0 - abs(length(at) - form.x);
        float lit = clamp(depth + 0.5, 0.0, 1.0) * step(atan(-at.x, -at.y) / 6.2832 + 0.5, form.z);
        vec4 track = vec4(0.05, 0.03, 0.04, 0.7) * clamp(depth + 2.0, 0.0, 1.0);
        pixel = tint.a * mix(track, vec4(tint.rgb, 1), lit);
    }""",
    {"ring": "4f", "share": "1f", "colour": "4f"},
)


class Rings:
    """Each is lit clockwise from its top for a share of the way, on a dark track."""

    def __init__(self) -> None:
        self._batch = Batch(RING)
        self._records: list[bytes] = []

    def add(
        self,
        place: complex,
        radius: float,
        thickness: float,
        colour: Sequence[float],
        share: float = 1,
        alpha: float = 1,
    ) -> None:
        self._records.append(RECORD.pack(place.real, place.imag, radius, thickness, share, *colour, alpha))

    def draw(self) -> None:
        self._batch.load(b"".join(self._records))
        self._batch.draw()
        self._records.clear()
