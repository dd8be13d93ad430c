"""A window's voice chat: when the microphone is open, where its sound goes, and how loud each talker is."""

import logging
import time
from typing import TYPE_CHECKING, Protocol

from game.client.voice_line import VoiceLine
from game.screens.key_names import stored_key
from game.screens.toast import Toast
from game.settings import Settings
from net.text import likeness
from net.voice import FRAMES_A_SECOND, Talker
from systems.audio.devices import Microphone
from systems.audio.mixer import Bus, Track
from systems.view import sound
from systems.view.actions import KEY_SYMBOLS, keys_caption

if TYPE_CHECKING:
    from game.client.voice_call import VoiceCall
    from systems.audio.transmitter import Transmitter

log = logging.getLogger(__name__)

LINGER_SECONDS = 30
"""The microphone stays open for this long after the key, since opening one can take a syllable."""
DEAD_SECONDS = 2
TEST_SECONDS = 4
DUCKED_SHARE, DUCK_SECONDS = 0.45, 0.25
NO_MICROPHONE = "No microphone answers. Plug one in, and allow this program to use it."
DEAD_MICROPHONE = "The microphone gives only silence. Unmute it, and allow this program to use it."


class Company(Protocol):
    """What voice chat asks of a visit."""

    def is_muted(self, talker: Talker) -> bool: ...

    def uses_key(self, symbol: int) -> bool: ...


class VoiceChat:
    """Only the talk key, voice activation and the test open the microphone."""

    def __init__(self, toast: Toast) -> None:
        self._toast, self._settings, self._gain = toast, Settings(), 1.0
        self.line: VoiceLine | None = None
        self._company: Company | None = None
        self._call: VoiceCall | None = None
        self._volumes: dict[str, float] = {}
        self._microphone: Microphone | None = None
        self._transmitter: Transmitter | None = None
        self._pressed = self._complained = self._broken = False
        self._linger_seconds = self.test_seconds = 0.0
        self._tested: list[bytes] = []
        self._duck = 1.0

    @property
    def talking(self) -> list[Talker]:
        """The others who are being heard."""
        return self._call.talking if self._call else []

    @property
    def live(self) -> bool:
        """Whether the microphone is open."""
        return bool(self._microphone and self._microphone.working)

    @property
    def sending(self) -> bool:
        return bool(self.live and self._transmitter and self._transmitter.sending and not self.test_seconds)

    @property
    def level(self) -> float:
        return self._transmitter.level if self._transmitter and self.live else 0.0

    @property
    def hint(self) -> str:
        """How to talk, or why not."""
        if not (self._call and self.line):
            return ""
        by_key = f"Hold {keys_caption([stored_key(self._settings.talk_key)])} to talk"
        return self.line.rules.refusal or ("" if self._settings.voice_activation else by_key)

    def obey(self, settings: Settings, muted: bool) -> None:
        if settings.microphone != self._settings.microphone:
            self._close_microphone()
        if settings.talk_key != self._settings.talk_key:  # The old key's release would go unnoticed.
            self.release()
        self._settings, self._gain = settings, 0.0 if muted else settings.voices_gain
        self.reconsider()

    def join(self, line: VoiceLine, company: Company) -> None:
        self.leave(self.line)
        self.line, self._company = line, company

    def leave(self, line: VoiceLine | None) -> None:
        if line is self.line:
            self._hang_up()
            self.line = self._company = None

    def volume(self, name: str) -> float:
        return self._volumes.get(likeness(name), 1.0)

    def set_volume(self, name: str, volume: float) -> None:
        self._volumes[likeness(name)] = volume
        self.reconsider()

    def reconsider(self) -> None:
        """Call it when someone may have been muted, or no longer is."""
        if self._call:
            self._call.line.reconsider()

    def press(self, symbol: int) -> None:
        if not (self._call and self._company and symbol == KEY_SYMBOLS[stored_key(self._settings.talk_key)]):
            return
        if self._company.uses_key(symbol):  # That press was meant for the game, and must open no microphone.
            if not self._toast.showing:
                self._toast.tell("This game uses your key for talking. Choose another under Settings, Voice.")
        elif refusal := self._call.line.rules.refusal:
            self._toast.complain(refusal)
        else:
            self._pressed = True

    def release(self, symbol: int | None = None) -> None:
        if symbol in (None, KEY_SYMBOLS[stored_key(self._settings.talk_key)]):
            self._pressed = False

    def test(self, on: bool) -> None:
        """Records for some seconds, sends it to nobody, and plays it as others would hear it."""
        self._close_microphone()
        self.test_seconds, self._tested = TEST_SECONDS * (on and self._can_load()), []

    def update(self, seconds: float) -> None:
        settings = self._settings
        if self.line and settings.voice_chat:
            if not self._call and not self._broken and self._can_load():
                from game.client.voice_call import VoiceCall

                self._call = VoiceCall(self.line, sound.mixer(), self._volume_of)
        elif self._call:
            self._hang_up()
        may_talk = bool(self._call and not self._call.line.rules.refusal)
        self._linger_seconds = LINGER_SECONDS if self._pressed else self._linger_seconds - seconds
        if self.test_seconds or (may_talk and (settings.voice_activation or self._linger_seconds > 0)):
            self._keep_microphone(seconds)
        else:
            self._close_microphone()
        goal, step = DUCKED_SHARE if self.talking or self.sending else 1.0, seconds / DUCK_SECONDS
        if self._duck != goal:
            self._duck = min(max(goal, self._duck - step), self._duck + step)
            sound.duck(self._duck)

    def _can_load(self) -> bool:
        """At first need, since it takes a few frames."""
        try:
            import systems.audio.transmitter  # noqa: F401
        except Exception as error:  # A native library fails to load in its own way.
            self._broken = True
            log.warning("voice chat cannot start: %s", error)
            self._toast.complain(f"Voice chat cannot start on this computer: {error}")
            return False
        return True

    def _volume_of(self, talker: Talker) -> float:
        muted = self._company is None or self._company.is_muted(talker)
        return 0.0 if muted else self._gain * self.volume(talker.name)

    def _keep_microphone(self, seconds: float) -> None:
        settings = self._settings
        transmitter = self._transmitter or self._open_microphone()
        transmitter.pressed = self._pressed or bool(self.test_seconds)
        transmitter.threshold = settings.voice_threshold / 100 if settings.voice_activation else None
        microphone = self._microphone
        assert microphone
        if (microphone.failed or microphone.dead_seconds > DEAD_SECONDS) and not self._complained:
            self._complained = True
            self._toast.complain(NO_MICROPHONE if microphone.failed else DEAD_MICROPHONE)
        if microphone.failed:  # So the next press tries afresh.
            self._linger_seconds = self.test_seconds = 0.0
        elif self.test_seconds and microphone.working:
            self.test_seconds = max(0.0, self.test_seconds - seconds)
            if not self.test_seconds:
                self._close_microphone()
                self._play_test()

    def _open_microphone(self) -> "Transmitter":
        from systems.audio.transmitter import Transmitter

        line, tested = None if self.test_seconds else self.line, self._tested

        def send(serial: int, frame: bytes) -> None:
            if line:
                line.say(serial, frame)
                line.hurry(time.perf_counter())
            else:
                tested.append(frame)

        transmitter = self._transmitter = Transmitter(send, int(time.perf_counter() * FRAMES_A_SECOND))
        sound.mixer().tap = transmitter.reference.note
        self._microphone, self._complained = Microphone(self._settings.microphone, transmitter.feed), False
        self._microphone.start()
        return transmitter

    def _close_microphone(self) -> None:
        """The device is kept, so that the mark shows until it has really closed."""
        if self._transmitter and self._microphone:
            self._microphone.close()
            self._transmitter = sound.mixer().tap = None
        self._linger_seconds = 0.0

    def _play_test(self) -> None:
        from systems.audio.opus import decode_all

        if self._tested:
            sound.mixer().sources.append(Track(decode_all(self._tested), Bus(self._gain)))

    def _hang_up(self) -> None:
        if self._call:
            self._call.close()
        self._call, self._pressed = None, False
        self._close_microphone()
