"""One client of the s-expression door, without its socket: bytes in, actions out."""

from collections import deque
from enum import Enum, auto

from components.minicraft import Act, Burial
from game.server.seats import Seat
from game.services.minicraft.copy_tracker import CopyTracker
from game.services.minicraft.protocol import read_action, read_registration
from game.services.minicraft.sexp import SexpError
from net.limits import TICK_HZ, TokenBucket

LINE_BYTES = 1024
LINES_A_SECOND = TICK_HZ  # As many as can be played.
LINE_BURST = 600


class GuestState(Enum):
    NEW = auto()
    REGISTERED = auto()  # It has given its name, and gets a seat with this tick.
    PLAYING = auto()
    LEAVING = auto()  # Nothing more is read, and what it has asked for is played out.
    GONE = auto()


NEXT_STATES = {
    GuestState.NEW: {GuestState.REGISTERED, GuestState.GONE},
    GuestState.REGISTERED: {GuestState.PLAYING, GuestState.GONE},
    GuestState.PLAYING: {GuestState.LEAVING, GuestState.GONE},
    GuestState.LEAVING: {GuestState.GONE},
    GuestState.GONE: set(),
}


class GuestConnection:
    def __init__(self, origin: str, now: float) -> None:
        self.origin, self.opened_at = origin, now
        self.state = GuestState.NEW
        self.name = ""
        self.seat: Seat | None = None
        self.copy = CopyTracker()
        self.actions: deque[tuple[Act | Burial, float]] = deque()
        """Those still to be played, each with the time at which it arrived."""
        self.arrived_at = now
        """Of the one that is being played."""
        self.unsent = bytearray()
        self.farewell = ""
        """Why nothing more is read from it, once that is so."""
        self._unread = b""
        self._lines = TokenBucket(LINES_A_SECOND, LINE_BURST)

    def become(self, state: GuestState) -> None:
        assert state in NEXT_STATES[self.state], f"{self.state} cannot become {state}"
        self.state = state

    def receive(self, data: bytes, now: float) -> None:
        """No data means that it has hung up. The lines before a bad one still count."""
        if self.farewell:
            return
        if not data:
            self.farewell = "it hung up in the middle of a line" if self._unread.strip() else "it hung up"
            return
        *lines, self._unread = (self._unread + data).split(b"\n")
        try:
            for line in lines:
                self._take(line, now)
            _check_length(self._unread)
        except SexpError as error:
            self.farewell = str(error)

    def send(self, line: str) -> None:
        self.unsent += f"{line}\n".encode()

    def _take(self, line: bytes, now: float) -> None:
        _check_length(line)
        if not self._lines.take(now):
            self.actions.clear()
            raise SexpError(f"it sent more than {LINES_A_SECOND} lines a second")
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise SexpError("a line is not UTF-8") from None
        if self.state is GuestState.NEW:
            self.name = read_registration(text)
            self.become(GuestState.REGISTERED)
        else:
            self.actions.append((read_action(text), now))


def _check_length(line: bytes) -> None:
    if len(line) > LINE_BYTES:
        raise SexpError(f"a line is longer than {LINE_BYTES} bytes")
