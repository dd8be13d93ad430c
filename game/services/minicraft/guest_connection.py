"""One client of the s-expression port, without its socket: bytes in, actions out."""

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
BACKLOG_SECONDS = 1.5
"""How far a burst of events may put a guest behind that takes them no faster than its pace."""
MAP_EVENTS = 4
"""A map is reckoned to take a guest as long as so many events."""
UNREAD_SECONDS = 30


class GuestState(Enum):
    NEW = auto()
    REGISTERED = auto()  # It has given its name, and waits for its turn to be seated.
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
    """Racket reads its socket as fast as it is filled, and queues the events out of our sight. So a backlog
    is reckoned, from the `pace` in events a second that the guest is trusted to keep up.
    """

    def __init__(self, origin: str, now: float, pace: float) -> None:
        self.origin, self.opened_at = origin, now
        self.state = GuestState.NEW
        self.name = ""
        self.seat: Seat | None = None
        self.copy = CopyTracker()
        self.actions: deque[tuple[Act | Burial, float]] = deque()
        """Those still to be played, each with the time at which it arrived."""
        self.arrived_at = now
        """Of the one that is being played."""
        self.active_at = now
        """When its player last did something. Clients bury gold by themselves, so that does not count."""
        self.warned_at: float | None = None
        """Since when it is being warned that it will lose its seat."""
        self.unsent = bytearray()
        self.farewell = ""
        """Why nothing more is read from it, once that is so."""
        self._unread = b""
        self._lines = TokenBucket(LINES_A_SECOND, LINE_BURST)
        self._event_seconds, self._busy_until = 1 / pace, now
        self._key_presses = TokenBucket(pace / 3, pace)
        self._blocked_at: float | None = None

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

    def send_event(self, line: str, now: float) -> None:
        """One that has fallen behind misses it, and all that follow until its next map."""
        if self._blocked_at is None and self._busy_until < now + BACKLOG_SECONDS - self._event_seconds:
            self._burden(1, now)
            self.send(line)
        else:
            self.copy.missed(now)

    def wants_map(self, now: float) -> bool:
        if self._blocked_at is not None or not self.copy.wants_map(now):
            return False
        room_seconds = BACKLOG_SECONDS - MAP_EVENTS * self._event_seconds
        return self.copy.blank or self.copy.follows or self._busy_until <= now + room_seconds

    def send_map(self, line: str, now: float) -> None:
        self.send(line)
        self.copy.mapped(now)
        self._burden(MAP_EVENTS, now)

    def sent(self, count: int, now: float) -> None:
        """The socket has taken so many bytes. While it leaves any, nothing is added to them."""
        del self.unsent[:count]
        if not self.unsent:
            self._blocked_at = None
        elif self._blocked_at is None:
            self._blocked_at = now
        elif now - self._blocked_at > UNREAD_SECONDS and not self.farewell:
            self.actions.clear()
            self.farewell = "it has stopped reading"

    def _burden(self, events: int, now: float) -> None:
        self._busy_until = max(self._busy_until, now) + events * self._event_seconds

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
            action = read_action(text)
            self.actions.append((action, now))
            if isinstance(action, Act):
                self.active_at = now
                if self._key_presses.take(now):  # They are events too, but must not crowd out its maps.
                    self._burden(1, now)


def _check_length(line: bytes) -> None:
    if len(line) > LINE_BYTES:
        raise SexpError(f"a line is longer than {LINE_BYTES} bytes")
