"""A match of three walls: how walls end, and what breaks them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.pong import COLUMNS, Bout, Leg, MatchRecord, Power, Share, Spell
from components.round import Phase
from game.catalog.pong import MATCH, MODES, PONG
from systems.pong.court import CONTACT_PX, Layout
from systems.pong.match import rules

FULL = "1" * COLUMNS


def shares(table):
    return [table.match.world.of(seat, Share).points for seat in (0, 1)]


def bout(table):
    return table.match.world.one(Bout)


def break_middle(table, seat):
    table.throw(seat, 0, -30, 0, 6)
    table.match.until(lambda: not table.wall.left(7))
    table.match.step()


def test_commands_play_the_classic_and_menus_offer_the_match():
    assert MODES[0] is PONG and [game for game in MODES if game.featured] == [MATCH]


def test_a_wall_ends_once_the_lead_cannot_be_caught_and_pays_no_more(bout_table):
    table = bout_table("1......3......1")
    table.wall.hits -= 2 << 2 * 7
    break_middle(table, 1)
    assert (bout(table).spell, shares(table)) == (Spell.DECIDED, [0, 30])
    table.throw(0, -378, -30, 0, 6)
    table.match.run(0.5)
    assert not table.wall.left(0) and table.ann.score == 0
    assert [record.walls for record in table.ann.sees(MatchRecord)] == [0, 1]


def test_the_last_bricks_get_ten_seconds_and_half_the_wall_is_not_enough(bout_table):
    table = bout_table("1......2......1")
    table.wall.hits -= 1 << 2 * 7
    break_middle(table, 0)
    assert bout(table).spell is Spell.LAST_BRICKS
    assert bout(table).left_ticks == pytest.approx(600, abs=8)


@pytest.mark.parametrize("last", [0, 1])
def test_a_wall_that_is_level_when_its_time_is_up_goes_to_whoever_scored_last(bout_table, last):
    table = bout_table(FULL)
    table.throw(1 - last, -54, -30, 0, 6)
    table.match.run(0.1)
    break_middle(table, last)
    bout(table).left_ticks = 5
    table.match.run(0.3)
    assert shares(table) == [10, 10] and table.match.world.of(last, MatchRecord).walls == 1


@pytest.mark.parametrize("takers", [(1, 1), (0, 1, 0)])
def test_two_walls_win_and_each_is_built_afresh(bout_table, takers):
    table = bout_table(".......1.......", "next", "." * 15, ".......1.......", "." * 15)
    match = table.match
    for number, seat in enumerate(takers):
        match.until(lambda: bout(table).spell is Spell.OPEN)
        assert (bout(table).number, shares(table), table.ball(0).leg) == (number, [0, 0], Leg.READY)
        assert table.wall == table.ann.scene.map[number].wall()
        table.throw(seat, 0, -30, 0, 6)
        match.until(lambda: bout(table).spell is Spell.DECIDED)
    match.reach(Phase.OVER, seconds=3)
    winner, loser = match.results[0]["players"]
    assert (winner["name"], winner["walls"], loser["walls"]) == (
        ["Ann", "Bob"][takers[0]],
        2,
        len(takers) - 2,
    )
    assert 0 < winner["won_in_ms"] < 1000 and not loser["won_in_ms"]
    match.run(0.3)
    match.assert_in_sync(table.ann)


def test_a_match_that_is_stopped_dead_level_still_has_a_winner(bout_table):
    table = bout_table(".......1.......", seconds=7)
    break_middle(table, 0)
    table.match.until(lambda: bout(table).spell is Spell.OPEN)
    break_middle(table, 1)
    table.match.reach(Phase.OVER)
    lines = [(line["name"], line["walls"], line["score"]) for line in table.match.results[0]["players"]]
    assert lines == [("Bob", 1, 11), ("Ann", 1, 10)]


def test_a_pause_stops_the_walls_clock(bout_table):
    table = bout_table(FULL)
    table.bob.leave()
    table.match.run(0.3)
    left = bout(table).left_ticks
    table.match.run(2)
    assert table.ann.sees(Bout)[0].left_ticks == bout(table).left_ticks == left


def test_an_explosion_takes_its_neighbours_and_sets_off_the_next(bout_table):
    table = bout_table("3333333**333333")
    break_middle(table, 1)
    assert [cell for cell in range(COLUMNS) if not table.wall.left(cell)] == [6, 7, 8, 9]
    assert shares(table) == [0, 80]


def test_nothing_explodes_in_the_classic(table):
    table = table("3333333**333333")
    break_middle(table, 1)
    assert (table.wall.left(8), table.match.world.map.bombs) == (1, frozenset())


@pytest.mark.parametrize("end", [0, 1])
def test_a_ball_that_goes_off_gives_the_other_player_the_three_nearest_bricks(bout_table, end):
    table = bout_table(FULL)
    table.throw(0, 270, (CONTACT_PX - 6) * (1 if end else -1), 0, 6 if end else -6)
    table.match.run(1)
    assert [cell for cell in range(COLUMNS) if not table.wall.left(cell)] == [11, 12, 13]
    assert shares(table) == [0, 30]


@settings(max_examples=30)
@given(
    st.lists(st.binary(min_size=COLUMNS, max_size=COLUMNS), min_size=1, max_size=5), st.integers(0, 0xFFFF)
)
def test_any_wall_holds_the_same_power_ups_for_both_sides(half, seed):
    layout = Layout(bytes(hits % 4 for row in [*half, *half[-2::-1]] for hits in row), frozenset())
    found = {layout.middle(cell): power for cell, power in rules.gifts(layout, seed).items()}
    assert found == {(x, -y): power for (x, y), power in found.items()}
    assert all(layout.cells[cell] for cell in rules.gifts(layout, seed))
    assert len(set(found.values())) == min(len(Power), sum(hits % 4 > 0 for row in half for hits in row))


@pytest.mark.parametrize("leaver", ["ann", "bob"])
def test_a_match_that_is_won_waits_for_nobody_so_its_loser_cannot_claim_it(bout_table, leaver):
    table = bout_table(".......1.......")
    break_middle(table, 1)
    table.match.until(lambda: bout(table).spell is Spell.OPEN)
    break_middle(table, 1)
    getattr(table, leaver).leave()
    table.match.reach(Phase.OVER, seconds=1)
    lines = [(line["name"], line["walls"]) for line in table.match.results[0]["players"]]
    assert lines == [("Bob", 2), ("Ann", 0)]
