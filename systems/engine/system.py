"""What a system is, and what it declares."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from systems.engine.tick import Tick
from systems.engine.world import World

W = TypeVar("W", bound=World, default=World, covariant=True)


class Side(Enum):
    """Where a system can stand."""

    ANY = "either list"
    SERVER = "the server's list"
    CLIENT = "the client's list"
    VIEW = "the view's list"


class Placement(Enum):
    """What it means for a system to stand where it does."""

    SERVER = "the server's list only: it decides, and its writes are sent when they change"
    IN_STEP = "both lists, reading no input: both sides run it, and nothing is sent after creation"
    PREDICTED = "both lists, reading input: the owner predicts, and reconciles with the server"
    OWNER = "the client's list only: the owner decides, and its writes go up, are checked and relayed"


class Duty(Enum):
    """The jobs that lists cannot do without, each under the name of the engine's system that does it."""

    RECEIVE_INPUT = "ReceiveInput"
    REPLICATE = "Replicate"
    APPLY_REPLICATION = "ApplyReplication"
    SEND_INPUT = "SendInput"
    COUNTDOWN = "Countdown"
    INTERPOLATION = "Interpolation"


class System(Generic[W]):
    """Does one thing, says what it touches, and does not know its side. docs/engine.md has the rules."""

    subject: ClassVar[type | None] = None
    """The component that marks the entities it writes to. Without one, that is any which has its writes."""
    reads: ClassVar[Sequence[type]] = ()
    writes: ClassVar[Sequence[type]] = ()
    creates: ClassVar[Sequence[type]] = ()
    """What it spawns or adds. A client only predicts that, and only from input."""
    reads_input: ClassVar[bool] = False
    needs: ClassVar[Sequence[type["System"]]] = ()
    """Systems that must stand in one list or the other."""
    follows: ClassVar[Sequence[type["System"]]] = ()
    """Systems that must come before it, where they stand in the same list."""
    governs: ClassVar[Sequence[type["System"]]] = ()
    """Systems that may act only on the commands that it lets through, so the server runs them after it."""
    rewinds: ClassVar[Sequence[type["System"]]] = ()
    """Systems whose work it looks at as of a command's time, to judge by what the player saw."""
    needs_history: ClassVar[bool] = True
    """Whether those who rewind it use `world.seen`. If they work out its past themselves, none is kept."""
    settles: ClassVar[bool] = False
    """In step, but only up to `tick.horizon`. It notes in its writes how far it has got."""
    side: ClassVar[Side] = Side.ANY
    duty: ClassVar[Duty | None] = None

    writes_travel: bool = True
    """The plan sets it: what runs in step is not sent."""
    on_change: Callable[[int, type], None] | None = None
    """Takes the place of `world.changed`, where the engine has more to do."""

    def __init__(self, world: W) -> None:
        self.world = world

    def changed(self, entity: int, kind: type) -> None:
        """Call it after each write. The lists decide what it does."""
        if self.on_change is not None:
            self.on_change(entity, kind)
        elif self.writes_travel:
            self.world.changed(entity, kind)

    def process(self, tick: Tick) -> None:
        """Called on every tick, in every phase of the round."""

    def allow(self, entity: int, before: Any, wanted: Any, ticks: int) -> Any:
        """What the server makes of a write that came from the owner, `ticks` after the one before.

        A system may stand in the client's list alone only if it overrides this.
        """
        return before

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
