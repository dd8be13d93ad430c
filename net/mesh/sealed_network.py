"""A network that seals all that a mesh sends, and shows the mesh only what an admitted peer has sealed."""

import math
from collections import Counter

from net.address import Address
from net.errors import ProtocolError
from net.limits import HANDSHAKE_SECONDS
from net.mesh import greetings
from net.mesh.admission import Access, Admission
from net.mesh.greetings import Verdict
from net.mesh.network import Event, Heard, Network, OtherVersion, Refused, Sighted
from net.mesh.sealed_link import Callee, Caller, Content
from net.mesh.sealed_pulses import SealedPulses
from net.tcp import Closed, Connected, Received

MOST_UNPROVEN = 96
_NOTICE_SECONDS = 2
_HANDOVER_SECONDS = 60  # Keeps our key alive with peers that our multicast does not reach.


class SealedNetwork:
    """A link counts as connected, at either end, once its keys are agreed."""

    def __init__(self, network: Network, access: Access, edition: int, peer: int) -> None:
        self.address, self.close = network.address, network.close
        self.sent_bytes = self.received_bytes = 0
        self._network, self._admission, self._edition = network, Admission(access), edition
        self._pulses = SealedPulses(edition, peer, network.address.port)
        self._callers: dict[int, Caller] = {}
        self._unproven: dict[int, Callee] = {}
        self._proven: dict[int, Callee] = {}
        self._events: list[Event] = []
        self._undialled = 0
        self._now = self._noticed_at = self._handed_over_at = -math.inf

    def poll(self, now: float) -> list[Event]:
        self._now = now
        self._tend()
        for event in self._network.poll(now):
            match event:
                case Heard():
                    self._read_datagram(event)
                case Connected(link) if link in self._callers:
                    self._write(link, self._callers[link].call)
                case Received(link, b"", host):
                    self._accept(link, host)
                case Received(link, data):
                    self._read_link(link, data)
                case Closed(link, cause):
                    caller = self._callers.get(link)
                    unanswered = caller and not caller.is_open and cause == "it hung up"
                    self._lose(link, "it hangs up at once, as version 0.1.0 does" if unanswered else cause)
        events, self._events = self._events, []
        return events

    def multicast(self, data: bytes) -> None:
        sealed = self._pulses.seal(data)
        self.sent_bytes += len(sealed)
        self._network.multicast(sealed)

    def dial(self, address: Address) -> int:
        if not self._admission.follow(address.host):
            self._undialled -= 1  # The network's own numbers count upwards.
            self._events.append(Refused(self._undialled, Verdict.OUTSIDER))
            return self._undialled
        link = self._network.dial(address)
        self._callers[link] = Caller(self._edition, self._admission.access)
        return link

    def write(self, link: int, data: bytes) -> None:
        if caller := self._callers.get(link):
            self._write(link, caller.seal(Content.STREAM, data))

    def hang_up(self, link: int) -> None:
        if self._callers.pop(link, None) or self._proven.pop(link, None) or self._unproven.pop(link, None):
            self._network.hang_up(link)

    def _tend(self) -> None:
        now = self._now
        if now - self._noticed_at >= _NOTICE_SECONDS:
            self._noticed_at, notice = now, greetings.notice(self._edition)
            self.sent_bytes += len(notice)
            self._network.multicast(notice)
            self._pulses.forget_silent(now)
        if now - self._handed_over_at >= _HANDOVER_SECONDS:
            self._handed_over_at = now
            for link, caller in self._callers.items():
                if caller.is_open:
                    self._write(link, caller.seal(Content.PULSE_KEY, self._pulses.handover()))
        for link in [link for link, each in self._unproven.items() if now - each.since > HANDSHAKE_SECONDS]:
            self.hang_up(link)

    def _read_datagram(self, heard: Heard) -> None:
        data, host = heard.data, heard.host
        if (edition := greetings.noticed_edition(data)) is not None:
            if edition != self._edition and self._admission.is_local(host):
                self._events.append(OtherVersion(host))
        elif not self._admission.is_local(host):
            return
        elif pulse := self._pulses.open(data, self._now):
            self.received_bytes += len(data)
            self._events.append(Heard(pulse, host))
        elif sender := self._pulses.unknown_sender(data):
            self._events.append(Sighted(sender[0], Address(host, sender[1])))

    def _accept(self, link: int, host: str) -> None:
        """In a crowd the oldest link of the pushiest host goes, and those from afar go first."""
        unproven = self._unproven
        unproven[link] = Callee(self._edition, self._admission, host, self._now)
        if len(unproven) > MOST_UNPROVEN:
            counts = Counter(each.host for each in unproven.values())
            self.hang_up(
                max(unproven, key=lambda each: (not unproven[each].near, counts[unproven[each].host]))
            )

    def _read_link(self, link: int, data: bytes) -> None:
        self.received_bytes += len(data)
        try:
            if caller := self._callers.get(link):
                self._read_as_caller(link, caller, data)
            elif callee := self._proven.get(link) or self._unproven.get(link):
                self._read_as_callee(link, callee, data)
        except ProtocolError as error:
            self._lose(link, str(error))

    def _read_as_caller(self, link: int, caller: Caller, data: bytes) -> None:
        if reply := caller.feed(data):
            self._write(link, reply + caller.seal(Content.PULSE_KEY, self._pulses.handover()))
            self._events.append(Connected(link))
        elif caller.refusal:
            self.hang_up(link)
            self._events.append(Refused(link, caller.refusal))

    def _read_as_callee(self, link: int, callee: Callee, data: bytes) -> None:
        """A refused caller is left to hang up: closing on unread bytes could cost it the reason."""
        if reply := callee.feed(data, self._now):
            self._write(link, reply)
            if callee.refusal is Verdict.OTHER_VERSION:
                self._events.append(OtherVersion(callee.host))
        if callee.is_open and link in self._unproven:
            self._proven[link] = self._unproven.pop(link)
            self._events.append(Received(link, b"", callee.host))
        for content, record in callee.records():
            if content is Content.PULSE_KEY:
                self._pulses.take_over(record, self._now)
            else:
                self._events.append(Received(link, record, callee.host))

    def _lose(self, link: int, cause: str) -> None:
        if link in self._callers or link in self._proven:
            self._events.append(Closed(link, cause))
        self.hang_up(link)

    def _write(self, link: int, data: bytes) -> None:
        self.sent_bytes += len(data)
        self._network.write(link, data)
