"""Keeps a port open in the home router, from a thread of its own."""

import threading
from collections.abc import Callable
from contextlib import suppress

from game.server.access import Access
from net import port_mapping
from net.address import Address
from net.home_network import HomeNetwork
from net.interfaces import global_ipv6_address
from net.internet import Internet, Reach
from net.port_mapping import MappingError, PortMapping

_CLOSING_SECONDS = 5
_RENEWALS_A_LEASE = 3
_OTHER_WAYS = "use a VPN such as Tailscale, or open a room on a server that everyone can reach."

Report = Callable[[Internet, tuple[Address, ...]], None]
"""Is told each change, with the addresses at which the internet may reach the server."""


class PortOpener:
    """Asks from the moment it is made. One that fails asks again whenever a renewal would be due."""

    def __init__(self, access: Access, local: Address | None, ipv6_port: int | None, report: Report) -> None:
        """`local` is where the server listens on the router's network, if it does."""
        self._access, self._local, self._ipv6_port, self._report = access, local, ipv6_port, report
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="PortOpener", daemon=True)
        access.home = HomeNetwork.here()  # Before anyone outside can knock.
        self._thread.start()

    def close(self) -> None:
        """Waits a few seconds for the router to remove the mapping."""
        self._closing.set()
        self._thread.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        mapping = PortMapping(self._local.port, self._local.host) if self._local else None
        told = None
        try:
            while not self._closing.is_set():
                news = self._ask(mapping)
                if news != told and not self._closing.is_set():
                    self._report(*(told := news))
                self._closing.wait(port_mapping.LEASE_SECONDS / _RENEWALS_A_LEASE)
        finally:
            if mapping:
                mapping.close()

    def _ask(self, mapping: PortMapping | None) -> tuple[Internet, tuple[Address, ...]]:
        six = (Address(host, self._ipv6_port),) if self._ipv6_port and (host := global_ipv6_address()) else ()
        try:
            if not mapping:
                raise MappingError("The server is on no network that has an IPv4 router.", forwardable=False)
            outside = self._open(mapping)
        except MappingError as error:
            by_six = " Friends who have IPv6 may get through as it is." * bool(six)
            if not (error.forwardable and mapping and self._local):
                return Internet(Reach.UNREACHABLE, f"{error}{by_six} You can {_OTHER_WAYS}"), six
            host, port = self._local
            text = f"{error}{by_six} You can forward TCP and UDP port {port} to {host} in your router, "
            known = (Address(mapping.outside_host, port),) if mapping.outside_host else ()
            return Internet(Reach.CLOSED, text + _OTHER_WAYS), (*known, *six)
        text = f"The router forwards {outside} to this game. From outside, only the invite lets anyone in."
        text += " The port closes with the server. A firewall on this computer must let the game through."
        lasting = " This router takes no leases, so after a crash its rule would stay." * mapping.permanent
        return Internet(Reach.OPEN, text + lasting), (outside, *six)

    def _open(self, mapping: PortMapping) -> Address:
        if mapping.router:
            with suppress(MappingError):  # After a restart, a router has to be found anew.
                return mapping.open()
        mapping.find_router()
        if self._closing.is_set():
            raise MappingError("It is no longer wanted.")
        self._access.home = HomeNetwork.here(mapping.router)
        return mapping.open()
