"""One pane of the window: where a session's views draw, and what they share."""

import math
from dataclasses import dataclass
from typing import TypeVar

import arcade
from pyglet.math import Mat4

from systems.view.actions import Keys
from systems.view.progress import Occasion
from systems.view.theme import FIELD_HEIGHT, FIELD_WIDTH

Viewport = tuple[int, int, int, int]
Found = TypeVar("Found")

SHAKE_HALF_LIFE_SECONDS = 0.07
IDENTITY = Mat4()


@dataclass(slots=True)
class Preferences:
    """The settings that views obey. They change while views run."""

    reduced_motion: bool = False


def letterbox(width: int, height: int) -> Viewport:
    """The largest box of the field's shape in the middle of a window."""
    scale = min(width / FIELD_WIDTH, height / FIELD_HEIGHT)
    across, up = max(round(FIELD_WIDTH * scale), 2), max(round(FIELD_HEIGHT * scale), 2)
    return (width - across) // 2, (height - up) // 2, across, up


class Stage:
    """A field of fixed size, fitted to the window. Split screen stacks two, pane 0 on top."""

    def __init__(
        self, window: arcade.Window, preferences: Preferences | None = None, pane: int = 0, panes: int = 1
    ) -> None:
        self.window = window
        self.ctx = window.ctx
        self.preferences = preferences or Preferences()
        self.pane, self.panes = pane, panes
        self.width, self.height = FIELD_WIDTH, FIELD_HEIGHT // panes
        self.keys = Keys(pane, panes)
        self.cast: list[object] = []
        self.occasion = Occasion()
        self.speaking: dict[str, int] = {}
        """The names of those who speak in voice chat, each with their seat. It is changed in place."""
        self.floor = 0.0
        """It shrinks to leave so much of the window's field free below it."""
        self.offset = (0.0, 0.0)
        self._shake_pixels = 0.0
        self._seconds = 0.0
        self._steady = self._shaken = self._projection(0, 0)
        self.fit()

    def fit(self) -> None:
        """Follows the window's size and pixel ratio."""
        left, bottom, across, up = letterbox(*self.window.get_size())
        if self.floor:
            lost_across, lost_up = (round(side * self.floor / FIELD_HEIGHT) for side in (across, up))
            left, bottom = left + lost_across // 2, bottom + lost_up
            across, up = across - lost_across, up - lost_up
        share = up // self.panes
        self.viewport: Viewport = (left, bottom + share * (self.panes - 1 - self.pane), across, share)
        self.density = across / self.width * self.window.get_pixel_ratio()

    def whole(self) -> "Stage":
        """The whole field, with this pane's keys and views."""
        if self.panes == 1:
            return self
        whole = Stage(self.window, self.preferences)
        whole.keys, whole.cast, whole.occasion = self.keys, self.cast, self.occasion
        whole.speaking = self.speaking
        return whole

    def to_field(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, across, up = self.viewport
        return (x - left) * self.width / across, (y - bottom) * self.height / up

    def use(self, shaken: bool = False) -> None:
        """Sets the state for drawing in field coordinates, whatever was drawn before."""
        ctx = self.ctx
        if not ctx.fbo.is_default:
            ctx.screen.use()
        ctx.viewport = self.viewport
        ctx.enable_only(ctx.BLEND)
        ctx.blend_func = ctx.BLEND_DEFAULT
        projection = self._shaken if shaken else self._steady
        if ctx.projection_matrix is not projection:
            ctx.projection_matrix = projection
        if ctx.view_matrix is not IDENTITY:
            ctx.view_matrix = IDENTITY

    def shake(self, pixels: float) -> None:
        if not self.preferences.reduced_motion:
            self._shake_pixels = max(self._shake_pixels, pixels)

    def advance(self, seconds: float) -> None:
        self.fit()
        self._seconds += seconds
        self._shake_pixels *= 0.5 ** (seconds / SHAKE_HALF_LIFE_SECONDS)
        if self._shake_pixels < 0.25:
            self.offset, self._shaken = (0.0, 0.0), self._steady
        else:
            reach, phase = self._shake_pixels, self._seconds
            self.offset = (reach * math.sin(phase * 97), reach * math.cos(phase * 71))
            self._shaken = self._projection(*self.offset)

    def find(self, kind: type[Found]) -> Found:
        """The view of that class on this stage."""
        for view in self.cast:
            if isinstance(view, kind):
                return view
        raise LookupError(f"{kind.__name__} must stand earlier in the view list")

    def _projection(self, dx: float, dy: float) -> Mat4:
        return Mat4.orthogonal_projection(-dx, self.width - dx, -dy, self.height - dy, -100, 100)
