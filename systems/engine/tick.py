"""One step of the shared clock, and whoever supplies its inputs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from net.inputs import Command
from net.limits import TICK_HZ


@dataclass(slots=True)
class Tick:
    """One step of the shared clock."""

    number: int
    commands: list[Command] = field(default_factory=list)
    """The inputs to act on, each seat's in order. None from a seat means that none arrived."""
    horizon: float = 0
    """Every command dated before this has been handed over, so what happened until then is settled."""

    @property
    def seconds(self) -> float:
        return 1 / TICK_HZ


class Pilot(Protocol):
    """Whatever plays a seat: a bot, or the controls in a window."""

    def inputs(self, scene: Any, tick: Tick) -> Sequence[Any]:
        """Given the client's `Scene`: the inputs since the last tick, oldest first, spread over this one."""
