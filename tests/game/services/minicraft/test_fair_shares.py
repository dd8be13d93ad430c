"""No guest spoils the world for the others: by sitting there, by acting, or by being slow."""

import pytest

from components.minicraft import Direction, Miner
from game.services.minicraft import gateway
from game.services.minicraft.guest_connection import BACKLOG_SECONDS, GuestState
from net.limits import HANDSHAKES_AN_ADDRESS, IDLE_SECONDS, WANTED_SECONDS, WARNING_SECONDS
from net.messages import Reason
from tests.minicraft import Meadow

TO_AND_FRO = "(move right)\n", "(move left)\n"


@pytest.fixture
def meadow():
    with Meadow(audit=False) as meadow:
        yield meadow


@pytest.fixture
def small():
    with Meadow(audit=False, seats=3) as meadow:
        yield meadow


def playing(students):
    return [student.guest.state is GuestState.PLAYING for student in students]


def pace(meadow, students, seconds, every_ticks=1):
    """They walk to and fro. It yields after each tick."""
    for tick in range(round(seconds * 60)):
        for student in students if tick % every_ticks == 0 else ():
            student.write(TO_AND_FRO[tick // every_ticks % 2])
        meadow.step()
        yield tick


def test_a_world_full_of_silent_guests_makes_way_for_a_player(meadow):
    silent = meadow.crowd(250)
    meadow.run(IDLE_SECONDS + 1)
    assert all(playing(silent))
    assert meadow.join("Ann").ending.reason is Reason.FULL
    meadow.run(WARNING_SECONDS + 1)
    assert playing(silent) == [False] + [True] * 249
    assert meadow.join("Ann").seat == 0


def test_a_refused_guest_waits_too_and_gold_that_a_client_buries_by_itself_holds_no_seat(small):
    seated = small.crowd(3)
    [refused] = small.crowd(1)
    assert refused.guest.farewell == "every seat is taken" and small.room.wanted_at == small.now
    for _ in range((IDLE_SECONDS + WARNING_SECONDS) // 5 + 1):
        seated[0].write("(smash)\n")
        seated[1].write("(burygold 1 1)\n")
        small.run(5)
    assert playing([*seated, *small.crowd(1)]) == [True, False, True, True]
    assert "idle" in seated[1].guest.farewell


def test_the_warning_is_a_spin_and_one_act_keeps_the_seat(small):
    first, others = small.student(85, 85), small.crowd(2)
    small.run(IDLE_SECONDS + 1)
    small.crowd(1)
    facings = set()
    for _ in range(8):
        small.run(0.5)
        facings.add(first.players[first.seat][2])
    assert len(facings) == 4 and small.miner(first) == Miner(85, 85, Direction.RIGHT)
    first.do("(smash)")
    small.run(WARNING_SECONDS + 1)
    assert playing([first, *others]) == [True, False, True]
    assert first.copy == small.truth(first)


def test_nobody_goes_once_a_seat_is_free_or_the_newcomer_is_long_gone(small):
    seated = small.crowd(3)
    small.crowd(1)
    for _ in range(WANTED_SECONDS // 30 + 1):
        for student in seated:
            student.write("(smash)\n")
        small.run(30)
    small.run(IDLE_SECONDS + WARNING_SECONDS)
    small.crowd(1)
    seated[2].write(b"")
    small.run(WARNING_SECONDS + 1)
    assert playing(seated) == [True, True, False]


def test_one_address_gets_half_the_seats_and_so_many_unseated_connections():
    with Meadow(audit=False, seats=6) as meadow:
        greedy = meadow.crowd(4, "192.0.2.1")
        assert playing([*greedy, *meadow.crowd(1, "192.0.2.2")]) == [True, True, True, False, True]
        assert "its share" in greedy[3].guest.farewell and meadow.room.wanted_at < 0
        admitted = [meadow.listener.gateway.admit("192.0.2.3", meadow.now) for _ in range(100)]
        assert sum(map(bool, admitted)) == HANDSHAKES_AN_ADDRESS


def test_a_rush_of_guests_is_seated_over_many_ticks(meadow):
    rush = [meadow.call() for _ in range(100)]
    for student in rush:
        student.listens = False
        student.write("(REGISTER ((name student)))\n")
    meadow.step()
    assert sum(playing(rush)) == gateway.ARRIVAL_BURST
    meadow.run(1)
    assert all(playing(rush))


@pytest.mark.parametrize("count", [20, 120])
def test_guests_who_keep_crossing_an_edge_get_few_maps_and_hold_nobody_up(meadow, count):
    dancers, walker = meadow.crowd(count), meadow.student(19, 5)
    for dancer in dancers:
        dancer.seat = dancer.guest.seat.number
        meadow.carry(dancer, 99, 90)
    list(pace(meadow, dancers, 4))
    before = sum(dancer.received_bytes for dancer in dancers)
    for tick in pace(meadow, dancers, 2):
        if tick == 60:
            walker.do("(move right)")
        if tick == 64:
            assert walker.tile == [1, 0]
    a_second = (sum(dancer.received_bytes for dancer in dancers) - before) / 2
    assert a_second < 1.1 * min(count * gateway.OWN_MAP_BYTES_A_SECOND, gateway.MAP_BYTES_A_SECOND)
    assert all(playing(dancers))


def test_a_crowd_gets_as_many_acts_as_can_be_afforded_and_ends_with_true_copies(meadow):
    crowd, ann = meadow.crowd(149), meadow.student(85, 85)
    crowd.append(ann)
    played = 0
    for _ in pace(meadow, crowd, 4):
        played += len(meadow.world.commands)
    assert 0.9 < played / 4 / (gateway.WORK_A_SECOND / (gateway.ACT_WORK + len(crowd))) < 1.1
    meadow.run(gateway.OVERDUE_SECONDS + 2)
    assert all(playing(crowd)) and not any(student.guest.actions for student in crowd)
    assert ann.copy == meadow.truth(ann)


@pytest.mark.parametrize(("players", "every_ticks"), [(8, 12), (8, 3), (4, 12)])
def test_a_slow_client_stays_playable_beside_busy_players(meadow, players, every_ticks):
    busy, slow = meadow.crowd(players), meadow.student(85, 85)
    slow.event_seconds, backlog = 0.045, []
    for tick in pace(meadow, busy, 30, every_ticks):
        if tick % 12 == 0:
            slow.do(TO_AND_FRO[tick // 12 % 2].strip())
        backlog.append(slow.busy_until - meadow.now)
    assert max(backlog) < BACKLOG_SECONDS and max(backlog[-600:]) < 0.6
    assert slow.maps >= 10
    meadow.run(2)
    assert slow.copy == meadow.truth(slow)


def test_a_client_that_keeps_up_is_told_every_act(meadow):
    busy, watcher = meadow.crowd(3), meadow.student(85, 85)
    list(pace(meadow, busy, 10, 12))
    assert [message[0] for message in watcher.heard] == ["move"] * 150
