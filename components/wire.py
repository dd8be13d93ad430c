"""Declares a dataclass as a component that travels."""

import math
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from net.codec import Codec
from net.layout import Angle, Fixed, Layout, Real, fields, misfit

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Smooth:
    """Has a component's real numbers and angles interpolated between snapshots, and corrections blended."""

    leap: float = math.inf
    """A change larger than this in any one number is a teleport, and is not smoothed."""
    reckon_ticks: float = 0
    """For how long it keeps its course when snapshots run out."""


class Wire(Codec[T], Generic[T]):
    """A component's codec, and how it is replicated."""

    def __init__(
        self, kind: type[T], layout: Layout, smooth: Smooth | None, private: bool, internal: bool
    ) -> None:
        super().__init__(kind, layout)
        self.smooth, self.private, self.internal = smooth, private or internal, internal
        self._fields = list(fields(layout))
        real = [(name, f) for name, f in self._fields if isinstance(f, Fixed | Angle) or f is Real]
        self.blended = [(name, isinstance(field, Angle)) for name, field in real]
        self.steps: list[float] = [getattr(field, "step", 0.0) for _, field in real]
        """The least difference that the wire carries, for each of the `blended`."""

    def differing_field(self, one: T, other: T) -> str:
        return next((name for name in self.names if getattr(one, name) != getattr(other, name)), "")

    def misfit_field(self, value: T) -> tuple[str, str] | None:
        """The first field whose value cannot be sent, and in words why not."""
        for name, field in self._fields:
            if takes := misfit(field, held := getattr(value, name)):
                return name, f"{reprlib.repr(held)}, but its field takes {takes}"
        return None

    def clipped_field(self, value: T) -> tuple[str, str] | None:
        """The first field whose value is sent as the nearest end of its range, and both in words."""
        for name, field in self._fields:
            if isinstance(field, Fixed) and (limits := field.overshoot(held := getattr(value, name))):
                return name, f"{held:g}, outside {limits}"
        return None

    def gaps(self, to: T, start: T) -> list[float]:
        """How far each of the `blended` is from `start` to `to`."""
        gaps = []
        for name, turns in self.blended:
            gap = getattr(to, name) - getattr(start, name)
            gaps.append(math.remainder(gap, math.tau) if turns else gap)
        return gaps

    def difference(self, to: T, start: T) -> list[float]:
        """What `shifted` must add to `start` to get to `to`; nothing at all across a teleport."""
        gaps = self.gaps(to, start)
        leapt = self.smooth and max(map(abs, gaps), default=0) > self.smooth.leap
        return [0.0] * len(gaps) if leapt else gaps

    def shifted(self, value: T, steps: Sequence[float], share: float) -> T:
        moved = self.copy(value)
        for (name, _), step in zip(self.blended, steps, strict=True):
            setattr(moved, name, getattr(value, name) + step * share)
        return moved


WIRES: dict[type[Any], Wire[Any]] = {}


def replicated(
    layout: Layout, *, smooth: Smooth | None = None, private: bool = False, internal: bool = False
) -> Callable[[type[T]], type[T]]:
    """States a component's (or an input's) wire form.

    A private one is sent to its entity's owner alone. So is an internal one, but only to start
    from: its changes travel upwards, if the lists leave them to the owner, and never down.
    """

    def declare(kind: type[T]) -> type[T]:
        WIRES[kind] = Wire(kind, layout, smooth, private, internal)
        return kind

    return declare


def quantized(component: T) -> T:
    """The component as the other side will read it."""
    wire: Wire[T] = WIRES[type(component)]
    return wire.unpack(wire.pack(component))[0]
