"""Tells this machine's own network from the internet."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network

import ifaddr

from net.address import LOOPBACK

PRIVATE_NETWORKS = tuple(map(IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")))
_UNIQUE_LOCAL = IPv6Network("fc00::/7")


@dataclass(frozen=True, slots=True)
class HomeNetwork:
    """A private address alone proves nothing: the neighbours behind a second NAT have those too."""

    networks: tuple[IPv4Network | IPv6Network, ...]
    router: str = ""
    """Some routers forward a stranger's packets under their own address, so it counts as outside."""

    @classmethod
    def here(cls, router: str = "") -> "HomeNetwork":
        """The networks of the interfaces, but for public IPv4 ones, where the neighbours are strangers."""
        found = (
            ip_network((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix), strict=False)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
        )
        return cls(tuple(each for each in found if each.version == 6 or not each.is_global), router)

    def holds(self, origin: str) -> bool:
        """`origin` is as `net.address.origin` gives it."""
        return origin == LOOPBACK or (origin != self.router and _overlaps(origin, self.networks))

    @staticmethod
    def may_hold(origin: str) -> bool:
        """Whether it is an address of the kind that homes have."""
        return origin == LOOPBACK or _overlaps(origin, (*PRIVATE_NETWORKS, _UNIQUE_LOCAL))


def _overlaps(origin: str, networks: tuple[IPv4Network | IPv6Network, ...]) -> bool:
    try:
        theirs = ip_network(origin)
    except ValueError:
        return False
    return any(each.version == theirs.version and each.overlaps(theirs) for each in networks)
