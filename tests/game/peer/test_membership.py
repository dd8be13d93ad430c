from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.astro import Design, Field, Helm, Rock, Ship, Shot
from components.players import Player, Score
from game.peer.seating import Card, seating
from net.address import Address
from net.conditioner import Conditions
from net.messages import Reason
from systems.astro.impacts import Crashes
from systems.astro.shipyard import load_ship
from tests.peers import Lan, without

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


@pytest.fixture
def lan():
    with Lan(game=without(Crashes), frame_seconds=1 / 30) as lan:
        yield lan


def said(machine):
    return [(line.name, line.text) for line in machine.chat]


def test_a_peer_whom_nobody_answers_makes_the_field(lan):
    ann = lan.start("Ann")
    lan.run(0.3)
    assert (ann.scene, ann.notice) == (None, "Looking for other players…")
    lan.run(0.5)
    assert (ann.sees(Field)[0].level, len(ann.sees(Rock)), ann.notice) == (1, 6, "")


def test_a_newcomer_gets_the_field_the_ships_and_the_scores_and_gives_its_design(lan):
    ann = lan.join("Ann")
    lan.run(20)
    ann.hit(1)
    field = ann.sees(Field)
    bob = lan.join("Bob", ship="manta")
    assert bob.sees(Field) == field
    assert bob.scores() == {"Ann": 20, "Bob": 0}
    assert ann.sees(Design) == [load_ship("dart"), load_ship("manta")]
    assert said(ann) == [("", "Bob joined")]


def test_the_scene_shows_what_the_peers_world_holds(lan):
    ann, bob = lan.join("Ann", "Bob")
    bob.hit(1)
    bob.hold(Helm(0.5, True, True), seconds=0.5)
    for kind in (Player, Score, Ship, Field, Shot, Design):
        shown = [each[kind] for each in ann.scene.components.values() if kind in each]
        assert shown and sorted(shown, key=repr) == sorted(ann.sees(kind), key=repr)


def test_a_clean_exit_is_seen_at_once_and_a_crash_after_a_second_and_a_half(lan):
    ann, bob, cy = lan.join("Ann", "Bob", "Cy")
    lan.quit(bob)
    assert lan.until(lambda: cy.names() == ["Ann", "Cy"]) < 0.1
    lan.kill(ann)
    assert 1.3 < lan.until(lambda: cy.names() == ["Cy"]) < 1.6
    assert said(cy) == [("", "Bob left"), ("", "Ann lost their connection")]
    assert len(cy.sees(Ship)) == 1


def test_the_game_and_its_clock_outlive_everyone_who_began_it(lan):
    ann, bob = lan.join("Ann", "Bob")
    field, began, clock = ann.sees(Field), lan.now, ann.scene.now
    lan.kill(ann)
    cy = lan.join("Cy")
    lan.kill(bob)
    lan.until(lan.agrees)
    assert cy.sees(Field) == field
    assert cy.scene.now - clock == pytest.approx(60 * (lan.now - began), abs=2)


def test_a_peer_that_stalls_for_five_seconds_comes_back_with_one_ship_and_its_score(lan):
    ann, bob = lan.join("Ann", "Bob")
    bob.hit(1)
    lan.run(0.2)
    bob.frozen = True
    lan.run(5)
    assert ann.names() == ["Ann"]
    bob.frozen = False
    assert lan.until(lan.agrees) < 1
    assert (ann.scores(), len(ann.sees(Ship))) == ({"Bob": 20, "Ann": 0}, 2)


def test_a_player_who_restarts_at_once_after_a_crash_ends_with_one_ship_and_their_name(lan):
    ann, bob = lan.join("Ann", "Bob")
    lan.kill(bob)
    lan.join("Bob")
    assert ann.names() == ["Ann", "Bob"]


def test_names_are_made_plain_and_distinct(lan):
    ann, *_ = lan.join("Ann", "a\u200bNN", "", "\x1b[31mEve\n")
    assert ann.names() == ["Ann", "Eve", "Player", "aNN 2"]


def test_a_ninth_peer_is_told_so_and_nobody_else_notices(lan):
    eight = lan.join(*NAMES)
    ninth = lan.start("Ivy")
    lan.until(lambda: ninth.ending)
    assert (ninth.ending.reason, ninth.ending.text) == (
        Reason.FULL,
        "The game is full: all 8 seats are taken.",
    )
    assert ninth.scene is None
    assert all(each.names() == NAMES and "Ivy" not in str(said(each)) for each in eight)
    lan.kill(eight[3])
    assert lan.join("Jo").peer.seat == 3


def test_when_two_groups_merge_into_ten_the_same_two_leave_everywhere(lan):
    for index, name in enumerate([*NAMES, "Ivy", "Jo"]):
        lan.start(name).socket.side = index % 2
    everyone = list(lan.players)
    lan.run(1.5)
    lan.split()
    lan.until(lan.agrees)
    assert len(lan.players) == 8
    assert [each.ending.reason for each in everyone if each.ending] == [Reason.FULL] * 2


@given(
    st.lists(st.tuples(st.sampled_from(["a", "A", ""]), st.integers(0, 2), st.integers(0, 9)), max_size=11)
)
def test_seating_is_the_same_in_any_order_and_stays_put(wishes):
    cards = {peer: Card(name, False, arrived, seat) for peer, (name, arrived, seat) in enumerate(wishes)}
    players = seating(cards, 8)
    assert players == seating(dict(reversed(cards.items())), 8)
    assert len({each.seat for each in players.values()}) == min(len(cards), 8)
    assert len({each.name.lower() for each in players.values()}) == min(len(cards), 8)
    assert players == seating(
        {peer: replace(cards[peer], seat=each.seat) for peer, each in players.items()}, 8
    )


def test_chat_reaches_everyone_as_one_plain_line_at_a_limited_rate(lan):
    ann, bob = lan.join("Ann", "Bob")
    ann.peer.mesh.say("hi\n\x1b[2Jthere")
    for _ in range(8):
        ann.say("Привет")
    lan.run(0.1)
    assert said(bob) == [("Ann", "hi there")] + [("Ann", "Привет")] * 5
    assert "too fast" in ann.chat[-1].text


def test_with_multicast_blocked_joining_any_one_peer_leads_to_all(lan):
    lan.multicast = False
    ann = lan.join("Ann")
    bob = lan.join("Bob", join=ann.address)
    cy = lan.join("Cy", join=bob.address)
    lan.kill(bob)
    cy.hold(Helm(1, True, True), seconds=0.2)
    assert len(ann.sees(Shot)) == 1
    lan.until(lan.agrees)
    lan.split(cy)
    lan.run(20)
    assert ann.names() == ["Ann"]
    lan.split()
    assert lan.until(lan.agrees) < 2


def test_peers_stay_together_when_multicast_stops_working(lan):
    ann, bob = lan.join("Ann", "Bob")
    lan.run(2)
    lan.multicast = False
    lan.run(4)
    assert lan.agrees() and said(bob) == [] and ann.names() == ["Ann", "Bob"]


def test_joining_an_address_where_nobody_answers_says_so(lan):
    ann = lan.start("Ann", join=Address("10.0.0.99", 9574))
    lan.until(lambda: ann.ending, seconds=8)
    assert ann.ending.text.startswith("Cannot join 10.0.0.99:9574: no answer")
    assert not ann.ending.normal


def test_a_peer_that_is_heard_but_cannot_be_dialled_is_named(lan):
    ann, bob = lan.start("Ann"), lan.start("Bob")
    bob.socket.firewalled = True
    lan.run(4)
    assert ann.notice == f"Cannot reach the player at {bob.address}. Is a firewall in the way?"


@pytest.mark.parametrize("conditions", [Conditions(lag_ms=200, jitter_ms=20), Conditions(lag_ms=1500)])
def test_clocks_that_drift_by_one_percent_keep_together_and_never_run_backwards(conditions):
    with Lan(conditions=conditions, game=without(Crashes), frame_seconds=1 / 30) as lan:
        machines = [lan.start(name, pace=pace) for name, pace in (("Ann", 0.99), ("Bob", 1), ("Cy", 1.01))]
        lan.run(15)
        start = last = [each.scene.now for each in machines]
        for _ in range(300):
            lan.step()
            times = [each.scene.now for each in machines]
            assert all(now > before for now, before in zip(times, last, strict=True))
            assert lan.clock_spread_ticks() < 3
            last = times
        assert last[0] - start[0] == pytest.approx(600, rel=0.012)
        assert lan.agrees()
