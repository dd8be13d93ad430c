import logging
from random import Random

import pytest

from components.minicraft import STACK_ITEMS, Direction, Fortunes, Miner
from components.players import Player
from game.services.minicraft.copy_tracker import SETTLING_SECONDS
from game.services.minicraft.guest_connection import LINE_BURST, GuestState
from systems.minicraft.stacks import SUPPLY
from tests.minicraft import DOWN, GOLD, GRASS, HOME, LEFT, RIGHT, ROCK, SMASH, TNT, UP, WOOD, Meadow, place


@pytest.fixture
def meadow():
    with Meadow(gold=True, audit=False) as meadow:
        yield meadow


def any_line(rng, materials=("grass", "rock", "wood", "water")):
    moves = [f"(move {way})" for way in ("left", "right", "up", "down")]
    bury = f"(burygold {rng.randrange(17, 20)} {rng.randrange(17, 20)})"
    return rng.choice([*moves, "(smash)", "(smash)", f"(place {rng.choice(materials)})", bury])


def test_registering_is_answered_by_okay_and_a_map_whatever_the_packets(meadow):
    student = meadow.call()
    for byte in '(REGISTER ((name "Zoë")))\r\n'.encode():
        student.write(bytes([byte]))
        meadow.step()
    assert [message[:3] for message in student.heard] == [["OKAY"], ["map", 0, [4, 4]]]
    assert student.copy == meadow.truth(student)


def test_both_kinds_of_player_see_each_other_and_nobody_hears_an_echo(meadow):
    student = meadow.student(85, 85)
    ann = meadow.stand("Ann", 90, 90)
    student.heard.clear()
    student.do("(move down)", "(place wood)", "(burygold 1 2)")
    meadow.play(ann, UP, place(TNT), SMASH)
    assert ann.scene.of(student.seat, Miner) == Miner(85, 86, Direction.DOWN)
    assert ann.scene.of(student.seat, Player).name == "λ student"
    assert (meadow.stack(85, 87), meadow.stack(81, 82)) == ([WOOD, GRASS], [GRASS, GOLD])
    ann.leave()
    meadow.run(1)
    assert student.heard == [["move", 1, "up"], ["place", 1, "tnt"], ["smash", 1], ["left", 1]]


def test_crossing_a_border_is_a_map_a_left_and_a_join(meadow):
    walker, behind, ahead = meadow.student(99, 90), meadow.student(85, 85), meadow.student(105, 90)
    behind.heard.clear()
    walker.do("(move right)")
    meadow.step(3)
    assert (walker.tile, walker.copy) == ([5, 4], meadow.truth(walker))
    assert (behind.heard, ahead.heard) == ([["left", 0]], [["join", [0, "right"], 0, 10]])


def test_guests_get_no_gold_of_the_servers_but_hear_of_that_of_others(meadow):
    student = meadow.student(85, 85)
    meadow.run(5)
    assert meadow.gold() == {}
    meadow.join("Ann")
    meadow.run(5.2)
    [(x, y)] = meadow.gold()
    assert student.heard[-1] == ["burygold", x - 80, y - 80]


def test_a_guests_score_is_not_kept(meadow):
    student = meadow.student(85, 85)
    meadow.lay(86, 85, GOLD)
    student.do("(smash)")
    meadow.step(3)
    assert (meadow.stack(86, 85), meadow.world.one(Fortunes).points) == ([], {})


@pytest.mark.parametrize("line", ["(place wood)", "(burygold 6 5)"])
def test_an_action_past_the_height_limit_is_not_relayed_and_brings_a_map(meadow, line):
    meadow.lay(86, 85, *[WOOD] * STACK_ITEMS)
    student, other = meadow.student(85, 85), meadow.student(90, 90)
    student.do(line)
    assert student.copy != meadow.truth(student)
    meadow.run(0.5)
    assert (student.copy, student.maps, other.heard) == (meadow.truth(student), 1, [])


@pytest.mark.parametrize(
    ("first", "second"),
    [("(place rock)", "(move left)"), ("(move right)", "(place rock)"), ("(place wood)", "(place grass)")],
)
def test_actions_that_cross_on_the_wire_bring_a_map(meadow, first, second):
    near, far = meadow.student(85, 85), meadow.student(87, 85, Direction.LEFT, lag_seconds=0.15)
    near.do(first), far.do(second)
    meadow.run(0.25)
    assert far.copy != meadow.truth(far)
    meadow.run(1)
    assert far.copy == near.copy == meadow.truth(far)


def test_a_crossing_on_however_slow_a_link_is_put_right_by_one_map(meadow):
    near, far = meadow.student(85, 85), meadow.student(87, 85, Direction.LEFT, lag_seconds=2)
    near.do("(place rock)"), far.do("(move left)")
    meadow.run(6)
    assert far.copy != meadow.truth(far)
    meadow.run(3 * SETTLING_SECONDS)
    assert (far.copy, far.maps) == (meadow.truth(far), 1)


def test_a_map_that_crosses_an_action_is_followed_by_another(meadow):
    student = meadow.student(99, 90, lag_seconds=0.1)
    student.do("(move right)")
    meadow.run(0.15)
    student.do("(move down)")
    meadow.run(0.15)
    assert student.copy != meadow.truth(student)
    meadow.run(1.2)
    assert student.copy == meadow.truth(student)


def test_one_map_does_not_bring_another_for_every_key_press(meadow):
    student = meadow.student(99, 90)
    for way in ["right"] + ["up", "down"] * 6:
        student.do(f"(move {way})")
        meadow.run(0.5)
    meadow.run(1)
    assert student.maps <= 4 and student.copy == meadow.truth(student)


def test_one_who_never_pauses_is_put_right_all_the_same(meadow):
    meadow.lay(86, 85, ROCK)
    student = meadow.student(85, 85)
    for _ in range(35):
        student.do("(place wood)")
        meadow.run(0.1)
    assert student.maps == 1


def test_tnt_that_goes_off_or_nearly_does_brings_a_map(meadow):
    meadow.lay(91, 90, TNT + 3)
    meadow.lay(95, 95, TNT + 5)
    student, ann = meadow.student(85, 85), meadow.stand("Ann", 90, 90)
    meadow.play(ann, SMASH)
    assert student.maps == 1
    meadow.until(lambda: student.maps == 2, 4)
    assert student.cells[14, 14] == [] and student.copy == meadow.truth(student)


@pytest.mark.parametrize("seed", range(8))
def test_replaying_the_relayed_actions_keeps_the_servers_tile(seed):
    rng = Random(seed)
    with Meadow(gold=True, audit=False, own={"sexp_events": 1000}) as meadow:
        ann, other = meadow.stand("Ann", 98, 98), meadow.student(99, 97)
        for _ in range(4):
            meadow.lay(rng.randrange(96, 100), rng.randrange(96, 100), WOOD, TNT + rng.randrange(3, 7))
        watcher = meadow.student(85, 85)
        (watcher.cells, watcher.players), watcher.takes_maps = meadow.truth(watcher), False
        for _ in range(400):
            if rng.random() < 0.3:
                ann.press(rng.choice([LEFT, RIGHT, UP, DOWN, SMASH, place(rng.choice(SUPPLY))]))
            if rng.random() < 0.3:
                other.write(any_line(rng, ("tnt", "rock", "water")) + "\n")
            if meadow.room.tick % 40 == 0:  # Both keep straying over the border.
                meadow.carry(rng.choice([ann, other]), 97, 97)
            meadow.step()
            if meadow.room.tick % 60 == HOME:
                watcher.burn()
            if meadow.room.tick % 5 == 0:
                assert watcher.copy == meadow.truth(watcher)
        assert {"move", "smash", "place", "burygold"} <= {message[0] for message in watcher.heard}


@pytest.mark.parametrize("seed", range(20))
def test_racing_students_all_end_with_the_servers_tile(seed):
    rng = Random(seed)
    with Meadow(gold=True, audit=False) as meadow:
        students = [
            meadow.student(97 + n % 2, 97 + n // 2, lag_seconds=rng.uniform(0, 0.4)) for n in range(3)
        ]
        meadow.run(1)
        for _ in range(rng.randrange(4, 30)):
            rng.choice(students).do(any_line(rng))
            meadow.step(rng.choice([0, 1, 5, 20]))
        meadow.run(2.5)
        for student in students:
            assert student.copy == meadow.truth(student)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"(move sideways)\n", "not sideways"),
        (b"(REGISTER ((name again)))\n", "expected (move DIR)"),
        (b"\xff\n", "not UTF-8"),
        (b"(" * 1025, "longer than 1024 bytes"),
        (b"(smash)\n" * (LINE_BURST + 1), "more than 60 lines a second"),
        (b"", "it hung up"),
    ],
    ids=range(6),
)
def test_a_bad_line_costs_that_connection_only(meadow, caplog, data, cause):
    caplog.set_level(logging.INFO)
    good, bad = meadow.student(85, 85), meadow.student(90, 90)
    bad.write(data)
    meadow.step(3)
    assert (bad.guest.state, good.guest.state) == (GuestState.GONE, GuestState.PLAYING)
    assert good.heard[-1] == ["left", 1] and cause in caplog.text


def test_what_was_sent_before_hanging_up_is_played_out(meadow):
    student = meadow.student(85, 85)
    student.do("(move right)", "(move right)", "(place wood)")
    student.write(b"")
    meadow.run(0.2)
    assert (meadow.stack(88, 85), meadow.world.players) == ([WOOD, GRASS], {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(smash)\n", "the first line must be"),
        ("(REGISTER ((name 7)))\n", "the first line must be"),
        ("(REG", "within 5 seconds"),
    ],
)
def test_without_registering_there_is_no_seat(meadow, text, cause):
    student = meadow.call()
    student.write(text)
    meadow.until(lambda: student.guest.state is GuestState.GONE, 6)
    assert cause in student.guest.farewell and student.heard == []


def test_names_need_not_be_unique_but_seats_run_out():
    with Meadow(seats=2) as meadow:
        students = [meadow.call() for _ in range(3)]
        for student in students:
            student.write("(REGISTER ((name twin)))\n")
        meadow.step(2)
        assert [student.seat for student in students] == [0, 1, None]
        assert students[2].guest.farewell == "every seat is taken"
