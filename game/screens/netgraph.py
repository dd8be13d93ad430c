"""F3: what the link carries, and how well."""

import math
import string
from collections import deque
from typing import NamedTuple

from game.client.session import Traffic
from systems.view import theme
from systems.view.labels import Labels, Plate
from systems.view.marks import Align
from systems.view.stage import Stage
from systems.view.view import Outline

WIDTH, HEIGHT, TOP_GAP, PADDING = 324, 292, 80, 12
PLOT_HEIGHT = 64
BARS = 50
SAMPLE_SECONDS = 0.1
AVERAGED_SAMPLES = 10
FLOOR_BYTES_A_SECOND, DECADES = 100, 3
COMPONENT_ROWS = 5
TEXT_SIZE, LINE_HEIGHT = 14, 18
OUT, IN = (255, 70, 60), (255, 224, 60)


class Sample(NamedTuple):
    seconds: float
    sent_bytes: int
    received_bytes: int
    by_component: dict[str, int]


def rate(byte_count: float, seconds: float) -> str:
    return f"{byte_count / seconds / 1000:.2f} kB/s"


def plot_height(bytes_a_second: float) -> float:
    return PLOT_HEIGHT * min(math.log10(max(bytes_a_second / FLOOR_BYTES_A_SECOND, 1)) / DECADES, 1)


class NetGraph:
    """The plot sweeps from left to right on a fixed logarithmic scale: a sample moves only its own bars."""

    def __init__(self, stage: Stage) -> None:
        self._labels = labels = Labels(stage)
        left, top = stage.width - WIDTH - 8, stage.height - TOP_GAP
        labels.plate(left, top - HEIGHT, WIDTH, HEIGHT, (*theme.INK, 225))
        left, inner = left + PADDING, WIDTH - 2 * PADDING
        floor, pitch = top - 32 - PLOT_HEIGHT, inner / BARS
        labels.plate(left, floor, inner, PLOT_HEIGHT, (255, 255, 255, 18), 0)
        self._bars = [
            (
                labels.plate(left + pitch * index, floor, pitch / 2, 0, OUT, 0),
                labels.plate(left + pitch * (index + 0.5), floor, pitch / 2, 0, IN, 0),
            )
            for index in range(BARS)
        ]
        self._cursor = labels.plate(left, floor, 1, PLOT_HEIGHT, theme.PAPER, 0)
        for kilobytes in (1, 10):
            y = floor + plot_height(1000 * kilobytes)
            labels.plate(left, y, inner, 1, (255, 255, 255, 70), 0)
            labels.add(f"{kilobytes} kB/s", left + 3, y + 8, 12, theme.MUTED, outline=True)
        ys = [top - 17, *(floor - 16 - LINE_HEIGHT * row for row in range(5 + COMPONENT_ROWS))]
        sides: dict[Align, float] = {"left": left, "right": left + inner}
        self._cells = [
            labels.add("", x, y, TEXT_SIZE, theme.PAPER if row < 6 else theme.MUTED, theme.PLAIN, align)
            for row, y in enumerate(ys)
            for align, x in sides.items()
        ]
        self._cells[0].colour, self._cells[1].colour = OUT, IN
        labels.warm(string.printable.strip() + "±", TEXT_SIZE, theme.PLAIN)
        self._samples: deque[Sample] = deque(maxlen=AVERAGED_SAMPLES + 1)
        self._frame_seconds: deque[float] = deque(maxlen=60)
        self._unwritten: list[str] = []
        self._seconds, self._count = 0.0, 0

    def update(self, seconds: float, traffic: Traffic, frame_seconds: float) -> None:
        self._seconds += seconds
        self._frame_seconds.append(frame_seconds)
        if not self._samples or self._seconds - self._samples[-1].seconds >= SAMPLE_SECONDS:
            counts = (traffic.sent_bytes, traffic.received_bytes, dict(traffic.by_component))
            self._samples.append(Sample(self._seconds, *counts))
            if len(self._samples) > 1:
                self._plot(self._samples[-2], self._samples[-1])
                self._unwritten = self._unwritten or self._texts(traffic)
        for _ in self._unwritten[:2]:  # A row a frame: all at once would show in the frame time.
            text = self._unwritten.pop()
            self._cells[len(self._unwritten)].text = text

    def draw(self) -> None:
        self._labels.draw()

    def _plot(self, before: Sample, now: Sample) -> None:
        seconds, bars = now.seconds - before.seconds, self._bars[self._count % BARS]
        counts = (now.sent_bytes - before.sent_bytes, now.received_bytes - before.received_bytes)
        for bar, count in zip(bars, counts, strict=True):
            bar.height = plot_height(count / seconds)
        self._count += 1
        self._cursor.left = self._bars[self._count % BARS][0].left

    def _texts(self, traffic: Traffic) -> list[str]:
        first, last = self._samples[0], self._samples[-1]
        seconds, frames = last.seconds - first.seconds, self._frame_seconds
        grown = {name: total - first.by_component.get(name, 0) for name, total in last.by_component.items()}
        busiest = sorted(grown, key=lambda name: (-grown[name], -last.by_component[name]))[:COMPONENT_ROWS]
        texts = [
            f"Out {rate(last.sent_bytes - first.sent_bytes, seconds)}",
            f"In {rate(last.received_bytes - first.received_bytes, seconds)}",
            *("Round trip, jitter", f"{traffic.round_trip_ms:.0f} ms ± {traffic.jitter_ms:.1f}"),
            *("Loss", f"{traffic.loss_percent:.1f} %"),
            *("Clock offset, delay", f"{traffic.clock_offset_ms:+.1f} ms, {traffic.delay_ms:.0f} ms"),
            *("Transport", traffic.transport or "none"),
            *("Frame, worst", f"{1000 * sum(frames) / len(frames):.1f} ms, {1000 * max(frames):.1f} ms"),
            *(text for name in busiest for text in (name, f"{grown[name] / seconds:.0f} B/s")),
        ]
        return texts + [""] * (len(self._cells) - len(texts))


class Outlines:
    """F3 again: rings where the server last placed things."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._labels = Labels(stage)
        self._rings: list[Plate] = []

    def draw(self, outlines: list[Outline]) -> None:
        while len(self._rings) < len(outlines):
            self._rings.append(self._labels.plate(0, 0, 0, 0, (0, 0, 0, 0), 0, 2, (90, 255, 240)))
        while len(self._rings) > len(outlines):
            self._labels.remove(self._rings.pop())
        for ring, (x, y, width, height, round) in zip(self._rings, outlines, strict=True):
            ring.left, ring.bottom, ring.width, ring.height = x - width / 2, y - height / 2, width, height
            ring.radius = max(width, height) * round
        self._stage.use(shaken=True)
        self._labels.draw()
