"""A session's end of voice chat: frames of Opus in and out, and who speaks. It knows no sound."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from net import voice
from net.datagrams import CHALLENGE
from net.limits import CHAT_CHARACTERS, NAME_CHARACTERS
from net.text import plain
from net.voice import Listen, Talker, VoiceRules

_KNOWN_TALKERS = 1024
_UNSENT_FRAMES = 10

Ear = Callable[[Talker, int, bytes], None]
"""Is given a talker, a serial number and a frame."""


class VoiceLine:
    """`say`, `hear` and `hurry` may be called from a sound device's thread."""

    def __init__(self, hurry: Callable[[float], None] = lambda now: None) -> None:
        self.hurry = hurry
        """Sends and fetches frames now, where the session can, and not with the window's next frame."""
        self.ear: Ear | None = None
        """With none, the session asks not to be sent any speech."""
        self.unwanted: Callable[[Talker], bool] = lambda talker: False
        self.rules = VoiceRules()
        self.talkers: dict[int, Talker] = {}
        self.muted: frozenset[int] = frozenset()
        self.unsent: deque[tuple[int, bytes]] = deque(maxlen=_UNSENT_FRAMES)
        self._early: deque[tuple[int, int, bytes]] = deque(maxlen=4 * voice.FRAME_BURST)

    def say(self, serial: int, frame: bytes) -> None:
        if not self.rules.refusal:
            self.unsent.append((serial & 0xFFFF, frame))

    def hear(self, number: int, serial: int, frame: bytes) -> None:
        talker, ear = self.talkers.get(number), self.ear
        if talker is None:
            self._early.append((number, serial, frame))  # A datagram can overtake its talker's name.
        elif ear and number not in self.muted:
            ear(talker, serial, frame)

    def introduce(self, talker: Talker) -> None:
        talker = replace(talker, name=plain(talker.name, NAME_CHARACTERS))
        if self.unwanted(talker):
            self.muted |= {talker.number}
        self.talkers[talker.number] = talker
        if len(self.talkers) > _KNOWN_TALKERS:
            self.muted -= {self.talkers.pop(next(iter(self.talkers))).number}
        for _ in range(len(self._early)):
            self.hear(*self._early.popleft())

    def reconsider(self) -> None:
        """Call it when `unwanted` may have changed its mind."""
        self.muted = frozenset(number for number, talker in self.talkers.items() if self.unwanted(talker))


class ServerLine(VoiceLine):
    """The same in a server's terms."""

    _asked: tuple[bool, bool, frozenset[int]] = (False, False, frozenset())

    def restart(self) -> None:
        """For a new connection, of which the server knows nothing."""
        self.rules, self.talkers, self.muted = VoiceRules(), {}, frozenset()
        self._asked = ServerLine._asked
        self._early.clear()
        self.unsent.clear()

    def wish(self, by_udp: bool) -> Listen | None:
        """What the server has yet to be told."""
        wanted = (True, by_udp, self.muted) if self.ear else ServerLine._asked
        if wanted == self._asked:
            return None
        self._asked = wanted
        return Listen(wanted[0], wanted[1], voice.pack_numbers(wanted[2]))

    def next_datagram(self) -> bytes:
        serial, frame = self.unsent.popleft()
        return voice.UP_HEADER.pack(serial, CHALLENGE) + frame

    def hear_datagram(self, datagram: bytes) -> bool:
        """Whether it was speech."""
        if len(datagram) < voice.DOWN_HEADER.size or datagram[2] != voice.MARK:
            return False
        number, _, serial = voice.DOWN_HEADER.unpack_from(datagram)
        if number:
            self.hear(number, serial, datagram[voice.DOWN_HEADER.size :])
        return bool(number)

    def hear_rules(self, rules: VoiceRules) -> None:
        names = tuple(plain(name, NAME_CHARACTERS) for name in rules.silenced)
        self.rules = VoiceRules(plain(rules.refusal, CHAT_CHARACTERS), names)
