"""One peer's end of the mesh. It has no sockets and no clock of its own, and knows no game.

One rule repairs everything, be it a first meeting, a stalled link, a healed split or a fact whose
author died while telling it: a peer that stays behind another asks it to resend, and that one dials
a new link, which begins with all that it knows.
"""

import itertools
import math
from collections import deque
from collections.abc import Container
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any, Protocol

from net.address import Address
from net.errors import ProtocolError
from net.limits import CHAT_CHARACTERS, TICK_HZ
from net.mesh import voices, wire
from net.mesh.clock import MeshClock
from net.mesh.greetings import Verdict
from net.mesh.hails import Hails
from net.mesh.links import IncomingLinks, OutgoingLink
from net.mesh.network import Heard, Network, OtherVersion, Refused, Sighted
from net.mesh.relay import BUSY_PULSE_SECONDS, IDLE_PULSE_SECONDS, Relay
from net.mesh.remote_peer import SILENCE_SECONDS, RemotePeer
from net.mesh.wire import (
    MESSAGES,
    Chat,
    Introduction,
    Note,
    PeerAddress,
    PulseHeader,
    RelayedPulse,
    Sender,
    Update,
)
from net.records import Record, Schema
from net.tcp import Closed, Connected, Received
from net.text import plain
from net.voice import FRAME_BYTES

HEARTBEAT_SECONDS = 0.5
_HAIL_LOST_SECONDS = 300
_HAIL_STRANGER_SECONDS = 5
_HAIL_DELAY_SECONDS = 0.3  # Multicast, where it works, gets there first.
_TIMED_PULSES = 256


class Member(Protocol):
    """The game's side of a mesh."""

    @property
    def digest(self) -> int: ...

    def everything(self) -> bytes:
        """The records of all that must arrive."""

    def told(self, peer: int, records: list[Record], *, overtaken: bool) -> None:
        """`overtaken` is true for a pulse that came after a newer one."""

    def said(self, peer: int, text: str) -> None: ...

    def lost(self, peer: int, *, announced: bool) -> None: ...

    def met_stranger(self, host: str) -> None:
        """A peer there runs another edition of the game."""

    def refused(self, address: Address, verdict: Verdict) -> None: ...


class Mesh:
    def __init__(self, member: Member, network: Network, schema: Schema, peer: int, now: float) -> None:
        self.clock = MeshClock(now)
        self.remotes: dict[int, RemotePeer] = {}
        self.hails = Hails(network)
        self.sent_bytes = self.received_bytes = 0
        self.sizes: dict[str, int] = {}
        """The bytes received of each component."""
        self.hear_speech: voices.Hear = lambda peer, serial, frame: None
        self._member, self._network, self._schema = member, network, schema
        self._peer, self._now = peer, now
        self._incoming = IncomingLinks(network)
        self._departed: deque[int] = deque(maxlen=4 * wire.MOST_PEERS)
        self._link_serials = itertools.count()
        self._serial = self._revision = 0
        self._sent_at: dict[int, float] = {}
        self._pulsed_at = self._heartbeat_at = -math.inf
        self._streamed = b""

    def join(self, address: Address, seconds: float) -> OutgoingLink:
        """Keeps dialling an address until whoever is there is known or refuses us, or the time is up."""
        hail = self.hails.add(None, address, self._now, self._now + seconds)
        assert hail
        return hail.outgoing

    def receive(self, now: float) -> None:
        """Reads all that has arrived before it judges who is silent: the stall may have been ours."""
        self._now = now
        self.clock.advance(now)
        for event in self._network.poll(now):
            match event:
                case Heard(data) if voices.is_speech(data):
                    self.received_bytes += len(data)
                    peer, _, serial, _ = voices.DATAGRAM.unpack_from(data)
                    self._read_speech(peer, serial, data[voices.DATAGRAM.size :])
                case Heard(data, host):
                    with suppress(ProtocolError):
                        self._read_pulse(data, host, by_multicast=True)
                case Received():
                    self._read_link(event)
                case Connected(link):
                    if outgoing := self._outgoing_with(link):
                        outgoing.connected(link, now)
                        self._write(outgoing, MESSAGES.frame(self._introduction()))
                case Closed(link, cause):
                    self._incoming.drop(link)
                    if outgoing := self._outgoing_with(link):
                        outgoing.closed(link, cause)
                case Refused(link, verdict):
                    if outgoing := self._outgoing_with(link):
                        outgoing.refused(link, verdict)
                        self._member.refused(outgoing.address, verdict)
                case Sighted(peer, address):
                    taken = any(each.outgoing.address == address for each in self.remotes.values())
                    if not taken and peer not in self.remotes and self._is_welcome(peer):
                        self.hails.sighted(peer, address, now)
                case OtherVersion(host):
                    self._member.met_stranger(host)
        for remote in list(self.remotes.values()):
            if remote.is_silent(now):
                self._drop(remote, announced=False)
            else:
                remote.outgoing.tend(now)
        self.hails.tend(self.remotes, now)
        self._incoming.sweep([remote.link for remote in self.remotes.values()], now)

    def send(self, lasting: bytes, streamed: bytes, announced: bytes) -> None:
        """Call it after each `receive`, with records as `Sharing` sorts them."""
        now, digest = self._now, self._member.digest
        behind = [remote for remote in self.remotes.values() if remote.is_behind(digest, now)]
        relayed = [remote for remote in self.remotes.values() if remote.needs_relay(now)]
        frames: dict[OutgoingLink, bytes] = {}  # One write to a link makes one segment.
        if lasting:
            self._revision = (self._revision + 1) % 256
            update = MESSAGES.frame(Update(lasting))
            frames = dict.fromkeys(self._all_outgoing(), update)  # A hail's link may become a peer's.
        heartbeat = now - self._heartbeat_at >= HEARTBEAT_SECONDS
        pause = IDLE_PULSE_SECONDS if streamed == self._streamed and not behind else BUSY_PULSE_SECONDS
        due = [each for each in relayed if lasting or each.relay.is_overdue(each.outgoing.link, now)]
        if heartbeat or announced or due or now - self._pulsed_at >= pause:
            header = self._next_header()
            self._multicast_pulse(header, streamed + announced, behind, heartbeat=heartbeat)
            for remote in self.remotes.values():
                if remote not in relayed:
                    remote.relay = Relay()  # Multicast may lose this one, so a relay would start afresh.
                    continue
                relay, outgoing, resend = remote.relay, remote.outgoing, remote in behind
                relay.owes_note |= heartbeat or resend
                news = relay.unsent(outgoing.link, streamed) + announced
                if news or resend or remote in due:
                    notes = [remote.note(now, resend=resend)] if relay.owes_note else []
                    frames[outgoing] = frames.get(outgoing, b"") + wire.frame_relayed(header, notes, news)
                    relay.sent(outgoing.link, streamed, now)
            self._streamed, self._heartbeat_at = streamed, now if heartbeat else self._heartbeat_at
        for outgoing, frame in frames.items():
            self._write(outgoing, frame)

    def say(self, text: str) -> None:
        self._tell([each.outgoing for each in self.remotes.values()], Chat(text))

    def speak(self, serial: int, frame: bytes) -> None:
        """To those who have asked for it."""
        listeners = [each for each in self.remotes.values() if each.voice.wants_ours]
        relayed = [each.outgoing for each in listeners if each.needs_relay(self._now)]
        if len(relayed) < len(listeners):
            self._multicast(voices.DATAGRAM.pack(*self._signature, serial, voices.MARK) + frame)
        if relayed:
            self._tell(relayed, voices.Speech(serial, frame))

    def ask_for_speech(self, peers: Container[int]) -> None:
        """Of these, and of no others."""
        for peer, remote in self.remotes.items():
            if wish := remote.voice.wish(remote.outgoing.link, peer in peers):
                self._tell([remote.outgoing], wish)

    def leave(self) -> None:
        header = self._next_header(leaving=True)
        self._multicast(wire.pack_pulse(header, [], b""))
        for remote in self.remotes.values():
            self._write(remote.outgoing, wire.frame_relayed(header, [], b""))
        self._network.close()

    def _next_header(self, *, leaving: bool = False) -> PulseHeader:
        self._serial = (self._serial + 1) % 2**16
        self._pulsed_at = self._sent_at[self._serial % _TIMED_PULSES] = self._now
        time_ms = min(int(self.clock.present * 1000 / TICK_HZ), wire.LATEST_MS)
        state = self._serial, time_ms, self._revision, self._member.digest
        return PulseHeader(*self._signature, *state, leaving, notes=0)

    def _multicast_pulse(
        self, header: PulseHeader, records: bytes, behind: list[RemotePeer], *, heartbeat: bool
    ) -> None:
        """While multicast links us with none of the others, bare heartbeats test whether it has come back."""
        now, remotes = self._now, self.remotes.values()
        if not remotes or any(each.hears_our_multicast or each.reached_by_multicast(now) for each in remotes):
            notes = [each.note(now, resend=each in behind) for each in (remotes if heartbeat else behind)]
            self._multicast(wire.pack_pulse(header, notes, records))
        elif heartbeat:
            self._multicast(wire.pack_pulse(header, [], records))

    def _multicast(self, pulse: bytes) -> None:
        self._network.multicast(pulse)
        self.sent_bytes += len(pulse)

    def _read_pulse(self, data: bytes, host: str, *, by_multicast: bool) -> None:
        header, _ = wire.HEADER.unpack(data)
        if not self._is_welcome(header.peer):
            return
        notes, records = wire.unpack_rest(header, data, self._schema, self.sizes)
        remote, now = self._meet(header, host), self._now
        if by_multicast:
            remote.multicast_at = now
            self.received_bytes += len(data)
        if not remote.take(header, now, by_multicast=by_multicast):
            return
        if header.leaving:
            self._drop(remote, announced=True)
            return
        stamp = header.time_ms * TICK_HZ / 1000
        self.clock.heard(stamp)
        for note in notes:
            if note.peer == self._peer and remote.pulse is header:
                self._read_note(remote, note, stamp)
        self._member.told(remote.peer, records, overtaken=remote.pulse is not header)

    def _read_note(self, remote: RemotePeer, note: Note, stamp: float) -> None:
        remote.hears_our_multicast = note.by_multicast
        if note.resend and self._now - remote.outgoing.opened_at > remote.patience:
            remote.outgoing.renew()
        if (self._serial - note.serial) % 2**16 < _TIMED_PULSES:
            trip = self._now - self._sent_at.get(note.serial % _TIMED_PULSES, math.inf) - note.held_ms / 1000
            if trip >= 0 and remote.time_trip(trip):
                self.clock.measured(stamp, trip)

    def _read_link(self, event: Received[int]) -> None:
        self.received_bytes += len(event.data)
        try:
            for sender, message in self._incoming.read(event, self._now):
                self._read_message(sender, message, event)
        except ProtocolError:
            self._incoming.drop(event.link)

    def _read_message(self, sender: Sender, message: Any, event: Received[int]) -> None:
        peer, remote = sender.peer, self.remotes.get(sender.peer)
        match message:
            case Introduction():
                self._read_introduction(message, event)
            case Update(records) if remote and remote.link == event.link:
                remote.revision = (remote.revision + 1) % 256
                self._member.told(peer, self._schema.decode(records, sizes=self.sizes), overtaken=False)
            case RelayedPulse(rest):
                self._read_pulse(wire.SENDER.pack(sender) + rest, event.host, by_multicast=False)
            case Chat(text) if remote and remote.chat.take(self._now):
                self._member.said(peer, plain(text, CHAT_CHARACTERS))
            case voices.Listen(wanted) if remote and remote.link == event.link:
                remote.voice.wants_ours = wanted
            case voices.Speech(serial, frame):
                self._read_speech(peer, serial, frame)

    def _read_speech(self, peer: int, serial: int, frame: bytes) -> None:
        remote = self.remotes.get(peer)
        if remote and len(frame) <= FRAME_BYTES and remote.voice.admits(serial, self._now):
            self.hear_speech(peer, serial, frame)

    def _read_introduction(self, introduction: Introduction, event: Received[int]) -> None:
        if not self._is_welcome(introduction.peer):
            raise ProtocolError("that peer cannot play with us")
        records = self._schema.decode(introduction.records, sizes=self.sizes)
        remote = self._meet(introduction, event.host)
        if introduction.serial > remote.link_serial:
            remote.link, remote.link_serial, remote.revision = (
                event.link,
                introduction.serial,
                introduction.revision,
            )
            remote.voice.wants_ours = False
            self._member.told(remote.peer, records, overtaken=False)
        for other in introduction.others:
            if other.peer not in self.remotes and other.peer != self._peer:
                ip, now = IPv4Address(other.ipv4), self._now
                address = Address(event.host if ip.is_loopback else str(ip), other.port)
                self.hails.add(other.peer, address, now + _HAIL_DELAY_SECONDS, now + _HAIL_STRANGER_SECONDS)

    def _is_welcome(self, peer: int) -> bool:
        if peer == self._peer or peer in self._departed:
            return False
        return peer in self.remotes or len(self.remotes) < wire.MOST_PEERS

    def _meet(self, sender: PulseHeader | Introduction, host: str) -> RemotePeer:
        if sender.peer not in self.remotes:
            address = Address(host, sender.port)
            outgoing = self.hails.adopt(sender.peer, address, self._now)
            outgoing = outgoing or OutgoingLink(self._network, address, self._now, eager=True)
            self.remotes[sender.peer] = RemotePeer(sender.peer, outgoing, self._now, self._now)
        remote = self.remotes[sender.peer]
        if self._now - remote.outgoing.opened_at > SILENCE_SECONDS:
            # It may have moved since we last got through.
            remote.outgoing.address = Address(host, sender.port)
        return remote

    def _drop(self, remote: RemotePeer, *, announced: bool) -> None:
        del self.remotes[remote.peer]
        remote.outgoing.close()
        if announced:
            self._departed.append(remote.peer)
        else:
            self.hails.add(remote.peer, remote.outgoing.address, self._now, self._now + _HAIL_LOST_SECONDS)
        self._member.lost(remote.peer, announced=announced)

    @property
    def _signature(self) -> tuple[int, int]:
        return self._peer, self._network.address.port

    def _introduction(self) -> Introduction:
        others = tuple(
            PeerAddress(peer, int(IPv4Address(remote.outgoing.address.host)), remote.outgoing.address.port)
            for peer, remote in self.remotes.items()
        )
        serial = next(self._link_serials)
        return Introduction(*self._signature, serial, self._revision, others, self._member.everything())

    def _all_outgoing(self) -> list[OutgoingLink]:
        return [each.outgoing for each in self.remotes.values()] + [each.outgoing for each in self.hails]

    def _outgoing_with(self, link: int) -> OutgoingLink | None:
        return next((outgoing for outgoing in self._all_outgoing() if link in outgoing), None)

    def _tell(self, links: list[OutgoingLink], message: object) -> None:
        frame = MESSAGES.frame(message)
        for outgoing in links:
            self._write(outgoing, frame)

    def _write(self, outgoing: OutgoingLink, frame: bytes) -> None:
        self.sent_bytes += outgoing.write(frame)
