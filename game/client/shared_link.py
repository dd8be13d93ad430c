"""A client's sealed link to its server, which a sound device's thread uses too."""

import threading
from collections import deque
from contextlib import suppress

from game.client.session import Traffic
from game.client.voice_line import ServerLine
from net import limits, voice
from net.client_stream import ClientStream
from net.errors import LinkError, ProtocolError
from net.link import Link
from net.messages import Welcome
from net.sealing import KEY_BYTES, Opener, Sealer, Unsealed

_UNREAD_DATAGRAMS = 1024


class SharedLink:
    """It outlasts each `link`. The other thread only sends speech and fetches what has come."""

    def __init__(self, traffic: Traffic, in_process: bool) -> None:
        self._traffic, self._in_process = traffic, in_process
        self.link: Link | None = None
        self.stream = ClientStream(in_process=True)
        """A new one for each link."""
        self.sealer: Sealer | Unsealed = Unsealed()
        self.opener: Opener | Unsealed = Unsealed()
        self.line = ServerLine(self._hurry_voice)
        self.opened: deque[bytes] = deque(maxlen=_UNREAD_DATAGRAMS)
        """The datagrams that have come, but for speech."""
        self._lock = threading.RLock()
        """Over the link, the seals and what is unread."""
        self._unread = b""
        self._welcomed = False

    def connect(self, link: Link) -> None:
        self.link, self.stream = link, ClientStream(in_process=self._in_process)

    def take_keys(self, welcome: Welcome) -> None:
        """From now on datagrams pass."""
        if self._in_process:
            self.sealer = Unsealed(welcome.token)
        elif len(welcome.up_key) == len(welcome.down_key) == KEY_BYTES:
            self.sealer, self.opener = Sealer(welcome.up_key, welcome.token), Opener(welcome.down_key)
        else:
            raise ProtocolError("it gave no keys for the datagrams")
        self.line.restart()
        self._welcomed = True

    def read(self, link: Link, now: float) -> bytes:
        """What has come of the stream. Raises LinkError."""
        with self._lock:
            if not self._unread:  # It may hold the server's last words, after which the link breaks.
                self._fetch(link, now)
            stream, self._unread = self._unread, b""
        return stream

    def flush(self, now: float, datagram: bytes = b"") -> None:
        with self._lock:
            stream, datagram = self.stream.outgoing(), datagram and self.sealer.seal(datagram)
            if self.link and (stream or datagram):
                self._traffic.sent_bytes += len(stream) + len(datagram)
                self.link.send(now, stream, datagram)

    def close(self) -> None:
        with self._lock:
            link, self.link, self._welcomed, self._unread = self.link, None, False, b""
            self.opened.clear()
        if link:
            link.close()

    def hear_voice(self, message: voice.Talker | voice.Spoken | voice.VoiceRules) -> None:
        with self._lock:
            match message:
                case voice.Talker():
                    self.line.introduce(message)
                case voice.Spoken(datagram):
                    self.line.hear_datagram(datagram)
                case voice.VoiceRules():
                    self.line.hear_rules(message)

    def send_voice(self, now: float) -> None:
        line, by_udp = self.line, self._traffic.transport == "UDP"
        if wish := line.wish(by_udp):
            self.stream.send(wish)
        if line.unsent and self.link:
            with self._lock:
                self._send_voice_datagrams(self.link, now)
                while line.unsent and not by_udp:
                    self.stream.send(voice.Speak(line.next_datagram()))
                self.flush(now)

    def _fetch(self, link: Link, now: float) -> None:
        """Speech goes straight to its ear, and the rest waits to be read."""
        stream, datagrams = link.poll(now)
        self._traffic.received_bytes += len(stream) + sum(map(len, datagrams))
        self._unread += stream
        for sealed in datagrams if self._welcomed else ():
            if (datagram := self.opener.open(sealed)) and not self.line.hear_datagram(datagram):
                self.opened.append(datagram)

    def _hurry_voice(self, now: float) -> None:
        """For a sound device's thread: so speech waits for no frame, and goes on through a stall."""
        if self._lock.acquire(blocking=False):
            try:
                if self.link and self._welcomed and len(self._unread) < limits.SEND_QUEUE_BYTES:
                    self._send_voice_datagrams(self.link, now)
                    with suppress(LinkError):  # `read` will meet it too.
                        self._fetch(self.link, now)
            finally:
                self._lock.release()

    def _send_voice_datagrams(self, link: Link, now: float) -> None:
        while self.line.unsent and self._traffic.transport == "UDP":
            datagram = self.sealer.seal(self.line.next_datagram())
            self._traffic.sent_bytes += len(datagram)
            link.send(now, b"", datagram)
