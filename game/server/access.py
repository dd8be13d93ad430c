"""Who may come in: by the server's password, by a private room's, or by an invite that stands in for them.

    the server's invite   stands in for the server's password
    a room's invite       stands in for both passwords, for that room and for as long as it is open

A room's secret is derived from the server's, so revoking the server's invite revokes them all.
"""

import hmac
import secrets

from game.server.connection import IN_PROCESS, Connection
from game.server.refusal import Refusal
from game.server.room import MAIN_ROOM, Room
from net import password
from net.address import Address
from net.home_network import HomeNetwork
from net.invite import SECRET_BYTES, invite_proof
from net.messages import Invitation, Join, ListRooms, Reason
from net.text import likeness

_REVOKED = "That invite has been revoked, or its game has closed. Ask for a new one."
_INVITE_ONLY = "From outside its own network, this game can be joined only with an invite."


class Access:
    """Another thread may replace `secret`, `addresses` and `home`."""

    def __init__(self, server_password: str) -> None:
        self.secret = secrets.token_bytes(SECRET_BYTES)
        self.addresses: tuple[Address, ...] = ()
        """Those of the server's invite."""
        self.home: HomeNetwork | None = None
        """Once it is set, whoever is outside it needs an invite."""
        self.salt = secrets.token_bytes(16) if server_password else b""
        self._key = password.key(server_password, self.salt) if server_password else b""
        self._guesses = password.Guesses()

    def check(self, connection: Connection, join: Join, room: Room | None, now: float) -> None:
        """Raises Refusal unless they may enter that room, or open it if there is none."""
        if connection.origin == IN_PROCESS:
            return
        if room and room.invite_salt and _holds(connection, join.invite, self._secret_of(room)):
            return
        if room and join.invite and not join.spectate and _is_second_player(connection, room):
            return
        self.check_server(connection, join, now)
        if join.fresh and room and room.game.lasting:
            raise Refusal(Reason.BUSY, "This server is one lasting world, and opens no rooms.")
        if join.private and (likeness(join.room) == MAIN_ROOM or not join.room_key):
            raise Refusal(Reason.BUSY, "The room main is everyone's. A private one needs a name and a key.")
        if room and (join.fresh or (join.private and not room.key)):
            raise Refusal(Reason.TAKEN, "Another room on this server has that name.")
        if room and room.key:
            if not join.room_key:
                raise Refusal(Reason.PRIVATE, "This room is private. It takes an invite, or its password.")
            self._guess(connection, join.room_key, room.key, Reason.PRIVATE, now)

    def check_server(self, connection: Connection, join: Join, now: float) -> None:
        """A server that sent someone on has checked their invite, and its secret need not be ours."""
        if connection.origin != IN_PROCESS and not self._is_invited(
            connection, join.invite, lenient=join.redirected
        ):
            self._check_password(connection, join.proof, now)

    def shows_names(self, connection: Connection, ask: ListRooms, now: float) -> bool:
        """Raises Refusal for a wrong password, and for one who is to learn nothing at all."""
        if connection.origin == IN_PROCESS or self._is_invited(connection, ask.invite, lenient=True):
            return True
        if self._key and not ask.proof:
            return False
        self._check_password(connection, ask.proof, now)
        return True

    def invitation(self, room: Room, connection: Connection) -> Invitation:
        """Whoever is on the server's own network is told its addresses. For others, theirs will do."""
        if not room.invite_salt:
            room.invite_salt = secrets.token_bytes(SECRET_BYTES)
        near = self.home.holds(connection.origin) if self.home else HomeNetwork.may_hold(connection.origin)
        return Invitation(self._secret_of(room), self.addresses if near else ())

    def _secret_of(self, room: Room) -> bytes:
        return hmac.digest(self.secret, room.invite_salt, "sha256")[:SECRET_BYTES]

    def _is_invited(self, connection: Connection, proof: bytes, *, lenient: bool) -> bool:
        if _holds(connection, proof, self.secret):
            return True
        if proof and not lenient:
            raise Refusal(Reason.INVITE, _REVOKED)
        if self.home and not self.home.holds(connection.origin):
            raise Refusal(Reason.INVITE, _INVITE_ONLY)
        return False

    def _check_password(self, connection: Connection, proof: bytes, now: float) -> None:
        if self._key and not proof:
            raise Refusal(Reason.PASSWORD, "This server needs a password.")
        if self._key:
            right = password.proof(self._key, connection.nonce, connection.server_key)
            self._guess(connection, proof, right, Reason.PASSWORD, now)

    def _guess(self, connection: Connection, given: bytes, right: bytes, reason: Reason, now: float) -> None:
        if not self._guesses.left_for(connection.origin, now):
            raise Refusal(reason, "Too many wrong passwords. Wait five seconds and try again.")
        if not hmac.compare_digest(given, right):
            self._guesses.count_wrong(connection.origin, now)
            raise Refusal(reason, "Wrong password.")


def _is_second_player(connection: Connection, room: Room) -> bool:
    """At the keyboard of one who is seated here, and whose invite may have been revoked since."""
    return bool(connection.account) and any(
        member.seat and (other.account, other.origin) == (connection.account, connection.origin)
        for other, member in room.members.items()
    )


def _holds(connection: Connection, proof: bytes, secret: bytes) -> bool:
    return hmac.compare_digest(proof, invite_proof(secret, connection.nonce, connection.server_key))
