"""Real peers in network namespaces: two networks with a router between them, and nothing beyond."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from net.password import VARIABLE

pytestmark = pytest.mark.skipif(
    not (shutil.which("ip") and shutil.which("unshare"))
    or os.geteuid() != 0
    or subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode != 0,
    reason="needs root, iproute2 and network namespaces",
)
NETWORKS = {"home": "192.0.2", "away": "198.51.100"}
HOME, AWAY = (f"{network}.2" for network in NETWORKS.values())


def space(name):
    return f"peers-{os.getpid()}-{name}"


def inside(name, command, typed=""):
    words = ["ip", "netns", "exec", space(name), *command.split()]
    return subprocess.run(words, input=typed, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def bot(processes):
    def start(where, name, *words, password=""):
        command = ["ip", "netns", "exec", space(where), sys.executable, "-m", "game"]
        program = "-c", f"import os, sys; os.execvp('ip', {command} + sys.argv[1:])"
        environment = {"FRUIT_NINJAS_INTERFACE": "", "FRUIT_NINJAS_PEER_PORT": "", VARIABLE: password}
        process = processes.start("peer", "--bot", "--name", name, *words, program=program, **environment)
        assert process.stdout.readline().startswith("listening on")
        return process

    with ExitStack() as made:
        for name in ("router", *NETWORKS):
            subprocess.run(["ip", "netns", "add", space(name)], check=True)
            made.callback(subprocess.run, ["ip", "netns", "delete", space(name)])
        inside("router", "tee /proc/sys/net/ipv4/ip_forward", "1")
        for name, network in NETWORKS.items():
            inside("router", f"ip link add {name} type veth peer name lan netns {space(name)}")
            for side, device, number in (("router", name, 1), (name, "lan", 2)):
                inside(side, f"ip address add {network}.{number}/24 dev {device}")
                inside(side, f"ip link set {device} up")
            inside(name, "ip link set lo up")
            inside(name, f"ip route add default via {network}.1")
        yield start


def dials_from(name):
    names, counts = (line.split() for line in inside(name, "grep ^Tcp: /proc/net/snmp").splitlines())
    return int(counts[names.index("ActiveOpens")])


def peers_seen_by(processes, process):
    ended = processes.finish(process)
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout)["peers"]


def test_without_a_password_a_caller_from_another_network_is_refused_and_not_called_back(processes, bot):
    bot("home", "Ann")
    ended = processes.finish(bot("away", "Eve", "--join", HOME))
    assert ended.returncode == 1 and "takes players from its own network only" in ended.stderr
    assert dials_from("home") == 0 < dials_from("away")


def test_pulses_from_another_network_on_the_same_wire_make_nobody_dial(processes, bot):
    inside("router", "ip address add 203.0.113.1/24 dev home")
    bot("home", "Ann")
    words = "--seconds", 3, "--json", "--interface"
    assert peers_seen_by(processes, bot("router", "Eve", *words, "203.0.113.1")) == ["Eve"]
    assert dials_from("home") == 0
    assert peers_seen_by(processes, bot("router", "Bob", *words, "192.0.2.1")) == ["Ann", "Bob"]


def test_without_a_password_two_networks_meet_if_each_joins_the_other(processes, bot):
    bot("home", "Ann", "--bots", 1)
    bot("home", "Bob", "--port", 9000, "--join", AWAY)
    cy = bot("away", "Cy", "--join", f"{HOME}:9000", "--seconds", 6, "--json")
    assert peers_seen_by(processes, cy) == ["Bob", "Cy"]


def test_a_password_lets_in_those_who_know_it_from_anywhere_and_bots_have_it_too(processes, bot):
    bot("home", "Ann", "--bots", 1, password="open sesame")
    bob = bot("away", "Bob", "--join", HOME, "--seconds", 4, "--json", password="open sesame")
    assert peers_seen_by(processes, bob) == ["Ann", "Bob", "Hornet Bot"]
    for password, cause in (("", "needs a password"), ("open barley", "has another password")):
        ended = processes.finish(bot("away", "Eve", "--join", HOME, password=password))
        assert ended.returncode == 1 and ended.stderr.endswith(f"{HOME}:9574: that game {cause}.\n")
        assert "open " not in ended.stdout + ended.stderr
