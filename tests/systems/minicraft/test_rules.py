import pytest

from components.minicraft import STACK_ITEMS, Blast, Direction, Miner
from tests.minicraft import DOWN, GOLD, GRASS, LEFT, RIGHT, ROCK, SMASH, TNT, UP, WATER, WOOD, Meadow, place


@pytest.fixture
def meadow():
    with Meadow() as meadow:
        yield meadow


@pytest.mark.parametrize(
    ("ahead", "y"), [([], 89), ([WATER], 89), ([WOOD, GRASS], 89), ([TNT + 20], 89), ([ROCK, GRASS], 90)]
)
def test_a_move_always_turns_and_only_rock_stops_it(meadow, ahead, y):
    ann = meadow.stand("Ann", 90, 90)
    meadow.lay(90, 89, *ahead)
    meadow.play(ann, UP)
    assert meadow.miner(ann) == Miner(90, y, Direction.UP)


def test_players_walk_through_each_other(meadow):
    ann, _ = meadow.stand("Ann", 90, 90), meadow.stand("Bob", 91, 90)
    meadow.play(ann, RIGHT)
    assert meadow.miner(ann).x == 91


@pytest.mark.parametrize(("x", "y", "act"), [(0, 50, LEFT), (199, 50, RIGHT), (50, 0, UP), (50, 199, DOWN)])
def test_the_worlds_edge_blocks(meadow, x, y, act):
    ann = meadow.stand("Ann", x, y)
    meadow.play(ann, act, SMASH, place(WOOD))
    assert meadow.miner(ann) == Miner(x, y, act.direction)


def test_rock_on_the_next_tile_blocks_too(meadow):
    ann = meadow.stand("Ann", 99, 90)
    meadow.lay(100, 90, ROCK)
    meadow.play(ann, RIGHT)
    assert meadow.miner(ann).x == ann.scene.of(ann.seat, Miner).x == 99


@pytest.mark.parametrize(
    ("before", "material", "after"),
    [
        ([], WATER, [WATER]),
        ([GRASS], WOOD, [WOOD, GRASS]),
        ([GOLD], GRASS, [GRASS, GOLD]),
        ([WATER], ROCK, [ROCK, WATER]),
        ([ROCK], ROCK, [ROCK, ROCK]),
        ([ROCK], TNT, [ROCK]),
        ([WATER], WATER, [WATER]),
        ([GRASS], GOLD, [GRASS]),
        ([WOOD] * STACK_ITEMS, ROCK, [WOOD] * STACK_ITEMS),
    ],
)
def test_what_may_be_placed_on_what(meadow, before, material, after):
    ann = meadow.stand("Ann", 90, 90)
    meadow.lay(91, 90, *before)
    meadow.play(ann, place(material))
    assert meadow.stack(91, 90) == after


def test_smashing_takes_the_top_item_and_gold_scores(meadow):
    ann = meadow.stand("Ann", 90, 90)
    meadow.lay(91, 90, ROCK, GOLD, GOLD)
    meadow.play(ann, SMASH)
    assert (meadow.stack(91, 90), ann.score) == ([GOLD, GOLD], 0)
    meadow.play(ann, SMASH, SMASH, SMASH)
    assert (meadow.stack(91, 90), ann.score) == ([], 2)


def test_gold_that_two_smash_at_once_scores_once(meadow):
    ann, bob = meadow.stand("Ann", 90, 90), meadow.stand("Bob", 92, 90, Direction.LEFT)
    meadow.lay(91, 90, GOLD)
    bob.press(SMASH)
    meadow.play(ann, SMASH)
    assert ann.score + bob.score == 1


def test_no_arm_reaches_across_a_tiles_edge(meadow):
    ann = meadow.stand("Ann", 99, 90)
    meadow.play(ann, place(WOOD), place(WOOD), SMASH)
    assert meadow.stack(100, 90) == meadow.stack(80, 90) == [GRASS]


def test_acts_that_arrive_together_keep_their_order(meadow):
    ann = meadow.stand("Ann", 90, 90)
    ann.press(place(ROCK), RIGHT, SMASH, RIGHT, place(WOOD))
    meadow.settle()
    assert (meadow.stack(91, 90), meadow.stack(92, 90)) == ([GRASS], [WOOD, GRASS])
    assert ann.scene.of(ann.seat, Miner) == meadow.miner(ann) == Miner(91, 90, Direction.RIGHT)


def test_a_flood_of_acts_moves_one_cell_a_tick_and_soon_ends(meadow):
    ann = meadow.stand("Ann", 10, 90)
    for _ in range(10):
        ann.press(*[RIGHT] * 16)
    meadow.step(10)
    assert meadow.miner(ann).x <= 20
    meadow.run(1)
    assert 40 <= meadow.miner(ann).x <= 52


def test_tnt_goes_off_after_thirty_seconds_even_when_buried():
    with Meadow(audit=False) as meadow:
        ann = meadow.stand("Ann", 90, 90)
        meadow.play(ann, place(TNT), place(WOOD))
        meadow.run(28.5)
        assert meadow.stack(91, 90) in ([WOOD, TNT + 1, GRASS], [WOOD, TNT + 2, GRASS])
        meadow.until(lambda: ann.sees(Blast), 1.5)
        bare = {(x, y) for x in range(88, 95) for y in range(87, 94) if not meadow.stack(x, y)}
        assert bare == {(x, y) for x in (90, 91, 92) for y in (89, 90, 91)}
        assert meadow.miner(ann) == Miner(90, 90, Direction.RIGHT)


def test_a_blast_sets_off_no_other_tnt(meadow):
    meadow.lay(90, 90, TNT + 1)
    meadow.lay(91, 90, TNT + 2)
    meadow.run(3)
    assert (meadow.stack(91, 90), meadow.stack(92, 90)) == ([], [GRASS])


def test_two_fuses_that_run_out_together_both_go_off(meadow):
    meadow.lay(90, 90, TNT + 1)
    meadow.lay(90, 91, TNT + 1)
    meadow.run(1.1)
    assert meadow.stack(90, 89) == meadow.stack(90, 92) == []


@pytest.mark.parametrize("corner", [0, 99, 199])
def test_a_blast_stays_on_its_tile(meadow, corner):
    meadow.lay(corner, corner, TNT + 1)
    meadow.run(1.1)
    near = [n % 200 for n in (corner - 1, corner, corner + 1)]
    assert sum(not meadow.stack(x, y) for x in near for y in near) == 4


def test_gold_is_buried_every_five_seconds_for_each_player_on_their_tile():
    with Meadow(gold=True, audit=False) as meadow:
        meadow.stand("Ann", 90, 90), meadow.stand("Bob", 90, 90), meadow.stand("Cy", 5, 5)
        meadow.pave()
        meadow.lay(85, 85, WOOD, GRASS)
        meadow.lay(86, 85, *[WOOD] * STACK_ITEMS)
        meadow.run(4)
        assert meadow.gold() == {}
        meadow.run(6.5)
        assert meadow.gold() == {(85, 85): bytes([WOOD, GRASS, GOLD, GOLD, GOLD, GOLD])}
        assert sum(stack.count(GOLD) for stack in meadow.gold(0).values()) == 2


def test_a_bare_tile_gets_no_gold_and_nor_does_a_deserted_one():
    with Meadow(gold=True, audit=False) as meadow:
        ann, bob = meadow.stand("Ann", 90, 90), meadow.stand("Bob", 5, 5)
        meadow.pave()
        bob.leave()
        meadow.run(6)
        assert meadow.gold() == meadow.gold(0) == {} and not ann.ending
