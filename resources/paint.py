"""A small kit for painting images, supersampled so that every edge is smooth.

Shapes are masks: arrays from 0 to 1 that combine by arithmetic (`a * b`, `a * (1 - b)`).
Lengths are in pixels of the finished image, from its top left.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

Field = NDArray[np.floating[Any]]
Point = tuple[float, float]
Paint = str | tuple[int, int, int] | Field
"""A CSS colour, red, green and blue to 255, or an array of colours from 0 to 1."""

CATMULL_ROM = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


def rgb(paint: Paint) -> Field:
    if isinstance(paint, np.ndarray):
        return paint
    return np.array(ImageColor.getrgb(paint) if isinstance(paint, str) else paint, np.float32) / 255


def ramp(field: Field, *stops: tuple[float, Paint]) -> Field:
    """Colours a field by a gradient through (value, colour) stops."""
    values, colours = [value for value, _ in stops], np.array([rgb(colour) for _, colour in stops])
    return np.stack([np.interp(field, values, channel) for channel in colours.T], axis=-1)


def smoothstep(start: float, end: float, field: Field) -> Field:
    """0 where the field is at `start`, easing to 1 where it is at `end`."""
    part = np.clip((field - start) / (end - start), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def pairs(places: Iterable[complex]) -> list[Point]:
    """Points from complex numbers, which turn and scale by multiplication."""
    return [(place.real, place.imag) for place in places]


def curve(points: Sequence[Point], *, closed: bool = False, steps: int = 16) -> list[Point]:
    """A smooth Catmull-Rom curve through the points."""
    padded = np.array([points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]])
    weights = np.vander(np.linspace(0, 1, steps, endpoint=False), 4, increasing=True) @ CATMULL_ROM
    path = np.concatenate([*(weights @ padded[i : i + 4] for i in range(len(padded) - 3)), padded[-2:-1]])
    return [(x, y) for x, y in path.tolist()]


class Canvas:
    """A picture that starts clear. `x` and `y` hold each sample's place, for painting by formula."""

    def __init__(self, width: int, height: int, supersample: int = 3) -> None:
        self.width, self.height, self.supersample = width, height, supersample
        across = (np.arange(width * supersample, dtype=np.float32) + 0.5) / supersample
        down = (np.arange(height * supersample, dtype=np.float32) + 0.5) / supersample
        self.x: Field
        self.y: Field
        self.x, self.y = np.meshgrid(across, down)
        self._premultiplied = np.zeros((*self.x.shape, 4), np.float32)

    @property
    def alpha(self) -> Field:
        """The mask of all that has been painted."""
        return self._premultiplied[..., 3].copy()

    def distance(self, x: float, y: float) -> Field:
        return np.asarray(np.hypot(self.x - x, self.y - y))

    def ellipse(self, x: float, y: float, rx: float, ry: float | None = None, degrees: float = 0) -> Field:
        cos, sin = float(np.cos(np.radians(degrees))), float(np.sin(np.radians(degrees)))
        along, across = (self.x - x) * cos + (self.y - y) * sin, (self.y - y) * cos - (self.x - x) * sin
        return np.asarray((along / rx) ** 2 + (across / (ry or rx)) ** 2 <= 1, np.float32)

    def rect(self, left: float, top: float, right: float, bottom: float, radius: float = 0) -> Field:
        corners = self._fine([(left, top), (right, bottom)])
        return self._mask(lambda pen: pen.rounded_rectangle(corners, radius * self.supersample, fill=255))

    def polygon(self, *outlines: Sequence[Point]) -> Field:
        def draw(pen: ImageDraw.ImageDraw) -> None:
            for outline in outlines:
                pen.polygon(self._fine(outline), fill=255)

        return self._mask(draw)

    def line(self, points: Sequence[Point], width: float) -> Field:
        """A stroke with round ends and joints."""
        fine, fine_width = self._fine(points), width * self.supersample

        def draw(pen: ImageDraw.ImageDraw) -> None:
            pen.line(fine, fill=255, width=round(fine_width))
            for point in fine:
                pen.circle(point, fine_width / 2, fill=255)

        return self._mask(draw)

    def blur(self, field: Field, radius: float) -> Field:
        """A Gaussian blur that wraps round the edges, so what tiles still tiles."""
        down, across = np.fft.fftfreq(field.shape[0])[:, None], np.fft.rfftfreq(field.shape[1])
        kernel = np.exp(-2 * (np.pi * radius * self.supersample) ** 2 * (down**2 + across**2))
        return np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape).astype(np.float32)

    def grow(self, mask: Field, radius: float) -> Field:
        """The mask widened by about `radius`, for outlines. A negative radius narrows it."""
        blurred = self.blur(mask, abs(radius))
        return smoothstep(0.13, 0.19, blurred) if radius > 0 else smoothstep(0.81, 0.87, blurred)

    def noise(self, size: float, seed: int = 0, *, octaves: int = 1, stretch: float = 1) -> Field:
        """Tiling noise, mostly within ±1, with blobs about `size` wide and `stretch` times as tall."""
        white = np.fft.rfft2(np.random.default_rng(seed).standard_normal(self.x.shape))
        down, across = np.fft.fftfreq(self.x.shape[0])[:, None], np.fft.rfftfreq(self.x.shape[1])
        pitch = (size * self.supersample) ** 2 * ((down * stretch) ** 2 + across**2)
        field = np.fft.irfft2(
            white * sum(np.exp(-2 * pitch / 4**n) / 4**n for n in range(octaves)), self.x.shape
        )
        return np.asarray((field - field.mean()) / (2 * field.std()), np.float32)

    def fill(self, mask: Field | float, paint: Paint, opacity: float = 1) -> None:
        """Paints over the picture."""
        cover = np.clip(np.broadcast_to(mask, self.x.shape) * opacity, 0, 1)[..., None]
        self._premultiplied *= 1 - cover
        self._premultiplied[..., :3] += np.clip(rgb(paint), 0, 1) * cover
        self._premultiplied[..., 3:] += cover

    def image(self) -> Image.Image:
        """The finished RGBA picture."""
        fine = self._premultiplied.reshape(self.height, self.supersample, self.width, self.supersample, 4)
        pixels = fine.mean(axis=(1, 3))
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-3)
        return Image.fromarray(np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8))

    def save(self, path: Path) -> None:
        """Saves a PNG, or a JPEG if the path says so."""
        path.parent.mkdir(parents=True, exist_ok=True)
        self.image().convert("RGB" if path.suffix == ".jpg" else "RGBA").save(path, optimize=True, quality=88)

    def _fine(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.supersample, y * self.supersample) for x, y in points]

    def _mask(self, draw: Callable[[ImageDraw.ImageDraw], None]) -> Field:
        image = Image.new("L", (self.width * self.supersample, self.height * self.supersample))
        draw(ImageDraw.Draw(image))
        return np.asarray(image, np.float32) / 255
