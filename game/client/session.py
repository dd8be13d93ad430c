"""What a play screen needs of whatever it shows: a seat on a server, a replay or a game between peers."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from game.client.room_news import RoomNews
from game.client.voice_line import VoiceLine
from game.maps import Map
from net.messages import Reason, Said
from net.scores import Earned
from systems.engine.scene import Scene
from systems.engine.tick import Pilot

CHAT_LINES = 200


@dataclass(slots=True)
class Traffic:
    """For the net graph. Byte counts only ever grow, and leave out the headers of IP, UDP and TCP."""

    sent_bytes: int = 0
    received_bytes: int = 0
    by_component: dict[str, int] = field(default_factory=dict)
    round_trip_ms: float = 0
    jitter_ms: float = 0
    loss_percent: float = 0
    clock_offset_ms: float = 0
    """How far the shared clock still is from its best estimate."""
    delay_ms: float = 0
    """How far behind the shared clock remote things are shown."""
    echoes: deque[float] = field(default_factory=lambda: deque(maxlen=4096))
    """Recent times from sending an input to seeing it or a later one come back, in seconds."""
    transport: str = ""
    watched: bool = False
    """Set it while the graph is shown: only then is loss measured, which costs a few bytes."""


def echo_ms(traffics: Iterable[Traffic]) -> dict[str, float | None]:
    """The median and the 99th percentile of all their echoes."""
    echoes = sorted(seconds * 1000 for traffic in traffics for seconds in traffic.echoes)
    return {f"p{n}": round(echoes[(len(echoes) - 1) * n // 100], 2) if echoes else None for n in (50, 99)}


@dataclass(frozen=True, slots=True)
class Ending:
    """Why a session is over, in one line."""

    text: str
    normal: bool = False
    reason: Reason | None = None
    new_key: bytes = b""
    """The server has this key in place of the remembered one, and the player may choose to trust it."""


class Session(ABC):
    def __init__(self) -> None:
        self.scene: Scene | None = None
        """A new one for each round. Build its views at once, and draw them when it is `ready`."""
        self.room, self.map = "", Map()
        self.waiting = False
        """It watches this round, and has a seat in the next."""
        self.news = RoomNews()
        self.pilot: Pilot | None = None
        self.chat: deque[Said] = deque(maxlen=CHAT_LINES)
        self.earned: deque[Earned] = deque(maxlen=4)
        """The player's results on a server, until someone takes them to be kept."""
        self.voice: VoiceLine | None = None
        """None where there can be nobody to talk to."""
        self.traffic = Traffic()
        self.notice = ""
        """What the player is waiting for, or what is wrong with the link."""
        self.ending: Ending | None = None

    @abstractmethod
    def update(self, now: float) -> None:
        """Call it once a frame with `time.perf_counter()`. It never blocks."""

    def say(self, text: str) -> None:  # noqa: B027
        """Sends a line of chat, where there is anyone to hear it."""

    def leave(self) -> None:
        """Ends the session and frees what it holds. Calling it again does no harm."""
        self.ending = self.ending or Ending("You left.", normal=True)
        if self.scene:
            self.scene.close()
            self.scene = None
