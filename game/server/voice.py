"""Forwards speech without decoding it. A room in which nobody has spoken costs it nothing."""

import itertools
import math
from dataclasses import dataclass, field

from components.round import Phase
from game.errors import Denial
from game.server import occupancy
from game.server.connection import Connection
from game.server.room import Room
from game.server.seats import Member
from net import voice
from net.datagrams import CHALLENGE
from net.limits import CHAT_CHARACTERS, TokenBucket
from net.messages import NO_SEAT, Said
from net.text import plain, skeleton
from net.voice import Listen, Spoken, Talker, VoiceRules

OFF_TEXT = "This server has voice chat turned off."
SILENCED_TEXT = "The host has silenced you."
OPERATOR_TEXT = "The server's operator has silenced you."
BUSY_TEXT = "The server is too busy to pass on your voice. Wait a moment."

TURN_FRAMES = 10
"""Who hears a talker is decided once for so many frames."""
FLOOR_SECONDS = 0.5
"""A talker whose last frame was lost keeps their place among a listener's four for this long."""
# Frames delivered a second. One costs the server about 3 µs, and the game must keep most of the core.
ROOM_DELIVERIES, SERVER_DELIVERIES = 12_000, 40_000
_CLOGGED_BYTES = 2048
_COMPLAINT_SECONDS = 30
_NUMBERS = 0xFFFF


@dataclass(slots=True, eq=False)
class _Party:
    """A member who listens, talks or both."""

    member: Member
    number: int
    listens: bool = False
    by_udp: bool = False
    muted: frozenset[int] = frozenset()
    floor: dict["_Party", float] = field(default_factory=dict)
    """Those whom it hears now, each until when."""
    told: dict["_Party", Talker] = field(default_factory=dict)
    rules: VoiceRules = field(default_factory=VoiceRules)

    allowance: TokenBucket = field(default_factory=voice.frame_allowance)
    audience: list["_Party"] = field(default_factory=list)
    frames_left: int = 0
    turn_ends_at: float = -math.inf
    complained_at: float = -math.inf


class _Channel:
    """One room's."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.parties: dict[Connection, _Party] = {}
        self.silenced: dict[bytes, str] = {}
        """Names by `Connection.speaker`, so that coming back under another does not help."""
        self.deliveries = TokenBucket(ROOM_DELIVERIES, ROOM_DELIVERIES)
        self._numbers = itertools.count()

    def party(self, member: Member) -> _Party:
        if member.connection not in self.parties:
            taken = {each.number for each in self.parties.values()}
            while (number := 1 + next(self._numbers) % _NUMBERS) in taken:
                pass
            self.parties[member.connection] = _Party(member, number)
        return self.parties[member.connection]


def in_earshot(room: Room, talker: Member, listener: Member) -> bool:
    """Outside a round everyone hears everyone. A spectator could pass on a team's plans, so hears none."""
    if room.world.round.phase not in (Phase.COUNTDOWN, Phase.PLAYING):
        return True
    seat, other = talker.seat_in_world, listener.seat_in_world
    if seat is None:
        return other is None
    if room.game.teams and (other is None or room.world.team(other) != room.world.team(seat)):
        return False
    shared = room.world.audiences[seat][:-1]  # All that the talker is sent but their own: so their zone too.
    return all(journal in room.world.audiences[other] for journal in shared)


def may_silence(room: Room, member: Member) -> bool:
    """The host may. A world from Host Game has no lobby, and so no host: there it is whoever opened it."""
    if member.seat is None:
        return False
    return member.seat.presence.host or (room.options.with_parent and member.seat is occupancy.senior(room))


class VoiceRelay:
    def __init__(self, allowed: bool) -> None:
        self._allowed = allowed
        self._channels: dict[Room, _Channel] = {}
        self._operator_silenced: frozenset[bytes] = frozenset()
        self._deliveries = TokenBucket(SERVER_DELIVERIES, SERVER_DELIVERIES)
        self.waiting: list[tuple[_Channel, _Party, bytes]] = []
        """Frames that go out behind this tick's snapshots."""

    def listen(self, room: Room, member: Member, wish: Listen) -> None:
        channel = self._channel(room)
        party = channel.party(member)
        party.listens, party.by_udp, party.muted = wish.wanted, wish.by_udp, voice.unpack_numbers(wish.muted)
        for talker in list(party.floor):
            if not party.listens or talker.number in party.muted:
                del party.floor[talker]
                talker.audience = [each for each in talker.audience if each is not party]
        self._tell_rules(channel, party)

    def take(self, room: Room, member: Member, datagram: bytes, now: float) -> None:
        """A frame that is malformed, too large or one too many is dropped."""
        if 0 <= len(datagram) - voice.UP_HEADER.size <= voice.FRAME_BYTES:
            channel = self._channel(room)
            party = channel.party(member)
            if party.allowance.take(now):
                self.waiting.append((channel, party, datagram))

    def forward(self, now: float) -> None:
        waiting, self.waiting = self.waiting, []
        for channel, talker, datagram in waiting:
            if talker.member.connection not in channel.parties or not channel.room.has_world:
                continue
            if not talker.frames_left or now >= talker.turn_ends_at:
                self._begin_turn(channel, talker, now)
            talker.frames_left -= 1
            frame = datagram[voice.UP_HEADER.size :]
            spoken = voice.UP_HEADER.pack(talker.number, CHALLENGE) + datagram[:2] + frame
            for listener in talker.audience:
                connection = listener.member.connection
                if listener.by_udp and connection.address is not None:
                    connection.datagrams.append((connection.sealer.seal(spoken), connection.address))
                elif len(connection.unsent) < _CLOGGED_BYTES:
                    connection.send(Spoken(spoken))
            if not frame:
                self._end_turn(talker)

    def silence(self, room: Room, host: Member, name: str, silenced: bool) -> None:
        """Raises Denial."""
        channel = self._channel(room)
        others = [(each.connection.speaker, each.name) for each in room.members.values() if each is not host]
        named = [
            (speaker, known)
            for speaker, known in [*others, *channel.silenced.items()]
            if skeleton(known) == skeleton(name) and (silenced or speaker in channel.silenced)
        ]
        if not named:
            raise Denial(
                "Nobody else here has that name." if silenced else "Nobody of that name is silenced."
            )
        speaker, name = named[0]
        others_too = [known for each, known in others if each == speaker and known != name]
        if not silenced:
            del channel.silenced[speaker]
        elif speaker in channel.silenced:
            raise Denial(f"{name} is silenced already, as {channel.silenced[speaker]}.")
        else:
            channel.silenced[speaker] = name
            if len(channel.silenced) > voice.MOST_SILENCED:
                del channel.silenced[next(iter(channel.silenced))]
        names = ", ".join([name, *others_too])  # They share an account or, with none, an address.
        news = f"{host.name} silenced {names}." if silenced else f"{host.name} lets {names} speak."
        room.tell(Said(NO_SEAT, "", plain(news, CHAT_CHARACTERS)))
        self._tell_everyone(channel)

    def silence_everywhere(self, speakers: frozenset[bytes]) -> None:
        """The operator's choice, in place of the last. It binds hosts too."""
        self._operator_silenced = speakers
        for channel in self._channels.values():
            self._tell_everyone(channel)

    def forget(self, room: Room, connection: Connection) -> None:
        channel = self._channels.get(room)
        if channel and (gone := channel.parties.pop(connection, None)):
            self._end_turn(gone)
            for party in channel.parties.values():
                party.told.pop(gone, None)
                if gone in party.audience:
                    party.audience.remove(gone)
        if channel and channel.silenced:  # One of them may be the host now.
            self._tell_everyone(channel)

    def close(self, room: Room) -> None:
        self._channels.pop(room, None)

    def _channel(self, room: Room) -> _Channel:
        if room not in self._channels:
            self._channels[room] = _Channel(room)
        return self._channels[room]

    def _tell_everyone(self, channel: _Channel) -> None:
        for party in channel.parties.values():
            party.frames_left = 0
            self._tell_rules(channel, party)

    def _tell_rules(self, channel: _Channel, party: _Party) -> str:
        """Tells them if they have changed. Returns why this party may not speak."""
        member = party.member
        refusal = self._refusal(channel, member)
        if (rules := VoiceRules(refusal, tuple(channel.silenced.values()))) != party.rules:
            party.rules = rules
            member.connection.send(rules)
        return refusal

    def _refusal(self, channel: _Channel, member: Member) -> str:
        if not self._allowed:
            return OFF_TEXT
        if member.connection.speaker in self._operator_silenced:
            return OPERATOR_TEXT
        if member.connection.speaker in channel.silenced and not may_silence(channel.room, member):
            return SILENCED_TEXT  # A host may share a silenced account.
        return ""

    def _begin_turn(self, channel: _Channel, talker: _Party, now: float) -> None:
        self._end_turn(talker)
        talker.frames_left, talker.turn_ends_at = TURN_FRAMES, now + FLOOR_SECONDS / 2
        member = talker.member
        if self._tell_rules(channel, talker):
            return
        if min(channel.deliveries.left(now), self._deliveries.left(now)) <= 0:
            if now - talker.complained_at > _COMPLAINT_SECONDS:
                talker.complained_at = now
                member.connection.send(Said(NO_SEAT, "", BUSY_TEXT))
            return
        seat = member.seat_in_world
        card = Talker(
            talker.number, NO_SEAT if seat is None else seat, member.name, member.connection.speaker
        )
        for listener in channel.parties.values():
            if listener is talker or not listener.listens or talker.number in listener.muted:
                continue
            if len(listener.floor) >= voice.TALKERS_AT_ONCE:
                listener.floor = {each: until for each, until in listener.floor.items() if until > now}
            if len(listener.floor) < voice.TALKERS_AT_ONCE and in_earshot(
                channel.room, member, listener.member
            ):
                listener.floor[talker] = now + FLOOR_SECONDS
                talker.audience.append(listener)
                if listener.told.get(talker) != card:
                    listener.told[talker] = card
                    listener.member.connection.send(card)
        cost = len(channel.parties) + TURN_FRAMES * len(talker.audience)
        channel.deliveries.charge(now, cost)
        self._deliveries.charge(now, cost)

    def _end_turn(self, talker: _Party) -> None:
        for listener in talker.audience:
            listener.floor.pop(talker, None)
        talker.audience, talker.frames_left = [], 0
