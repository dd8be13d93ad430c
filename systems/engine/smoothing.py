"""Smooth motion from values that come a tick at a time, late, or wrong."""

from collections import deque
from typing import Any

from components.wire import WIRES, Smooth
from net.limits import REWIND_TICKS

_BUFFERED_SAMPLES = 2 * REWIND_TICKS + 2  # An input may be dated back that far, and then held as long.
_ERROR_LEFT_A_TICK = 0.55  # A correction is five sixths done after three ticks.


class InterpolationBuffer:
    """The recent values of a streamed component, each under its snapshot's tick."""

    def __init__(self, tick: int, value: Any) -> None:
        self._wire = WIRES[type(value)]
        self._reckon_ticks = (self._wire.smooth or Smooth()).reckon_ticks
        self.since = tick
        self._samples = deque([(tick, value)], maxlen=_BUFFERED_SAMPLES)

    def rest(self, tick: int) -> None:
        """The snapshot of this tick did not mention the component, so it had not moved by then."""
        samples = self._samples
        last_tick, value = samples[-1]
        if last_tick < tick:
            if len(samples) > 1 and samples[-2][1] is value:
                samples.pop()
            samples.append((tick, value))

    def add(self, tick: int, value: Any) -> None:
        self._samples.append((tick, value))

    def at(self, time: float) -> Any:
        samples = self._samples
        index = len(samples) - 1
        if index == 0 or time <= samples[0][0]:
            return samples[0][1]
        while index > 1 and samples[index - 1][0] > time:
            index -= 1
        (start, before), (end, after) = samples[index - 1], samples[index]
        if before is after or (time >= end and not self._reckon_ticks):
            return after
        if not self._wire.smooth:
            return before
        steps = self._wire.difference(after, before)
        if time >= end:
            return self._wire.shifted(after, steps, min(time - end, self._reckon_ticks) / (end - start))
        return self._wire.shifted(before, steps, (time - start) / (end - start))


class CorrectionBlend:
    """Carries a component that is simulated here between ticks, and hides its corrections."""

    def __init__(self, component: Any, *, leads: bool) -> None:
        """One that `leads` is shown running on from the last tick; any other, still on its way there."""
        self._component, self._leads = component, leads
        self._wire = WIRES[type(component)]
        self._before = self._wire.copy(component)
        self._step = self._error = self._wire.difference(component, component)

    def begin_tick(self) -> None:
        self._wire.assign(self._before, self._component)

    def end_tick(self) -> None:
        self._step = self._wire.difference(self._component, self._before)
        self._error = [error * _ERROR_LEFT_A_TICK for error in self._error]

    def corrected(self, old: Any) -> None:
        """The component has just been put right, and was `old`."""
        jumps = self._wire.difference(old, self._component)
        self._error = [error + jump for error, jump in zip(self._error, jumps, strict=True)]

    def at(self, fraction: float) -> Any:
        moved = self._wire.shifted(self._component, self._step, fraction if self._leads else fraction - 1)
        return self._wire.shifted(moved, self._error, _ERROR_LEFT_A_TICK**fraction)
