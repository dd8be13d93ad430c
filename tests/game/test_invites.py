"""Invites between real processes."""

import socket
from dataclasses import replace

import pytest

from game import catalog
from game.client.address_search import AddressSearch
from game.errors import Failure
from game.key_files import discard_invite, invite_secret
from net import interfaces
from net.address import Address
from net.invite import Invite
from net.link import SocketLink
from tests.windows import free_port


def test_a_bot_passes_over_a_closed_a_silent_and_a_wrong_address_to_the_invites_room(processes, tmp_path):
    real, other = (processes.serve("--no-announce", "--data", tmp_path / name) for name in ("real", "other"))
    invite, [wrong] = Invite.parse(real.invite), Invite.parse(other.invite).addresses
    assert invite.addresses == (Address.parse(real.host),)
    closed = Address("127.0.0.1", free_port())
    with socket.create_server(("127.0.0.1", 0)) as silent:
        addresses = (closed, Address(*silent.getsockname()), wrong, *invite.addresses)
        line = replace(invite, addresses=addresses, room="attic").line()
        assert (
            processes.run("bot", "--host", f'"{line}".', "--name", "Annabel", "--seconds", 1).returncode == 0
        )

    refused = processes.run("bot", "--host", replace(invite, addresses=(wrong,)).line(), "--name", "Annabel")
    assert refused.returncode == 1 and refused.stderr.startswith(f"Another server answers at {wrong}")
    for addresses, cause in (
        ((closed, wrong), "Another server"),
        ((closed, closed), "Cannot reach the invite"),
    ):
        with pytest.raises(Failure, match=cause):
            AddressSearch(replace(invite, addresses=addresses), catalog.find, SocketLink).wait()

    for server in (real, other):
        server.terminate()
    assert "Annabel" not in processes.finish(other).stderr
    assert any("Annabel" in line and "attic" in line for line in processes.finish(real).stderr.splitlines())


def test_a_locked_servers_invite_is_its_stored_one_until_the_operator_revokes_it(processes):
    server = processes.serve("--no-announce", FRUIT_NINJAS_PASSWORD="sesame")
    assert Invite.parse(server.invite).secret == invite_secret(None, "sesame")
    renewed = processes.run("admin", "invite", "--revoke").stdout
    assert Invite.parse(renewed).secret == invite_secret(None, "sesame")
    old, new = (processes.start("bot", "--host", each, "--seconds", 1) for each in (server.invite, renewed))
    assert "revoked" in processes.finish(old).stderr and processes.finish(new).returncode == 0


def test_a_stored_invite_ends_with_its_password_or_its_file_and_a_damaged_one_is_named(tmp_path):
    first = invite_secret(tmp_path, "")
    assert first == invite_secret(tmp_path, "") != invite_secret(tmp_path, "sesame")
    assert discard_invite(tmp_path) and first != invite_secret(tmp_path, "")
    for damage in (b"", b"half a key", b"\xff\x00"):
        (tmp_path / "invite.key").write_bytes(damage)
        with pytest.raises(Failure, match=r"invite\.key is damaged"):
            invite_secret(tmp_path, "")


def test_a_cut_invite_is_wrong_usage(processes):
    run = processes.run("bot", "--host", Invite((Address("127.0.0.1"),), bytes(32)).line()[:-3])
    assert run.returncode == 2 and "that invite is cut short" in run.stderr


def test_a_server_invites_to_the_address_that_it_advertises(processes):
    server = processes.serve("--no-announce", "--advertise", "Play.Example.org")
    assert Invite.parse(server.invite).addresses == (Address("play.example.org", server.port),)
    run = processes.run("server", "--bind", "127.0.0.1", "--port", 0, "--advertise", "0.0.0.0")
    assert run.returncode == 2 and "an address that players can dial" in run.stderr


def test_the_address_of_the_default_route_comes_first(monkeypatch):
    found = [interfaces.IPv4Interface(each) for each in ("172.22.80.1/20", "192.168.1.20/24", "127.0.0.1/8")]
    monkeypatch.setattr(interfaces, "chosen_interfaces", lambda _: found)
    monkeypatch.setattr(interfaces, "_default_route_source", lambda: "192.168.1.20")
    assert interfaces.lan_addresses() == ["192.168.1.20", "172.22.80.1"]
