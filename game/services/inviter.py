"""A server's own invite: prints it, revokes it, and has the router open a port for it."""

import secrets
import sys
import threading
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING

from game.key_files import invite_secret
from game.server.access import Access
from game.server.options import Options
from game.server.service import Service
from net import password
from net.address import Address
from net.interfaces import ipv6_addresses, lan_addresses
from net.internet import Internet, Order, Reach
from net.invite import EVERY_ADDRESS, MOST_ADDRESSES, SECRET_BYTES, Invite, advertised

if TYPE_CHECKING:
    from game.services.port_opener import PortOpener

_LOCKED = "locked: players need the password or the invite"
_OPEN = f"open: anyone who can reach this port may join; set {password.VARIABLE} to lock it"
_OPEN_AT_HOME = "open: anyone on this network may join; from outside it takes the invite"


class Inviter(Service):
    """None of this runs on the tick: printing may wait for a reader, and closing for the router."""

    def __init__(self, options: Options, bound: Address, access: Access, *, lasting: bool) -> None:
        """A `lasting` invite outlives a restart. Raises ValueError for an address that nobody could dial."""
        assert options.identity
        self._options, self._bound, self._access, self._key = options, bound, access, options.identity.key
        self._named = (advertised(options.advertise, bound.port),) if options.advertise else ()
        self._local = access.addresses = self._named or self._listening_at()
        self._opener: PortOpener | None = None
        self._printing, self._obeying = threading.Lock(), threading.Lock()
        self._introduced, self._lasting = False, lasting
        self._choose_secret()

    def line(self) -> str:
        return Invite(self._access.addresses, self._key, secret=self._access.secret).line()

    def introduce(self, open_port: bool) -> None:
        if open_port:
            self.obey(Order.OPEN_PORT)
        else:
            self._print()

    def obey(self, order: Order) -> None:
        if order is Order.REVOKE:
            self._choose_secret()
            self._print()
            return
        self.close_port()
        if order is Order.CLOSE_PORT:
            self._report(Internet(Reach.OFF, "The router's port is closed."), ())
            return
        from game.services.port_opener import PortOpener  # A plain server stays small.

        ipv4 = (each for each in self._listening_at() if ":" not in each.host)
        local = next((each for each in ipv4 if not ip_address(each.host).is_loopback), None)
        ipv6_port = self._bound.port if self._bound.host == "::" else None
        with self._obeying:
            self._opener = PortOpener(self._access, local, ipv6_port, self._report)

    def close_port(self) -> None:
        with self._obeying:
            if self._opener:
                self._opener.close()
            self._opener = None

    def _choose_secret(self) -> None:
        """A lasting one is new only if its file is."""
        data, word = self._options.data, self._options.password
        self._access.secret = (
            invite_secret(data, word) if self._lasting else secrets.token_bytes(SECRET_BYTES)
        )

    def _listening_at(self) -> tuple[Address, ...]:
        bound = self._bound
        if bound.host not in EVERY_ADDRESS:
            return (bound,)
        only_ipv6 = bool(self._options.bind) and bound.host == "::"
        hosts = (ipv6_addresses() or ["::1"]) if only_ipv6 else (lan_addresses() or ["127.0.0.1"])
        return tuple(Address(host, bound.port) for host in hosts[:MOST_ADDRESSES])

    def _report(self, internet: Internet, outside: tuple[Address, ...]) -> None:
        """The outside comes before the LAN, whose addresses mean other devices in a friend's home."""
        self._access.addresses = tuple(dict.fromkeys((*self._named, *outside, *self._local)))[:MOST_ADDRESSES]
        self._print(f"internet: {internet.line()}")

    def _print(self, *further: str) -> None:
        access = self._access
        with self._printing, suppress(OSError):  # Whoever read it may have gone.
            lines = [f"invite: {self.line()}"]
            if not self._introduced:
                lines.append(_LOCKED if self._options.password else _OPEN_AT_HOME if access.home else _OPEN)
            self._introduced = True
            sys.stdout.write("".join(f"{line}\n" for line in (*lines, *further)))
