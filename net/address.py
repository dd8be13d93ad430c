"""Addresses as people type them."""

import ipaddress
import re
from typing import NamedTuple

from net.limits import DEFAULT_PORT

_TYPED = re.compile(r"(?:\[(?P<six>[^\s\[\]]+)\]|(?P<name>[^\s:/\[\]]+))(?::(?P<port>[0-9]{1,5}))?")
_URL = re.compile(r"(?:(?:[a-z][a-z0-9+.-]*:)?//(?:[^/?#]*@)?)?(?P<authority>[^/?#]*).*", re.I | re.S)
_ROOTED_NAME = re.compile(r"[\w.-]*[a-z]\.", re.I)  # Any other last dot is a sentence's.
_WRAPPING = "\"'`<>()“”„‘’«»,; \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, typed: str, port: int = DEFAULT_PORT) -> "Address":
        """Reads `name`, `name:port`, `::1` or `[::1]:port`, or raises ValueError with the cause.

        What a chat or a browser has put around it, such as quotes, a scheme or a path, is ignored.
        """
        url = _URL.fullmatch(typed.strip().lstrip(_WRAPPING))
        assert url
        text = url["authority"].rstrip(_WRAPPING)
        if not _ROOTED_NAME.fullmatch(text):
            text = text.rstrip(_WRAPPING + ".")
        match = _TYPED.fullmatch(f"[{text}]" if text.count(":") > 1 and "[" not in text else text)
        if not match or not text.isprintable() or len(text) > 260:
            raise ValueError(
                f"{(text or typed.strip())[:60]!r} is not a host: write NAME, NAME:PORT or [IPV6]:PORT"
            )
        port = int(match["port"] or port)
        if not 0 < port < 65536:
            raise ValueError(f"{port} is not a port: it must lie between 1 and 65535")
        return cls(match["six"] or match["name"].lower(), port)


THIS_MACHINE = Address("localhost")
LOOPBACK = "loopback"


def origin(host: str) -> str:
    """Who a connection counts against: an IPv4 address, an IPv6 network of 64 bits, or this machine."""
    address = ipaddress.ip_address(host.partition("%")[0])
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return LOOPBACK
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False))
