"""Has the home router forward one port, for TCP and UDP, by UPnP.

Every call waits for the router, for seconds if it is silent. miniupnpc releases the GIL meanwhile, so on a
thread of their own they hold nothing up.
"""

import random
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from typing import Any
from urllib.parse import urlsplit

from net.address import Address
from net.home_network import PRIVATE_NETWORKS
from net.text import plain

LEASE_SECONDS = 600
SEARCH_MS = 1200
DESCRIPTION = "Fruit Ninjas"
_FOREVER = 0
_OTHER_PORTS, _OTHER_PORT_TRIES = range(20000, 60000), 4
_CARRIER_NETWORK = IPv4Network("100.64.0.0/10")
# miniupnpc raises a bare Exception with the name that the IGD specification gives the error.
_IN_USE = ("ConflictInMappingEntry", "ConflictWithOtherMechanisms")  # 718, 729
_SAME_PORT_ONLY, _PERMANENT_ONLY = "SamePortValuesRequired", "OnlyPermanentLeasesSupported"  # 724, 725
_NO_ANSWER = "Miniupnpc"  # Starts the names of the library's own errors.
_NO_UPNP = "No router answered: yours has no UPnP, or has it switched off."


class MappingError(Exception):
    """Says which obstacle it was, in a sentence."""

    def __init__(self, text: str, forwardable: bool = True) -> None:
        super().__init__(text)
        self.forwardable = forwardable
        """Whether a rule made by hand in the router would help."""


class PortMapping:
    def __init__(self, port: int, interface: str) -> None:
        """`interface` is the address of this machine from which to look for the router."""
        self.router = self.outside_host = ""
        """The router's address at home, and on the internet, as far as they are known."""
        self.permanent = False
        """The router takes no leases, so the mapping would outlast a crash."""
        self._port = self._outside_port = port
        self._interface = interface
        self._upnp: Any = None
        self._mapped: set[str] = set()

    def find_router(self) -> None:
        """Raises MappingError."""
        try:
            import miniupnpc
        except ImportError:
            raise MappingError("The miniupnpc package, which speaks to routers, is not installed.") from None
        upnp = miniupnpc.UPnP(self._interface, "", SEARCH_MS)
        try:
            upnp.discover()
            self.router = urlsplit(upnp.selectigd()).hostname or ""
        except Exception:
            raise MappingError(_NO_UPNP) from None
        self._upnp = upnp

    def open(self) -> Address:
        """Maps the port or renews its lease, and says where the world reaches it. Raises MappingError."""
        self._learn_outside_host()
        for port in (self._outside_port, *random.sample(_OTHER_PORTS, _OTHER_PORT_TRIES)):
            self._outside_port = port
            if not (refusal := self._map("TCP") or self._map("UDP")):
                return Address(self.outside_host, port)
            if refusal.startswith(_NO_ANSWER):  # What it has mapped stays, for when it answers again.
                raise MappingError("The router has stopped answering.")
            self.close()
            if refusal not in _IN_USE:
                break
        self._outside_port = self._port
        if refusal in (*_IN_USE, _SAME_PORT_ONLY):
            raise MappingError(
                f"The router has given port {self._port} to another device, and gives no other."
            )
        raise MappingError(f"The router refused to open the port ({refusal}).")

    def close(self) -> None:
        """Removes what this one mapped, and nothing else. If the router is gone, the lease runs out."""
        while self._mapped:
            protocol = self._mapped.pop()
            with suppress(Exception):
                entry = self._upnp.getspecificportmapping(self._outside_port, protocol)
                if not entry or entry[:2] == (self._upnp.lanaddr, self._port):
                    self._upnp.deleteportmapping(self._outside_port, protocol)

    def _learn_outside_host(self) -> None:
        self.outside_host = ""
        try:
            outside = IPv4Address(self._upnp.externalipaddress())
        except Exception as error:
            if str(error).startswith(_NO_ANSWER):  # A television or a printer answers a search too.
                raise MappingError(_NO_UPNP) from None
            outside = IPv4Address(0)
        if outside.is_unspecified:
            text = "The router has no address on the internet: it is offline, or behind a carrier's NAT."
        elif outside in _CARRIER_NETWORK:
            text = f"Your provider shares one address between many homes (a carrier's NAT, at {outside})."
        elif any(outside in network for network in PRIVATE_NETWORKS):
            text = f"Your router is behind a second NAT (at {outside}): another router's, or a carrier's."
        else:
            self.outside_host = str(outside)
            return
        raise MappingError(text, forwardable=False)

    def _map(self, protocol: str) -> str:
        """The router's refusal, if there is one."""
        upnp, lease = self._upnp, _FOREVER if self.permanent else LEASE_SECONDS
        try:
            upnp.addportmapping(
                self._outside_port, protocol, upnp.lanaddr, self._port, DESCRIPTION, "", lease
            )
        except Exception as error:
            if str(error) == _PERMANENT_ONLY and not self.permanent:
                self.permanent = True
                return self._map(protocol)
            return plain(str(error), 60) or "no reason given"
        self._mapped.add(protocol)
        return ""
