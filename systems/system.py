"""What a system is, and what it is handed each tick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from net.inputs import Command
from net.limits import TICK_HZ

if TYPE_CHECKING:
    from systems.scene import Scene
    from systems.world import World


@dataclass(slots=True)
class Tick:
    """One step of the shared clock."""

    number: int
    commands: list[Command] = field(default_factory=list)
    """The inputs to act on, each seat's in order. None from a seat means that none arrived."""
    horizon: float = 0
    """Every command dated before this has been handed over, so what happened until then is settled."""
    seconds: ClassVar[float] = 1 / TICK_HZ


class Side(Enum):
    """Where a system can stand."""

    ANY = "either list"
    SERVER = "the server's list"
    CLIENT = "the client's list"
    VIEW = "the view's list"


class System:
    """Does one thing, says what it touches, and does not know its side. docs/engine.md has the rules."""

    subject: ClassVar[type | None] = None
    """The component that marks the entities it writes to. Without one, that is any which has its writes."""
    reads: ClassVar[tuple[type, ...]] = ()
    writes: ClassVar[tuple[type, ...]] = ()
    creates: ClassVar[tuple[type, ...]] = ()
    """What it spawns or adds. Only the server creates replicated components."""
    reads_input: ClassVar[bool] = False
    needs: ClassVar[tuple[type["System"], ...]] = ()
    """Systems that must stand in one list or the other."""
    rewinds: ClassVar[tuple[type["System"], ...]] = ()
    """Systems whose work it looks at as of a command's time, to judge by what the player saw."""
    settles: ClassVar[bool] = False
    """In step, but only up to `tick.horizon`. It notes in its writes how far it has got."""
    side: ClassVar[Side] = Side.ANY

    changed: Callable[[int, type], None]
    """Call it with an entity and a component type after each write. The lists decide what it does."""

    def __init__(self, world: "World") -> None:
        self.world = world

    def process(self, tick: Tick) -> None:
        """Called on every tick, in every phase of the round."""

    def allow(self, entity: int, before: Any, wanted: Any, ticks: int) -> Any:
        """What the server makes of a write that came from the owner, `ticks` after the one before."""
        return wanted

    # The server alone calls the rest.

    def open(self) -> None:
        """The world is new and nobody is in it yet."""

    def joined(self, seat: int) -> None:
        """The seat's `Player` entity has just been made."""

    def left(self, seat: int) -> None:
        """What the seat owns is about to be removed."""

    def start(self) -> None:
        """The countdown begins: choices are final, and the round's times are set."""

    def finish(self) -> None:
        """The round is over, and its result is about to be taken."""

    def close(self) -> None:
        """The world is about to be thrown away."""


class Pilot(Protocol):
    """Whatever plays a seat: a bot, or the controls in a window."""

    def inputs(self, scene: "Scene", tick: Tick) -> Sequence[Any]:
        """The game's inputs since the last tick, oldest first. They are spread evenly over this one."""
