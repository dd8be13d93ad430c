"""With multicast blocked, pulses go over TCP: all that is news at once, and little else."""

from contextlib import contextmanager
from random import Random

import pytest

from components.astro import Course, Helm, Shot
from net.conditioner import Conditions
from systems.astro.bot import Ace
from systems.astro.impacts import Crashes
from tests.peers import Lan, without

PHASES = range(0, 15, 2)


@contextmanager
def three(seed=0, conditions=None):
    """The seed also says how many frames after a pulse the story begins."""
    with Lan(seed, conditions, multicast=False, game=without(Crashes)) as lan:
        ann = lan.join("Ann")
        bob, cy = lan.join("Bob", "Cy", join=ann.address)
        lan.run(1.5 + seed * lan.frame_seconds)
        yield lan, ann, bob, cy


def segments(machine):
    return sum(map(len, machine.socket.written.values()))


def dials(lan):
    return sum(len(each.socket.dialled) for each in lan.players)


def test_a_resting_peer_sends_four_segments_a_second_to_each_and_two_pulses_by_multicast():
    with three() as (lan, ann, *_):
        before, multicast = segments(ann), len(ann.socket.sent)
        lan.run(10)
        assert segments(ann) - before == pytest.approx(2 * 40, abs=2)
        assert len(ann.socket.sent) - multicast <= 20 + 5  # With the version notices.
        assert [each.loss for each in ann.peer.mesh.remotes.values()] == pytest.approx([0, 0], abs=0.01)


def test_eight_bots_send_less_than_seven_kilobytes_a_second_each():
    with Lan(multicast=False, frame_seconds=1 / 30) as lan:
        first = lan.join("Ann")
        lan.join(*"BCDEFGH", join=first.address)
        for number, machine in enumerate(lan.players):
            machine.pilot, machine.socket.ip_bytes = Ace(0.75, Random(number)), 0
        lan.run(10)
        assert max(each.socket.ip_bytes for each in lan.players) < 10 * 7000


@pytest.mark.parametrize("seed", PHASES)
def test_a_turn_is_seen_within_three_frames_and_a_shot_at_once(seed):
    with three(seed) as (lan, ann, bob, _):
        ann.pilot.helm = Helm(turn=1)
        lan.until(lambda: ann.own(Course).turn)
        assert lan.until(lambda: ann.own(Course) in bob.sees(Course)) < 0.051
        ann.pilot.helm = Helm(turn=1, fire=True)
        lan.until(lambda: ann.sees(Shot))
        assert len(bob.sees(Shot)) == 1


def test_a_course_that_was_lost_with_its_link_comes_by_the_next():
    with three() as (lan, ann, bob, _):
        link = ann.peer.mesh.remotes[bob.peer.id].outgoing.link
        bob.socket.hang_up(link)
        ann.move_to(300 + 300j)
        lan.step()
        assert not lan.agrees()
        assert lan.until(lan.agrees) < 0.2


@pytest.mark.parametrize("seed", PHASES)
def test_a_fact_whose_author_died_while_telling_it_is_repaired_and_the_author_removed(seed):
    with three(seed) as (lan, ann, bob, cy):
        lan.cuts.append({ann.socket, cy.socket})
        ann.hit(1)
        lan.step()
        lan.kill(ann)
        assert bob.peer.digest != cy.peer.digest
        repaired = lan.until(lambda: bob.peer.digest == cy.peer.digest)
        assert repaired < 0.6
        assert 1.35 < repaired + lan.until(lambda: bob.names() == ["Bob", "Cy"]) < 1.65


@pytest.mark.parametrize("seed", PHASES)
def test_a_peer_may_stall_for_as_long_as_on_multicast(seed):
    with three(seed) as (lan, ann, bob, _):
        bob.frozen = True
        lan.run(1.35)
        bob.frozen = False
        lan.run(0.5)
        assert not any("lost" in line.text for line in ann.chat)


def test_a_digest_that_is_only_late_costs_no_new_link():
    with three() as (lan, ann, bob, _):
        before = dials(lan)
        for rock in range(6):
            ann.hit(8 * rock + 1)
            lan.step()
            bob.frozen = True  # For as long as TCP takes to resend.
            lan.run(0.4)
            bob.frozen = False
            lan.run(0.45)
        assert dials(lan) == before and lan.agrees()


def test_round_trips_are_timed_and_clocks_keep_together():
    with three(conditions=Conditions(lag_ms=100)) as (lan, ann, *_):
        lan.run(6)
        assert all(0.09 < each.round_trip < 0.11 for each in ann.peer.mesh.remotes.values())
        assert lan.clock_spread_ticks() < 2


@pytest.mark.parametrize("seed", range(3))
def test_peers_move_to_multicast_when_it_works_and_back_when_it_stops(seed):
    with three(seed) as (lan, ann, bob, _):
        lan.multicast = True
        lan.run(1.5)
        before = segments(ann)
        lan.run(1)
        assert segments(ann) == before
        lan.multicast = False
        ann.move_to(300 + 300j)
        lan.step()
        assert lan.until(lan.agrees) < 0.8
        lan.run(3)
        assert not any("lost" in line.text for line in bob.chat)


def test_only_a_peer_that_hears_no_multicast_is_relayed_to_and_the_others_see_no_loss():
    with Lan(game=without(Crashes)) as lan:
        ann, bob, cy = lan.join("Ann", "Bob", "Cy")
        cy.socket.datagrams.put = lambda *_: None
        lan.run(2)
        ann.hold(Helm(1, True, True), seconds=0.1)
        assert len(bob.sees(Shot)) == len(cy.sees(Shot)) == 1
        lan.run(3)
        assert [each.peer for each in ann.peer.mesh.remotes.values() if each.needs_relay(ann.time)] == [
            cy.peer.id
        ]
        assert lan.agrees() and bob.peer.mesh.remotes[ann.peer.id].loss < 0.01
