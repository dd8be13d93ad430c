"""What we know of one other peer."""

import math
from collections import deque
from dataclasses import dataclass, field

from net.datagrams import widen
from net.limits import CHAT_BURST, CHAT_LINES_A_SECOND, DATAGRAMS_A_SECOND, TokenBucket
from net.mesh.links import OutgoingLink
from net.mesh.relay import IDLE_PULSE_SECONDS, RELAY_IDLE_SECONDS, Relay
from net.mesh.voices import VoiceTerms
from net.mesh.wire import Note, PulseHeader

SILENCE_SECONDS = 1.5
_PATIENCE_SECONDS = 0.35
_MULTICAST_SECONDS = 0.75
_REMEMBERED_PULSES = 64


@dataclass(slots=True, eq=False)
class RemotePeer:
    peer: int
    outgoing: OutgoingLink
    met_at: float
    heard_at: float
    multicast_at: float = -math.inf
    hears_our_multicast: bool = False
    relay: Relay = field(default_factory=Relay)
    voice: VoiceTerms = field(default_factory=VoiceTerms)

    link: int | None = None
    """The link from it that counts. None until it has introduced itself."""
    link_serial: int = -1
    revision: int = 0
    """That of the last `Introduction` or `Update` from it."""
    pulse: PulseHeader | None = None
    """Its newest."""

    round_trip: float = 0.0
    jitter: float = 0.0
    loss: float = 0.0
    pulses: TokenBucket = field(default_factory=lambda: TokenBucket(DATAGRAMS_A_SECOND, DATAGRAMS_A_SECOND))
    chat: TokenBucket = field(default_factory=lambda: TokenBucket(CHAT_LINES_A_SECOND, 2 * CHAT_BURST))

    _serials: deque[int] = field(default_factory=lambda: deque(maxlen=_REMEMBERED_PULSES))
    _slack: float = 0.0
    """How much longer than usual it may pause between pulses, because they come over TCP."""
    _mismatch: tuple[int, ...] | None = None
    _mismatch_since: float = 0.0
    _compared: int | None = None

    @property
    def patience(self) -> float:
        """How long a message from it may take before something is wrong."""
        return _PATIENCE_SECONDS + self.round_trip

    def take(self, pulse: PulseHeader, now: float, *, by_multicast: bool) -> bool:
        """Whether this pulse is news. One may come on several interfaces, and over TCP as well."""
        if pulse.serial in self._serials or not self.pulses.take(now):
            return False
        steps = widen(pulse.serial, self.pulse.serial) - self.pulse.serial if self.pulse else 1
        if steps <= -_REMEMBERED_PULSES // 2:  # We may have had it by the other way, and forgotten.
            return False
        self._serials.append(pulse.serial)
        # A pulse that was overtaken has been counted as lost, and now makes up for that.
        # Over TCP a gap is of pulses that were left out.
        missed = (steps - 1 if steps > 0 else -1) if by_multicast else 0
        self.loss += (missed - self.loss * max(steps, 0)) / max(steps, 100)
        if steps > 0:
            self.pulse, self.heard_at = pulse, now
            self._slack = 0.0 if by_multicast else RELAY_IDLE_SECONDS - IDLE_PULSE_SECONDS
        return True

    def is_silent(self, now: float) -> bool:
        """A peer may stall for as long on TCP as on multicast."""
        return now - self.heard_at > SILENCE_SECONDS + self._slack

    def time_trip(self, seconds: float) -> bool:
        """Whether the trip was an ordinary one, and not held up by a stall at either end."""
        usual = self.round_trip or seconds
        ordinary = seconds < 2 * usual + 0.03
        seconds = min(seconds, 2 * usual + 0.03)
        self.jitter += (abs(seconds - usual) - self.jitter) * 0.2
        self.round_trip = usual + (seconds - usual) * 0.2
        return ordinary

    def is_behind(self, digest: int, now: float) -> bool:
        """Whether we lack something that it has, and have waited long enough for that to arrive by itself."""
        mismatch: tuple[int, ...] | None = None
        if self.link is None:
            mismatch = ()
        elif self.pulse and (self.pulse.revision, self.pulse.digest) != (self.revision, digest):
            mismatch = (self.revision, self.pulse.digest, digest)
        if mismatch != self._mismatch:
            self._mismatch, self._mismatch_since = mismatch, now
            if mismatch:
                # A new digest may have waited to be sent, and an old one may yet follow ours.
                self._mismatch_since += self._slack if mismatch[1] == self._compared else -self._slack
        self._compared = self.pulse.digest if self.pulse else None
        return mismatch is not None and now - self._mismatch_since > self.patience

    def reached_by_multicast(self, now: float) -> bool:
        return now - self.multicast_at < _MULTICAST_SECONDS

    def needs_relay(self, now: float) -> bool:
        """What it said of our multicast may be out of date if we no longer hear its own."""
        return not (self.hears_our_multicast and self.reached_by_multicast(now))

    def note(self, now: float, *, resend: bool) -> Note:
        held_ms = min(round(1000 * (now - self.heard_at)), 0xFFFF) if self.pulse else 0xFFFF
        serial = self.pulse.serial if self.pulse else 0
        return Note(self.peer, serial, held_ms, self.reached_by_multicast(now), resend)
