"""Whole games beside listeners, forgers, other groups and other networks."""

from ipaddress import IPv4Network
from random import Random

import pytest

from components.astro import Helm, Shot
from net.address import Address
from net.mesh import greetings
from net.mesh.network import Heard
from net.mesh.sealed_network import MOST_UNPROVEN
from net.mesh.wire import MOST_PEERS
from net.tcp import Received
from systems.astro.impacts import Crashes
from tests.peers import Lan, without

SECRET, OTHER = "open sesame", "open barley"
STRANGER, LINK = "10.0.0.77", 10**6
ABROAD = IPv4Network("198.51.100.0/24")
VERSION_LINE = f"Someone at {STRANGER} plays another version or mode of the game, and cannot join this one"
MISMATCHES = [
    (SECRET, OTHER, "that game has another password"),
    (SECRET, "", "that game needs a password"),
    ("", SECRET, "that game has no password, and you gave one"),
]
# As release 0.1.0 sends them.
OLD_PULSE = bytes.fromhex("464e5031 bcde 07000000 6625 0100 00000000 00 00000000 00 00")
OLD_GREETING = bytes.fromhex("14000000 00 464e5031 bcde 07000000 6625 00000000 00 00 00")


@pytest.fixture
def lan():
    with Lan(game=without(Crashes), frame_seconds=1 / 30, password=SECRET) as lan:
        yield lan


def said(machine):
    return [line.text for line in machine.chat]


def abroad(lan, name, number, **options):
    return lan.start(name, host=str(ABROAD[number]), local=ABROAD, **options)


def call(machine, data, link=LINK, host=STRANGER):
    machine.socket.events += [Received(link, b"", host), Received(link, data, host)]


@pytest.mark.parametrize(("sealed", "password"), [(True, SECRET), (True, ""), (False, "")])
def test_a_listener_reads_no_name_chat_or_shot_of_a_sealed_game(lan, sealed, password):
    lan.sealed, lan.password = sealed, password
    ann, bob = lan.join("Annabelle", "Bob")
    ann.say("meet at noon")
    ann.hold(Helm(fire=True), seconds=0.1)
    shot = ann.world.peer_schema.encode(0, Shot, *bob.sees(Shot))
    heard = b"".join(ann.socket.sent + [part for parts in ann.socket.written.values() for part in parts])
    assert said(bob) == ["meet at noon"]
    assert [each in heard for each in (b"Annabelle", b"meet at noon", shot)] == [not sealed] * 3


@pytest.mark.parametrize("witness", [True, False])
def test_a_recorded_session_seats_no_ghost_and_moves_no_clock(lan, witness):
    ann, bob = lan.join("Ann", "Bob")
    bob.hold(Helm(1, True, True), seconds=12)
    lan.kill(bob)
    if not witness:
        lan.kill(ann)
        ann = lan.start("Ann")
    lan.run(2)
    clock = ann.peer.mesh.clock.present
    for link, parts in enumerate(bob.socket.written.values(), LINK):
        ann.socket.events.append(Received(link, b"", bob.address.host))
        ann.socket.events += [Received(link, part, bob.address.host) for part in parts]
    for pulse in bob.socket.sent[-60:]:
        ann.socket.events.append(Heard(pulse, bob.address.host))
        lan.step()
        assert not ann.peer.mesh.remotes and not ann.sees(Shot)
    assert ann.names() == ["Ann"] and ann.peer.mesh.clock.present == pytest.approx(clock + 120, abs=0.5)


def test_a_link_that_is_altered_is_replaced_and_the_game_heals(lan):
    ann, bob = lan.join("Ann", "Bob")
    link = ann.peer.mesh.remotes[bob.peer.id].link
    ann.socket.events.append(Received(link, b"\0\x20" + bytes(32), bob.address.host))
    bob.hit(1)
    lan.step()
    assert link in ann.socket.hung_up
    assert lan.until(lan.agrees) < 1 and ann.scores()["Bob"] == 20


@pytest.mark.parametrize(("theirs", "ours", "cause"), MISMATCHES)
def test_joining_with_the_wrong_password_ends_at_once_with_the_cause(lan, theirs, ours, cause):
    ann = lan.join("Ann", password=theirs)
    eve = lan.start("Eve", password=ours, join=ann.address)
    assert lan.until(lambda: eve.ending) < 0.5
    assert (eve.ending.text, said(eve)) == (f"Cannot join {ann.address}: {cause}.", [])
    assert (said(ann), ann.peer.mesh.remotes) == ([], {})


@pytest.mark.parametrize(("theirs", "ours", "cause"), MISMATCHES)
def test_two_groups_share_a_lan_and_only_one_who_finds_nobody_else_is_told(lan, theirs, ours, cause):
    ann = lan.join("Ann", password=theirs)
    lan.run(10)
    eve = lan.start("Eve", password=ours)
    lan.run(1)
    bob, fay = lan.start("Bob", password=theirs), lan.start("Fay", password=ours)
    lan.run(1)
    dials = len(ann.socket.dialled)
    lan.run(10)
    assert [each.names() for each in (ann, bob, eve, fay)] == [["Ann", "Bob"]] * 2 + [["Eve", "Fay"]] * 2
    assert said(eve) == [f"You cannot play with {ann.address.host}: {cause}", "Fay joined"]
    assert (said(ann), said(bob), said(fay)) == (["Bob joined"], [], [])
    assert (ann.notice, eve.notice, len(ann.socket.dialled)) == ("", "", dials)
    assert ann.scene.now - eve.scene.now > 600


def test_a_refusal_that_comes_after_the_start_is_still_told(lan):
    ann = lan.join("Ann")
    ann.socket.firewalled = True
    eve = lan.start("Eve", password=OTHER)
    lan.until(lambda: eve.scene)
    ann.socket.firewalled = False
    lan.run(2)
    assert said(eve) == [f"You cannot play with {ann.address.host}: that game has another password"]


def test_a_refused_join_is_mentioned_to_one_who_has_found_others(lan):
    ann = lan.join("Ann")
    eve = abroad(lan, "Eve", 1, password=OTHER)
    eve.socket.firewalled = True
    bob = lan.start("Bob", join=eve.address)
    lan.run(0.5)
    eve.socket.firewalled = False
    lan.run(3)
    assert said(bob) == [f"Cannot join {eve.address}: that game has another password"]
    assert ann.names() == ["Ann", "Bob"]


def test_a_password_lets_in_a_player_from_another_network(lan):
    ann, _ = lan.join("Ann", "Bob")
    cy = abroad(lan, "Cy", 1, join=ann.address)
    lan.until(lambda: cy.scene and lan.agrees())
    assert cy.names() == ["Ann", "Bob", "Cy"]


def test_without_a_password_a_stranger_from_elsewhere_is_neither_let_in_nor_dialled(lan):
    lan.password = ""
    ann = lan.join("Ann")
    eve = abroad(lan, "Eve", 1, join=ann.address)
    ann.socket.events.append(Heard(OLD_PULSE, eve.address.host))
    lan.until(lambda: eve.ending, seconds=8)
    assert eve.ending.text.endswith("a game without a password takes players from its own network only.")
    assert (ann.socket.dialled, ann.peer.mesh.remotes, said(ann)) == ([], {}, [])


def test_without_a_password_only_join_leads_beyond_the_local_network(lan):
    lan.password = ""
    ann = lan.start("Ann", join=Address(str(ABROAD[1]), 9574))
    bob = lan.start("Bob")
    cy = abroad(lan, "Cy", 1, join=ann.address)
    lan.run(2)
    di = abroad(lan, "Di", 2, join=cy.address)
    lan.split(ann)  # On its return it is told where the others are.
    lan.run(2)
    lan.split()
    lan.until(lambda: ann.names() == ["Ann", "Bob", "Cy", "Di"])
    assert di.names() == ["Ann", "Cy", "Di"]
    assert bob.names() == ["Ann", "Bob"] and set(bob.socket.dialled) == {ann.address}


def test_a_pulse_or_a_link_of_the_first_release_gets_one_line_about_versions(lan):
    ann = lan.join("Ann")
    ann.socket.events += [Heard(OLD_PULSE, STRANGER)] * 3
    lan.step()
    assert said(ann) == [VERSION_LINE]
    bob = lan.join("Bob")
    call(bob, OLD_GREETING)
    lan.step()
    assert said(bob) == [VERSION_LINE]


def test_the_version_notice_and_the_call_have_the_forms_that_the_first_release_reads():
    assert greetings.notice(0xBBAA).hex() == "464e5031aabb" + "00" * 4 + "0100" + "00" * 13
    assert (
        greetings.call(0xBBAA, locked=True).hex() == "1500000000464e5031aabb000000000100" + "00" * 6 + "0101"
    )


def test_peers_that_hear_but_cannot_dial_each_other_say_so(lan):
    ann, bob = lan.start("Ann"), lan.start("Bob")
    ann.socket.firewalled = bob.socket.firewalled = True
    lan.run(4)
    assert ann.notice == f"Cannot reach the player at {bob.address}. Is a firewall in the way?"


def test_multicast_that_returns_after_a_long_time_is_used_again(lan):
    lan.frame_seconds = 0.25
    ann, bob = lan.join("Ann", "Bob")
    lan.multicast = False
    lan.run(320)
    lan.multicast = True
    lan.run(3)
    assert not ann.peer.mesh.remotes[bob.peer.id].needs_relay(ann.time)


def test_forged_pulses_start_few_calls_and_a_newcomer_still_gets_in(lan):
    ann, rng = lan.join("Ann"), Random(0)
    start = ann.socket.sent[-1][:2]
    bob = lan.start("Bob")
    for _ in range(150):
        ann.socket.events += [Heard(start + rng.randbytes(40), STRANGER) for _ in range(100)]
        lan.step()
        assert len(list(ann.peer.mesh.hails)) <= MOST_PEERS
    assert len(set(ann.socket.dialled)) < 75 and list(ann.peer.mesh.remotes) == [bob.peer.id]
    lan.run(2)
    assert lan.agrees() and not list(ann.peer.mesh.hails)


def test_a_crowd_of_silent_callers_is_bounded_and_pushes_out_nobody_else(lan):
    ann = lan.join("Ann")
    bob, links = lan.start("Bob"), range(LINK, LINK + 3000)
    for at in range(0, len(links), 200):
        ann.socket.events += [Received(link, b"", STRANGER) for link in links[at : at + 200]]
        lan.step()
        assert len(set(links[: at + 200]) - ann.socket.hung_up) <= MOST_UNPROVEN
    assert ann.peer.mesh.remotes[bob.peer.id].link is not None
    lan.run(5.1)
    assert set(links) <= ann.socket.hung_up and lan.agrees()


@pytest.mark.parametrize("seed", range(3))
def test_damaged_copies_of_sealed_traffic_change_nothing(lan, seed):
    ann, bob = lan.join("Ann", "Bob")
    rng, links = Random(seed), [b"".join(parts) for parts in bob.socket.written.values()]

    def damaged(data):
        data = bytearray(data[: rng.randint(1, 2 * len(data))])
        data[rng.randrange(len(data))] = rng.randrange(256)
        return bytes(data)

    for link in range(LINK, LINK + 60):
        ann.socket.events += [Heard(damaged(rng.choice(bob.socket.sent)), STRANGER) for _ in range(5)]
        call(ann, damaged(rng.choice(links)), link)
        lan.step()
    assert list(ann.peer.mesh.remotes) == [bob.peer.id] and lan.agrees() and lan.clock_spread_ticks() < 2
