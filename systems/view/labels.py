"""A batch of text and panels, drawn in one call and sharp at any window size.

pyglet's labels blur when the field is scaled, have no outline, and lay out again when they move.
"""

import functools
from collections.abc import Iterator
from typing import TypeVar

from systems.view import theme
from systems.view.batch import Batch, Blend, Shader
from systems.view.glyphs import GlyphSheet
from systems.view.marks import Align, Label, Mark, Plate
from systems.view.stage import Stage
from systems.view.theme import Colour, Face

__all__ = ["Group", "Label", "Labels", "Plate"]

AnyMark = TypeVar("AnyMark", bound=Mark)

MARK = Shader(
    """
    in vec4 box, detail, place, fill, edge;
    out vec2 share;
    flat out vec2 size;
    flat out vec4 v_detail, v_fill, v_edge;

    void main() {
        share = quad_corner();
        vec2 corner = box.xy + share * box.zw;
        vec2 point = place.xy + mat2(place.z, place.w, -place.w, place.z) * corner;
        gl_Position = on_field(point);
        size = box.zw; v_detail = detail; v_fill = fill; v_edge = edge;
    }""",
    """
    uniform sampler2D sheet;
    uniform float density;
    in vec2 share;
    flat in vec2 size;
    flat in vec4 v_detail, v_fill, v_edge;
    out vec4 colour;

    void main() {
        vec2 cover;  // Of the inside, and of the inside with its edge.
        vec3 fill = v_fill.rgb;
        if (v_detail.w > 0.0) {
            vec2 texel = v_detail.xy + vec2(share.x, 1.0 - share.y) * v_detail.zw;
            cover = textureLod(sheet, texel / vec2(textureSize(sheet, 0)), 0.0).rg;
        } else {
            vec2 beyond = abs(share - 0.5) * size - size / 2.0 + v_detail.x;
            float depth = v_detail.x - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
            cover = clamp(vec2(depth - v_detail.y, depth) * density + 0.5, 0.0, 1.0);
            fill *= 1.0 - v_detail.z * (1.0 - share.y);
        }
        float inside = v_fill.a * cover.x, rim = v_edge.a * max(cover.y - cover.x, 0.0);
        colour = vec4((fill * inside + v_edge.rgb * rim) / max(inside + rim, 0.001), inside + rim);
    }""",
    {"box": "4f", "detail": "4f", "place": "4f", "fill": "4f1", "edge": "4f1"},
    blend=Blend.ALPHA,
)

_glyph_sheet = functools.cache(GlyphSheet)


class Group:
    """Some of a batch's labels and plates, which fade and go together."""

    def __init__(self, changes: set[Mark], parent: "Group | None" = None) -> None:
        self._changes, self._parent = changes, parent
        self._marks: dict[Mark, None] = {}

    def __iter__(self) -> Iterator[Mark]:
        return iter(self._marks)

    def add(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 20,
        colour: Colour = theme.PAPER,
        face: Face = theme.BOLD,
        align: Align = "left",
        outline: bool = False,
        max_width: float | None = None,
    ) -> Label:
        label = Label(self._changes)
        vars(label).update(text=text, x=x, y=y, size=size, colour=colour, face=face)
        vars(label).update(align=align, outline=outline, max_width=max_width)
        return self._keep(label)

    def plate(
        self,
        left: float,
        bottom: float,
        width: float,
        height: float,
        colour: Colour = theme.PANEL,
        radius: float = 12,
        border: float = 0,
        border_colour: Colour = theme.EDGE,
        sheen: float = 0,
    ) -> Plate:
        plate = Plate(self._changes)
        vars(plate).update(left=left, bottom=bottom, width=width, height=height, colour=colour)
        vars(plate).update(radius=radius, border=border, border_colour=border_colour, sheen=sheen)
        return self._keep(plate)

    def group(self) -> "Group":
        return Group(self._changes, self)

    def remove(self, mark: Mark) -> None:
        del self._marks[mark]
        mark.visible = False
        if self._parent is not None:
            self._parent.remove(mark)

    def clear(self) -> None:
        for mark in list(self._marks):
            self.remove(mark)

    def fade(self, alpha: float) -> None:
        for mark in self._marks:
            if mark.alpha != alpha:
                mark.alpha = alpha

    def lift(self, pixels: float) -> None:
        """Shows the marks this far above their places."""
        for mark in self._marks:
            if mark.lift != pixels:
                mark.lift = pixels

    def _keep(self, mark: AnyMark) -> AnyMark:
        self._marks[mark] = None
        return mark if self._parent is None else self._parent._keep(mark)


class Labels(Group):
    """Draws its labels and plates in the order in which they were added."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(set())
        self._stage = stage
        self._sheet = _glyph_sheet(stage.ctx)
        self._packed_for = (stage.density, self._sheet.edition)
        self._batch = Batch(MARK, self._sheet.texture)

    def warm(self, characters: str, size: float, face: Face = theme.BOLD) -> None:
        """Draws letters onto the sheet now, so that their first use costs nothing."""
        label = self.add(characters, 0, 0, size, face=face)
        label.pack(self._sheet, self._stage.density)
        self.remove(label)

    def draw(self) -> None:
        self._pack()
        if self._sheet.edition != self._packed_for[1]:  # The sheet filled up under our hands.
            self._pack()
        self._batch.draw(density=self._stage.density)

    def _pack(self) -> None:
        wanted = (self._stage.density, self._sheet.edition)
        if wanted != self._packed_for:
            self._packed_for = wanted
            for mark in self._marks:
                mark.quads = None
        if not self._changes:
            return
        for mark in self._changes:
            mark.pack(self._sheet, self._stage.density)
        self._changes.clear()
        self._batch.load(b"".join([mark.packed for mark in self._marks]))
