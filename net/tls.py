"""TLS 1.3 without sockets. A server's self-signed certificate stands for itself: its digest is its key."""

import hashlib
import ssl
from functools import cache
from pathlib import Path

from net.errors import ProtocolError

_RECORD_BYTES = 2**14


def new_identity() -> bytes:
    """A private key and a certificate for it, in PEM."""
    # Imported here, because only a server's first start needs them.
    import datetime

    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    private, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Fruit Ninjas")])
    start, end = datetime.datetime(2000, 1, 1), datetime.datetime(9999, 12, 31)  # Nobody looks at them.
    draft = x509.CertificateBuilder(name, name, private.public_key(), x509.random_serial_number(), start, end)
    secret = private.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + draft.sign(private, hashes.SHA256()).public_bytes(pem)


class Identity:
    """A server's side of TLS, from a file of `new_identity`. Raises OSError if it is not one."""

    def __init__(self, path: Path) -> None:
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.minimum_version, self.context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
        self.context.load_cert_chain(path, password="")
        # One handshake with itself shows that the file works, and gives the key as clients will see it.
        server, client = TlsStream(self), TlsStream()
        try:
            server.decrypt(client.outgoing())
            client.decrypt(server.outgoing())
        except ProtocolError as error:
            raise OSError(str(error)) from error
        self.key = client.server_key


@cache
def _client_context() -> ssl.SSLContext:
    """It takes any certificate whose private key the server proves to have. The caller checks which."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


class TlsStream:
    """One end of a connection: the server's if it has an identity, and else a client's."""

    def __init__(self, identity: Identity | None = None) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        context = identity.context if identity else _client_context()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=bool(identity))
        self.established = self.damaged = False
        self._early = b""
        if not identity:
            self.decrypt(b"")

    @property
    def server_key(self) -> bytes:
        """On a client, once it is established."""
        certificate = self._tls.getpeercert(binary_form=True)
        assert certificate
        return hashlib.sha256(certificate).digest()

    def decrypt(self, data: bytes) -> bytes:
        """Takes what has arrived, and gives what can be read of it. Raises ProtocolError."""
        self._incoming.write(data)
        parts = []
        try:
            if not self.established:
                self._tls.do_handshake()
                self.established = True
                self.encrypt(self._early)
            while self._incoming.pending and (part := self._tls.read(_RECORD_BYTES)):
                parts.append(part)
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError as error:
            self.damaged = True
            cause = (error.reason or "error").replace("_", " ").lower()
            raise ProtocolError(f"the encrypted stream is damaged ({cause})") from error
        if self._incoming.pending:
            self.damaged = True
            raise ProtocolError("the encrypted stream goes on after its end")
        return b"".join(parts)

    def encrypt(self, data: bytes) -> None:
        """What is written before it is established waits for that. After an error nothing is sent."""
        if not self.established:
            self._early += data
        elif data and not self.damaged:
            self._tls.write(data)

    def outgoing(self) -> bytes:
        return self._outgoing.read()
