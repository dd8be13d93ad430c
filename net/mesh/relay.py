"""How often pulses go out, and which of them go over TCP to a peer that multicast does not reach."""

import math
from dataclasses import dataclass

BUSY_PULSE_SECONDS, IDLE_PULSE_SECONDS = 0.045, 0.12
RELAY_IDLE_SECONDS = 0.245  # A peer's patience must outlast the difference, plus one resend by TCP.


@dataclass(slots=True)
class Relay:
    """What one peer has had from us over TCP.

    TCP loses nothing, and a segment's overhead is several times the pulse in it. So nothing is said
    twice on one link, and a pulse without news goes only as a sign of life. News is never held back.
    """

    owes_note: bool = True
    """A heartbeat's note waits for the next pulse that goes anyway."""
    _link: int | None = None
    _streamed: bytes = b""
    _sent_at: float = -math.inf

    def is_overdue(self, link: int | None, now: float) -> bool:
        return link != self._link or now - self._sent_at >= RELAY_IDLE_SECONDS

    def unsent(self, link: int | None, streamed: bytes) -> bytes:
        """What went by an earlier link may never have arrived."""
        return b"" if (link, streamed) == (self._link, self._streamed) else streamed

    def sent(self, link: int | None, streamed: bytes, now: float) -> None:
        self._link, self._streamed, self._sent_at, self.owes_note = link, streamed, now, False
