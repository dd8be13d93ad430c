import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.wire import WIRES
from net.errors import ProtocolError
from net.inputs import Inbox, Outbox
from net.limits import REWIND_TICKS
from net.records import Schema
from tests.toy import Step

START = 65_530  # The wire's 16 bits wrap in mid-test.


def pair(paced=False):
    return Outbox(WIRES[Step], 0), Inbox(WIRES[Step], Schema([]), 0, START, paced=paced, behind_ticks=0)


@given(st.lists(st.tuples(st.lists(st.integers(-9, 9), max_size=16), st.integers(0, 2)), max_size=14))
def test_each_input_arrives_once_and_in_order_whatever_is_lost_or_repeated(ticks):
    (outbox, inbox), made, got, old = pair(), [], [], []
    for now, (steps, copies) in enumerate([*ticks, ([], 1)], START):
        made += outbox.add(now, [Step(dx) for dx in steps])
        for datagram in [outbox.datagram(now, now)] * copies + old[-3:]:
            inbox.read(datagram, now)
            old.insert(0, datagram)
        inbox.release(now + 1, got)
    assert [(c.tick, c.input, c.before) for c in got] == [(c.tick, c.input, c.before) for c in made]


def test_a_false_date_buys_a_near_player_only_a_few_ticks():
    (outbox, inbox), got = pair(), []
    for now in range(START, START + 20):
        inbox.release(now, got)
    outbox.add(now - 15, [Step(1)])
    inbox.read(outbox.datagram(now - 15, now), now)
    inbox.release(now + 1, got)
    assert got[0].start == now - 4


def test_no_link_however_slow_is_dated_back_past_the_cap():
    (outbox, inbox), got = pair(), []
    for now in range(START, START + 300):
        outbox.add(now - 50, [Step(1)])
        inbox.read(outbox.datagram(now - 50, now - 100), now)
        inbox.release(now + 1, got)
    assert got[-1].start == now - REWIND_TICKS


def test_sending_faster_than_the_clock_gains_nothing():
    (outbox, inbox), got, tick = pair(paced=True), [], START
    for now in range(START, START + 100):
        for _ in range(3):
            tick += 1
            outbox.add(tick, [Step(1)])
            inbox.read(outbox.datagram(tick, now), now)
        inbox.release(now + 1, got)
    assert 0 < len(got) <= 100


def test_paced_inputs_come_out_one_a_tick_though_they_arrive_in_bunches():
    (outbox, inbox), counts = pair(paced=True), []
    for now in range(START, START + 200):
        outbox.add(now, [Step(1)])
        if now % 3 == 0:
            inbox.read(outbox.datagram(now, now), now)
        inbox.release(now + 1, got := [])
        counts.append(len(got))
    assert set(counts[20:]) == {1}


@pytest.mark.parametrize("tail", [b"\x01\x05", b"\x00\x05\x00\x05", b"\xff\x01"])
def test_a_malformed_datagram_changes_nothing(tail):
    outbox, inbox = pair()
    with pytest.raises(ProtocolError):
        inbox.read(outbox.datagram(START, START) + tail, START)
    inbox.release(START + 1, got := [])
    assert (got, inbox.ack) == ([], -1)
