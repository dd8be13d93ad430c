"""The round and its clock. One entity in each world has `Round` and `Timer`."""

from dataclasses import dataclass
from enum import IntEnum

from construct import Flag, Int8ul, Int16ul, Struct

from components.wire import replicated
from net.layout import NEVER, Moment, Symbol
from net.limits import TICK_HZ


class Phase(IntEnum):
    LOBBY = 0  # the host decides when to start
    WAITING = 1  # it starts by itself once enough players are there
    LOADING = 2
    COUNTDOWN = 3
    PLAYING = 4
    OVER = 5


NEXT_PHASE = {
    Phase.LOBBY: Phase.LOADING,
    Phase.WAITING: Phase.LOADING,
    Phase.LOADING: Phase.COUNTDOWN,
    Phase.COUNTDOWN: Phase.PLAYING,
    Phase.PLAYING: Phase.OVER,
}
"""Nothing follows OVER: the next round is a new world."""


@replicated(
    Struct(
        "phase" / Symbol(Phase),
        "needed" / Int8ul,
        "seats" / Int8ul,
        "again" / Flag,
        "starts_at" / Moment,
        "ends_at" / Moment,
        "held_from" / Moment,
        "held_until" / Moment,
    )
)
@dataclass(slots=True)
class Round:
    phase: Phase = Phase.WAITING
    needed: int = 1
    """The number of players that it takes to start."""
    seats: int = 1
    again: bool = False
    """Whether players are asked to go again when it is over."""
    starts_at: int = NEVER
    ends_at: int = NEVER
    held_from: int = 0
    held_until: int = 0

    def running(self, time: float) -> bool:
        """Whether that moment of the shared clock lies within the round."""
        return self.starts_at <= time < self.ends_at

    def seconds_left(self, now: float) -> float:
        """On the round's clock, which stands still before the start and while it is held."""
        if now < self.starts_at:
            now = float(self.starts_at)
        if now < self.held_until:
            now += self.held_until - max(now, self.held_from)
        return (self.ends_at - now) / TICK_HZ if now < self.ends_at else 0.0

    def hold(self, start: int, until: int) -> None:
        """Stops the clock between two ticks. A hold that is under way is lengthened or cut short instead."""
        if start > self.held_until:
            self.held_from = self.held_until = start
        if self.ends_at != NEVER:
            self.ends_at += until - self.held_until
        self.held_until = until


@replicated(Struct("to_start" / Int8ul, "left" / Int16ul))
@dataclass(slots=True)
class Timer:
    """Whole seconds, rounded up. Both are 0 while there is nothing to count down to."""

    to_start: int = 0
    left: int = 0
