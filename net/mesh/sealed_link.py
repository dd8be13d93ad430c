"""The two ends of a sealed link: bytes in, bytes out.

    caller:  the call
    callee:  the answer, and with a welcome the first message of the key agreement
    caller:  the second message, and then records

The callee is Noise's initiator. So the caller proves the password first, and whoever merely calls gets
nothing to test guesses against. After its welcome the callee writes nothing, or one refusal.
"""

from collections.abc import Iterator
from enum import IntEnum

from net.errors import ProtocolError
from net.mesh import greetings
from net.mesh.admission import Access, Admission
from net.mesh.greetings import ANSWER_BYTES, CALL_BYTES, CALL_START_BYTES, Verdict
from net.mesh.noise import HANDSHAKE_BYTES, TAG_BYTES, Cipher, KeyAgreement

_LENGTH_BYTES, _PIECE_BYTES = 2, 2**14
_LONGEST_RECORD_BYTES = 1 + _PIECE_BYTES + TAG_BYTES


class Content(IntEnum):
    """The first byte of a record."""

    STREAM = 0
    PULSE_KEY = 1


class Caller:
    def __init__(self, edition: int, access: Access) -> None:
        self.call = greetings.call(edition, locked=access.locked)
        self.refusal: Verdict | None = None
        self._edition, self._key = edition, access.key
        self._cipher: Cipher | None = None
        self._buffer = b""

    @property
    def is_open(self) -> bool:
        return self._cipher is not None

    def feed(self, data: bytes) -> bytes:
        """Returns what to write, which is something only as the link opens. Raises ProtocolError."""
        self._buffer += data
        if len(self._buffer) < ANSWER_BYTES:
            return b""
        verdict = greetings.read_answer(self._buffer[:ANSWER_BYTES], self._edition)
        if verdict is not Verdict.WELCOME:
            self.refusal = verdict
            return b""
        if self._cipher or len(self._buffer) > ANSWER_BYTES + HANDSHAKE_BYTES:
            raise ProtocolError(greetings.NOT_A_PEER)
        if len(self._buffer) < ANSWER_BYTES + HANDSHAKE_BYTES:
            return b""
        reply, self._cipher = KeyAgreement(self._key, self.call).respond(self._buffer[ANSWER_BYTES:])
        self._buffer = b""
        return reply

    def seal(self, content: Content, data: bytes) -> bytes:
        assert self._cipher
        records = b""
        for at in range(0, len(data), _PIECE_BYTES):
            sealed = self._cipher.encrypt(bytes([content]) + data[at : at + _PIECE_BYTES])
            records += len(sealed).to_bytes(_LENGTH_BYTES, "big") + sealed
        return records


class Callee:
    def __init__(self, edition: int, admission: Admission, host: str, now: float) -> None:
        self.host, self.since, self.near = host, now, admission.is_near(host)
        self.refusal: Verdict | None = None
        self._edition, self._admission = edition, admission
        self._agreement: KeyAgreement | None = None
        self._cipher: Cipher | None = None
        self._buffer = bytearray()

    @property
    def is_open(self) -> bool:
        return self._cipher is not None

    def feed(self, data: bytes, now: float) -> bytes:
        """Returns what to write. Raises ProtocolError. After a refusal it keeps nothing."""
        if self.refusal:
            return b""
        self._buffer += data
        if self._cipher:
            return b""
        return self._read_proof(self._agreement, now) if self._agreement else self._read_call(now)

    def records(self) -> Iterator[tuple[Content, bytes]]:
        """Those that are now complete. Raises ProtocolError."""
        while self._cipher and len(self._buffer) >= _LENGTH_BYTES:
            length = int.from_bytes(self._buffer[:_LENGTH_BYTES], "big")
            if not TAG_BYTES + 1 < length <= _LONGEST_RECORD_BYTES:
                raise ProtocolError("a record is empty or too long")
            if len(self._buffer) < _LENGTH_BYTES + length:
                return
            record = self._cipher.decrypt(self._take(_LENGTH_BYTES + length)[_LENGTH_BYTES:])
            if record[0] > max(Content):
                raise ProtocolError("unknown record")
            yield Content(record[0]), record[1:]

    def _read_call(self, now: float) -> bytes:
        access = self._admission.access
        if len(self._buffer) < CALL_START_BYTES:
            return b""
        edition = greetings.called_edition(bytes(self._buffer[:CALL_START_BYTES]))
        if not self._admission.accepts(self.host):
            return self._refuse(Verdict.OUTSIDER)
        if edition != self._edition:
            return self._refuse(Verdict.OTHER_VERSION)
        if len(self._buffer) < CALL_BYTES:
            return b""
        call = self._take(CALL_BYTES)
        if call == greetings.call(edition, locked=not access.locked):
            return self._refuse(Verdict.PASSWORD_NEEDED if access.locked else Verdict.NO_PASSWORD)
        if self._buffer or call != greetings.call(edition, locked=access.locked):
            raise ProtocolError("malformed call")
        if not self._admission.take_handshake(self.host, now):
            return self._refuse(Verdict.BUSY)
        self._agreement = KeyAgreement(access.key, call)
        return greetings.answer(edition, Verdict.WELCOME) + self._agreement.begin()

    def _read_proof(self, agreement: KeyAgreement, now: float) -> bytes:
        if len(self._buffer) < HANDSHAKE_BYTES:
            return b""
        if not self._admission.may_guess(self.host, now):  # It may have opened many links before guessing.
            return self._refuse(Verdict.BUSY)
        self._agreement = None
        try:
            self._cipher = agreement.finish(self._take(HANDSHAKE_BYTES))
        except ProtocolError:
            if not self._admission.access.locked:
                raise
            self._admission.guessed_wrong(self.host, now)
            return self._refuse(Verdict.WRONG_PASSWORD)
        return b""

    def _refuse(self, verdict: Verdict) -> bytes:
        self.refusal, self._agreement = verdict, None
        self._buffer.clear()
        return greetings.answer(self._edition, verdict)

    def _take(self, count: int) -> bytes:
        taken = bytes(self._buffer[:count])
        del self._buffer[:count]
        return taken
