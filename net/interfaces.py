"""This machine's interfaces, and IPv4 multicast on each of them.

Every socket names its interface by address, because the any-address picks just one, and none at
all where there is no default route.
"""

import errno
import os
import socket
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Network

import ifaddr

PIN_VARIABLE = "FRUIT_NINJAS_INTERFACE"
LARGEST_DATAGRAM_BYTES = 65_535
_BEYOND_ANY_LAN = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8:ffff::1"}  # For documentation.
_GLOBAL_IPV6 = IPv6Network("2000::/3")

SocketAddress = tuple[str, int]


def chosen_interfaces(address: str | None) -> list[IPv4Interface]:
    """The interface that has `address`; without one, the pinned interface or all, loopback last."""
    found = {
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }
    interfaces = sorted(found, key=lambda each: (each.is_loopback, each.is_link_local, each))
    wanted = (address or os.environ.get(PIN_VARIABLE, "")).strip()
    if not wanted:
        return interfaces
    if chosen := [each for each in interfaces if str(each.ip) == wanted]:
        return chosen
    known = ", ".join(str(each.ip) for each in interfaces)
    raise ValueError(f"{wanted!r} is not an address of this machine, which has {known}")


def port_from_environment(variable: str, usual: int) -> int:
    text = os.environ.get(variable, "").strip() or str(usual)
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ValueError(f"{variable} must be a port number, not {text!r}")
    return int(text)


def lan_addresses() -> list[str]:
    """The addresses at which other machines can reach this one, the likeliest first."""
    hosts = [str(each.ip) for each in chosen_interfaces(None) if not each.is_loopback]
    routed = _default_route_source() if len(hosts) > 1 else ""
    return sorted(hosts, key=lambda host: host != routed)


def ipv6_addresses() -> list[str]:
    """Those that mean the same to other machines, which link-local ones do not."""
    found = {IPv6Address(ip.ip[0]) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv6}
    return [str(each) for each in sorted(found) if not (each.is_loopback or each.is_link_local)]


def global_ipv6_address() -> str:
    """The one from which this machine would reach the internet, if it has one and is not pinned."""
    host = "" if os.environ.get(PIN_VARIABLE, "").strip() else _default_route_source(socket.AF_INET6)
    return host if host and IPv6Address(host) in _GLOBAL_IPV6 else ""


def _default_route_source(family: socket.AddressFamily = socket.AF_INET) -> str:
    """Connecting a datagram socket sends nothing: it only has the system choose a route."""
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_BEYOND_ANY_LAN[family], 9))
        return str(probe.getsockname()[0])
    return ""


def facing(host: str, interfaces: Iterable[IPv4Interface]) -> IPv4Interface | None:
    """The interface on whose network `host` is, or None if it is beyond a router."""
    address = IPv4Address(host)
    return next((each for each in interfaces if address in each.network), None)


def multicast_listener(group: str, port: int, interfaces: Iterable[IPv4Interface]) -> socket.socket:
    """A socket that hears `group` on each interface, and shares `port` with other processes."""
    listener = _datagram_socket()
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "SO_REUSEPORT"):  # macOS shares a port only with this; Windows lacks it.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        listener.bind(("", port))
    except OSError:
        listener.close()
        raise
    join_group(listener, group, interfaces)
    return listener


def join_group(listener: socket.socket, group: str, interfaces: Iterable[IPv4Interface]) -> None:
    """Joins `group` wherever that can be done: tunnels, and interfaces already joined, refuse."""
    for interface in interfaces:
        membership = socket.inet_aton(group) + interface.ip.packed
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)


def multicast_sender(interface: IPv4Interface) -> socket.socket:
    """A socket that sends from `interface` to its own network only, and receives the replies."""
    sender = _datagram_socket()
    try:
        sender.bind((str(interface.ip), 0))
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface.ip.packed)
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 1)
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_LOOP, 1)
    except OSError:
        sender.close()
        raise
    return sender


def send(sender: socket.socket, data: bytes, address: SocketAddress) -> None:
    """Sends if it can. To the caller, a pulled cable is one more lost datagram."""
    with suppress(OSError):
        sender.sendto(data, address)


def is_forbidden(sender: socket.socket, data: bytes, address: SocketAddress) -> bool:
    """Sends too, and says whether the system would not have it. macOS calls that "no route to host"."""
    try:
        sender.sendto(data, address)
    except OSError as error:
        return isinstance(error, PermissionError) or error.errno == errno.EHOSTUNREACH
    return False


def datagrams(receiver: socket.socket, most: int = 64) -> Iterator[tuple[bytes, SocketAddress]]:
    """What has arrived, up to `most`, so that a flood cannot hold the caller."""
    for _ in range(most):
        try:
            yield receiver.recvfrom(LARGEST_DATAGRAM_BYTES)
        except ConnectionResetError:
            continue  # Windows reports here that an earlier datagram met a closed port.
        except OSError:
            return


def _datagram_socket() -> socket.socket:
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.setblocking(False)
    return made
