"""Those whom the operator keeps off the whole server."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass

from game.server.connection import IN_PROCESS
from net.address import LOOPBACK

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


@dataclass(frozen=True, slots=True)
class Ban:
    """Of an account or of an address."""

    account: bytes = b""
    address: str = ""
    """As `address_range` spells it."""
    name: str = ""
    """What the account was called, for the operator to know it by."""
    reason: str = ""
    since: float = 0

    @property
    def text(self) -> str:
        """What its player reads."""
        who = "You are" if self.account else "Your address is"
        return f"{who} banned from this server." + f" Reason: {self.reason}" * bool(self.reason)


def address_range(typed: str) -> str:
    """An address or a network, no finer than the origins of connections are. Raises ValueError."""
    if typed == LOOPBACK:
        return LOOPBACK
    network = ipaddress.ip_network(typed.strip("[]").partition("%")[0], strict=False)
    if mapped := getattr(network.network_address, "ipv4_mapped", None):
        network = ipaddress.ip_network((mapped, network.prefixlen - 96))
    if network.is_loopback:
        return LOOPBACK
    if network.version == 6:
        return str(network.supernet(new_prefix=min(64, network.prefixlen)))
    return str(network).removesuffix("/32")


class Bans:
    """It never changes, so a thread may put a new one in its place. A look-up takes no longer for many."""

    def __init__(self, bans: Iterable[Ban] = ()) -> None:
        self._exact: dict[bytes | str, Ban] = {ban.account or ban.address: ban for ban in bans}
        self._networks: dict[Network, Ban] = {
            ipaddress.ip_network(ban.address): ban for ban in self._exact.values() if "/" in ban.address
        }
        self._prefixes = {network.prefixlen for network in self._networks}

    def __bool__(self) -> bool:
        return bool(self._exact)

    def find(self, account: bytes, origin: str) -> Ban | None:
        if ban := self._exact.get(account) or self._exact.get(origin):
            return ban
        if not self._networks or origin in (LOOPBACK, IN_PROCESS):
            return None
        own = ipaddress.ip_network(origin)
        wider = (own.supernet(new_prefix=prefix) for prefix in self._prefixes if prefix <= own.prefixlen)
        return next(filter(None, map(self._networks.get, wider)), None)
