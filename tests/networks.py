"""A home behind a NAT router, and a host on the far side of it: three network namespaces, with no way out.

    home 192.168.1.20 ── 192.168.1.1 router 198.51.100.1 ── 198.51.100.7 away
         2001:db8:1::20                                     2001:db8:2::7

A namespace belongs to a thread, and passes to the sockets, threads and processes that it makes.
"""

import ctypes
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

HOME, ROUTER, OUTSIDE, AWAY = "192.168.1.20", "192.168.1.1", "198.51.100.1", "198.51.100.7"
HOME_IPV6 = "2001:db8:1::20"
CLONE_NEWNET = 0x40000000
OWN = "/proc/thread-self/ns/net"
NAT = """
table ip nat {
    map forwarded { type inet_proto . inet_service : ipv4_addr . inet_service; }
    chain arriving {
        type nat hook prerouting priority dstnat;
        iifname "away" dnat ip to meta l4proto . th dport map @forwarded
    }
    chain leaving { type nat hook postrouting priority srcnat; oifname "away" masquerade; }
    chain guard {
        type filter hook forward priority filter;
        iifname "away" ct state new ct status ! dnat drop
    }
}
"""

needs_namespaces = pytest.mark.skipif(
    not all(map(shutil.which, ("ip", "nft", "unshare")))
    or subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode != 0,
    reason="needs root, iproute2, nftables and network namespaces",
)


def _call(name, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), name)


class Networks(ExitStack):
    def __enter__(self):
        self._spaces = {"before": self.enter_context(open(OWN))}
        for name in ("home", "router", "away"):
            with self.inside("before"):
                _call("unshare", CLONE_NEWNET)
                self._spaces[name] = self.enter_context(open(OWN))
                Path("/proc/sys/net/ipv6/conf/default/accept_dad").write_text("0")
        for name, host, gateway, number in (("home", HOME, ROUTER, 1), ("away", AWAY, OUTSIDE, 2)):
            peer = f"/proc/{os.getpid()}/fd/{self._spaces[name].fileno()}"
            six = f"2001:db8:{number}::"
            self.ip(
                "router",
                f"link add {name} type veth peer name lan netns {peer}",
                f"address add {gateway}/24 dev {name}",
                f"address add {six}1/64 dev {name}",
                f"link set {name} up",
            )
            self.ip(
                name,
                f"address add {host}/24 dev lan",
                f"address add {six}{host.rpartition('.')[2]}/64 dev lan",
                "link set lan up",
                "link set lo up",
                f"route add default via {gateway}",
                f"route add ::/0 via {six}1",
            )
        with self.inside("router"):
            for setting in ("ipv4/ip_forward", "ipv6/conf/all/forwarding"):
                Path("/proc/sys/net", setting).write_text("1")
        self.nft("router", NAT)
        return self

    @contextmanager
    def inside(self, name):
        with open(OWN) as before:
            _call("setns", self._spaces[name].fileno(), CLONE_NEWNET)
            try:
                yield
            finally:
                _call("setns", before.fileno(), CLONE_NEWNET)

    def ip(self, name, *commands):
        with self.inside(name):
            subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def nft(self, name, rules):
        with self.inside(name):
            subprocess.run(["nft", "-f", "-"], input=rules, text=True, check=True)
