"""Who a client says it is, and to which server it will say so."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.known_servers import known_key, remember_key
from net import password
from net.account import Account
from net.address import Address
from net.messages import Greeting, Join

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
    account: Account | None = field(default=None, repr=False)
    """Bots have none."""
    server_key: bytes = b""
    """From an invite, a redirect or the link that was lost. Without it, the remembered one is expected."""
    trusted_key: bytes = b""
    """The player has chosen to trust this one in place of the remembered one."""
    trusts_any_key: bool = False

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

    def proving(self, join: Join, greeting: Greeting) -> Join:
        """Both proofs cover the server's key and its nonce, so they are worthless anywhere else."""
        if greeting.salt and self.password:
            key = _password_key(self.password, greeting.salt)
            join = replace(join, proof=password.proof(key, greeting.nonce, self.server_key))
        if self.account:
            signature = self.account.sign(greeting.nonce, self.server_key)
            join = replace(join, account=self.account.public, signature=signature)
        return join


NO_CREDENTIALS = Credentials()
