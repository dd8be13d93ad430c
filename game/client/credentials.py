"""Who a client says it is, and to which server it will say so."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.known_servers import known_key, remember_key
from net import password
from net.account import Account
from net.address import Address
from net.invite import Invite, invite_proof
from net.messages import Greeting, Join, ListRooms
from net.scores import AskScores
from net.text import likeness

_password_key = lru_cache(maxsize=4)(password.key)


class WrongServer(Exception):
    """Its key is not the one expected, so it has been told nothing."""

    def __init__(self, text: str, new_key: bytes = b"") -> None:
        super().__init__(text)
        self.new_key = new_key
        """Set if the player may choose to trust it."""


@dataclass(frozen=True, kw_only=True)
class Credentials:
    password: str = field(default="", repr=False)
    room_password: str = field(default="", repr=False)
    invite_secret: bytes = field(default=b"", repr=False)
    invite_room: str = ""
    """The one room that the invite is for. A server's own is for all."""
    account: Account | None = field(default=None, repr=False)
    """Bots have none."""
    server_key: bytes = b""
    """From an invite, a redirect or the link that was lost. Without it, the remembered one is expected."""
    trusted_key: bytes = b""
    """The player has chosen to trust this one in place of the remembered one."""
    trusts_any_key: bool = False

    def invited(self, invite: Invite) -> "Credentials":
        return replace(self, invite_secret=invite.secret, invite_room=invite.room, server_key=invite.key)

    def checked(self, address: Address, key: bytes) -> "Credentials":
        """The same, held to this key from now on. Raises WrongServer, or Failure for the file of keys."""
        if self.server_key:
            if key != self.server_key:
                raise WrongServer(
                    f"Another server answers at {address} than the one expected, so it was told nothing."
                )
            return self
        if known_key(address) not in (b"", key) and not (self.trusts_any_key or key == self.trusted_key):
            raise WrongServer(
                f"The server at {address} has another key than last time. It may have been set up anew, or "
                "someone may be posing as it. It was not told your name or password.",
                key,
            )
        remember_key(address, key)
        return replace(self, server_key=key)

    def asking_for_rooms(self, greeting: Greeting) -> ListRooms:
        """Every proof covers the server's key and its nonce, so it is worthless anywhere else."""
        ask = ListRooms()
        if greeting.salt and self.password:
            key = _password_key(self.password, greeting.salt)
            ask.proof = password.proof(key, greeting.nonce, self.server_key)
        if self.invite_secret:
            ask.invite = invite_proof(self.invite_secret, greeting.nonce, self.server_key)
        return ask

    def proving(self, join: Join, greeting: Greeting) -> Join:
        proofs = self.asking_for_rooms(greeting)
        invite = proofs.invite if self._invites_to(join) else b""
        join = replace(join, proof=proofs.proof or join.proof, invite=invite)
        if self.room_password:
            salt = self.server_key + likeness(join.room).encode(errors="replace")
            join = replace(join, room_key=_password_key(self.room_password, salt))
        if self.account:
            signature = self.account.sign(greeting.nonce, self.server_key)
            join = replace(join, account=self.account.public, signature=signature)
        return join

    def _invites_to(self, join: Join) -> bool:
        """For anything but its own room, a server would take a room's invite for a revoked one."""
        is_its_room = likeness(join.room) == likeness(self.invite_room) and not isinstance(join, AskScores)
        return is_its_room or not self.invite_room


NO_CREDENTIALS = Credentials()
