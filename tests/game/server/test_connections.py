from unittest import mock

import pytest

from components.players import Player, Presence, Score
from game.client.client import State
from net.account import Account
from net.conditioner import Conditions
from net.messages import Reason, Verb
from tests.toy import TOY, Drift, Note, Spot, Walk, toy, walk


def award(match, seat, points):
    match.world.of(seat, Score).points = points
    match.world.changed(match.world.players[seat], Score)


def test_udp_takes_over_from_tcp_and_hands_back_unasked(host):
    match = host(TOY)
    ann = match.join()
    for total, (blocked, transport) in enumerate([(False, "UDP"), (True, "TCP"), (False, "UDP")], 1):
        ann.link_conditions.udp_blocked = blocked
        match.run(1)
        walk(ann, 1)
        match.settle()
        assert (ann.traffic.transport, ann.own(Spot)) == (transport, Spot(total))


@pytest.mark.parametrize("way", ["up", "down"])
def test_udp_that_works_one_way_only_is_given_up_for_good(host, way):
    match = host(TOY)
    ann = match.join()
    match.run(1)
    getattr(ann.link, f"_{way}").put = lambda now, packet: None
    match.run(2)
    for _ in range(200):
        walk(ann, 1)
        match.step()
        assert ann.traffic.transport == "TCP"
    match.settle()
    assert ann.own(Spot) == Spot(200)


def test_a_player_whose_address_changes_keeps_the_seat_and_loses_no_input(host):
    match = host(TOY)
    ann = match.join(link=Conditions(lag_ms=60))
    match.run(1)
    walk(ann, *[1] * 60)
    match.step(20)
    ann.link.link.address = ("elsewhere", 2)
    match.settle()
    assert (ann.traffic.transport, ann.own(Spot)) == ("UDP", Spot(60))


def test_an_unproven_address_gets_no_more_than_it_sent_and_moves_nothing(host):
    match = host(TOY)
    ann = match.join()
    match.run(1)
    connection, tick = ann.link.link.connection, match.room.tick + 1
    datagram = tick.to_bytes(2, "little") + b"\1" + b"\0\x09"
    for length in range(len(datagram) + 1):
        connection.datagrams.clear()
        match.server.datagram(sealed := ann.shared.sealer.seal(datagram[:length]), ("stranger", 1))
        match.world.spawn(Note(length))
        match.server.step()
        assert sum(len(data) for data, to in connection.datagrams if to == ("stranger", 1)) <= len(sealed)
    match.settle()
    assert ann.own(Spot) == Spot(0)


@pytest.mark.parametrize("seconds", [5, 12, 28])
def test_a_lost_player_is_hidden_and_gets_seat_and_score_back(host, seconds):
    match = host(TOY)
    ann, bob = match.join("Ann"), match.join("Bob")
    award(match.start(), 0, 70)
    ann.link_conditions.loss_percent = 100
    match.run(seconds)
    assert "Connection lost" in ann.notice
    assert not bob.scene.of(0, Presence).present
    ann.link_conditions.loss_percent = 0
    match.until(lambda: not ann.notice and ann.scene and ann.scene.ready, seconds=6)
    walk(ann, 3)
    match.settle(1)
    assert (ann.seat, ann.score, ann.own(Spot)) == (0, 70, Spot(3))
    assert [player.name for player in bob.sees(Player)] == ["Ann", "Bob"]
    assert bob.scene.of(0, Presence).present and len(bob.sees(Spot)) == 2


def test_both_sides_give_up_in_the_end(host):
    match = host(TOY)
    ann, bob = match.join("Ann"), match.join("Bob")
    ann.link_conditions.loss_percent = 100
    match.run(45)
    assert ann.ending.text.startswith("Lost the connection") and not ann.ending.normal
    assert bob.sees(Player) == [Player(1, "Bob")]


def test_a_held_seat_opens_to_no_stranger(host):
    match = host(TOY, seats=2)
    ann, _ = match.join("Ann"), match.join("Bob")
    ann.frozen = True
    ann.link.link.close()
    assert match.join("Ann", account=Account()).ending.reason is Reason.FULL
    guesser = match.join("Ann", wait=False)
    guesser._begun, guesser._secret = ann._begun, bytes(16)
    match.run(0.2)
    assert guesser.ending.reason is Reason.EXPIRED


def test_one_who_leaves_is_gone_at_once(host):
    match = host(TOY)
    ann, bob = match.join("Ann"), match.join("Bob")
    ann.leave()
    match.run(0.1)
    assert bob.sees(Player) == [Player(1, "Bob")] and len(bob.sees(Spot)) == 1


def test_a_client_that_stops_reading_costs_little_and_troubles_nobody(host):
    match = host(TOY)
    ann, bob = match.join("Ann", link=Conditions(udp_blocked=True)), match.join("Bob")
    ann.frozen, connection = True, ann.link.link.connection
    walk(bob, *[1] * 600)
    match.settle()
    assert bob.own(Spot) == Spot(600)
    assert len(connection.unsent) < 2000 and connection not in match.server.connections


def test_a_stall_of_five_seconds_does_not_cost_the_connection(host):
    match = host(TOY)
    ann = match.join()
    link, ann.frozen = ann.link, True
    match.run(5)
    ann.frozen = False
    match.run(0.2)
    walk(ann, 1)
    match.settle(1)
    assert (ann.link, ann.own(Spot)) == (link, Spot(1))


@pytest.mark.parametrize(
    "trouble", ["a late Loaded", "a queue on the way up", "a short sleep", "a long sleep"]
)
def test_a_client_whose_clock_has_run_ahead_gets_control_back(host, trouble):
    match = host(TOY)
    ann = match.join(wait=False)
    match.until(lambda: ann.receiver)
    if trouble == "a late Loaded":
        ann.link._stream_up._last_due = match.now + 3
    match.run(4)
    if trouble == "a queue on the way up":
        queue = ann.link._up._conditions = ann.link._stream_up._conditions = Conditions(lag_ms=1200)
        match.run(8)
        queue.lag_ms = 0
    match.now += {"a short sleep": 1, "a long sleep": 30}.get(trouble, 0)  # The server makes up no ticks.
    match.run(8)
    walk(ann, 5)
    match.settle()
    assert match.world.components[match.world.owned(0, Spot)][Spot] == Spot(5)


def test_a_passing_refusal_does_not_end_a_rejoin(host):
    match = host(TOY, password="right")
    ann = match.join("Ann", password="right")
    ann.link.link.close()
    match.until(lambda: ann.state is State.GREETING)
    ann.frozen = True
    match.run(5.6)
    for _ in range(4):
        match.join("Bob", password="wrong")
    ann.frozen = False
    match.run(2)
    assert (ann.ending, ann.state, ann.seat) == (None, State.INSIDE, 0)


def test_inputs_from_the_last_round_are_ignored(host):
    match = host(TOY, players=1, seconds=1)
    ann, held = match.join(), []
    match.run(3)
    with mock.patch.object(match.server, "datagram", lambda *datagram: held.append(datagram)):
        walk(ann, 7)
        match.step(2)
    first = ann.scene
    ann.request(Verb.READY, 1)
    match.until(lambda: ann.scene is not first and match.room.senders)
    for datagram in held:
        match.server.datagram(*datagram)
    match.settle()
    assert held and ann.own(Spot) == Spot(0)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"client_lacks": [Drift]}, "Drift stands in both lists there, and in the server's list here"),
        (
            {"server_lacks": [Walk], "client_gains": [Walk]},
            "Walk stands in the server's list there, and in the client's list alone here",
        ),
        ({"paced": True}, "input is not the same there as here"),
    ],
)
def test_a_client_with_other_lists_is_told_what_differs(host, edit, cause):
    match = host(TOY)
    match.games[0] = toy(**edit)
    assert match.join().ending.text == f"The server has another edition of Toy: {cause}."
    match.run(1)
    assert not match.server.rooms


def test_ping_is_right_for_a_paced_player_with_a_slow_window(host):
    match = host(toy(paced=True))
    ann = match.join(link=Conditions(lag_ms=150, jitter_ms=10))
    walk(ann, *[1, -1] * 300)
    for tick in range(500):
        ann.frozen = tick % 3 > 0
        match.step()
    assert 150 < ann.scene.of(0, Presence).ping_ms < 260


def test_ping_and_loss_are_measured(host):
    match = host(TOY)
    ann, bob = match.join("Ann"), match.join("Bob", link=Conditions(lag_ms=200, loss_percent=20))
    bob.traffic.watched, losses = True, []
    walk(ann, *[1, -1] * 900)
    for _ in range(15):
        match.run(2)
        losses.append(bob.traffic.loss_percent)
    assert 15 < sum(losses[3:]) / 12 < 25
    assert 190 < bob.traffic.round_trip_ms < 260
    assert ann.scene.of(0, Presence).ping_ms < 20 and 180 < ann.scene.of(1, Presence).ping_ms < 250


def test_a_window_that_stalls_while_it_connects_still_gets_in(host):
    match = host(TOY)
    ann = match.join(wait=False)
    match.step()
    ann.frozen = True
    match.run(7)
    ann.frozen = False
    match.run(1)
    assert (ann.ending, ann.state) == (None, State.INSIDE)
