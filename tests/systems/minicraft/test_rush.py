from dataclasses import replace
from random import Random

import pytest

from components.minicraft import Direction, Miner
from components.minicraft.rush import Charge, Haul, Pouch, Strike
from components.round import Phase
from game.catalog.minicraft import RUSH
from game.services.result_saver import ResultSaver
from game.services.scores import HighScores
from net.conditioner import Conditions
from systems.engine.plan import Plan, PlanError
from systems.minicraft.land import Land
from systems.minicraft.rush import rules
from systems.minicraft.rush.arena import STARTS, layout, turned
from systems.minicraft.walking import Walking
from tests.minicraft import DOWN, GOLD, GRASS, HOME, LEFT, RIGHT, ROCK, SMASH, TNT, Pit, place, turn

FAR = 150
BRISK = replace(RUSH, countdown_seconds=0.1)


@pytest.fixture
def pit():
    with Pit(None, None) as pit:
        yield pit


def loose_gold(pit):
    return sum(stack.count(GOLD) for stack in Land(pit.world).cells(HOME).values())


def test_each_map_is_new_and_looks_the_same_from_every_corner():
    maps = [layout(Random(seed)) for seed in range(20)]
    assert len({tuple(sorted(cells.items())) for cells in maps}) == len(maps)
    for cells in maps:
        assert all(cells[other] == stack for cell, stack in cells.items() for other in turned(cell))
        assert len(cells) == 400 and not any(ROCK in cells[start] for start in STARTS)


def test_a_blast_reaches_rock_but_neither_passes_it_nor_slips_between_two():
    def reach(*rocks):
        return set(rules.reach((0, 0), lambda cell: bytes([ROCK if cell in rocks else GRASS])))

    assert reach() == {(x, y) for x in range(-3, 4) for y in range(-3, 4) if x * x + y * y <= 10}
    assert reach((1, 0)) & {(1, 0), (2, 0), (3, 0)} == {(1, 0)}
    assert (1, 1) in reach((1, 0)) and (1, 1) not in reach((1, 0), (0, 1))
    assert reach((0, 0)) == {(0, 0)}


def test_gold_is_dug_or_stepped_on_and_smashed_rock_makes_a_wall(pit):
    ann, _ = pit.people
    pit.put(ann, 90, 90)
    pit.lay(91, 90, ROCK, GOLD, GOLD)
    pit.play(ann, SMASH, SMASH, RIGHT, *[place(ROCK)] * 5)
    assert (ann.score, pit.stack(91, 90)) == (2, [])
    assert pit.stack(92, 90) == [ROCK] * (rules.FIRST_WALLS + 1) + [GRASS]


def test_tnt_costs_gold_and_knocks_a_quarter_out_of_a_rival_but_none_out_of_its_owner(pit):
    ann, bob = pit.people
    pit.put(ann, 90, 90, gold=10), pit.put(bob, 93, 90, gold=20)
    pit.play(ann, place(TNT), place(TNT))
    assert len(bob.sees(Charge)) == 1
    pit.until(lambda: bob.score < 20, 2)
    assert (ann.score, bob.score, loose_gold(pit)) == (9, 15, 5)
    assert (ann.own(Haul), bob.own(Haul)) == (Haul(spent=1, hits=1), Haul(dropped=5))
    pit.play(bob, RIGHT)
    assert bob.own(Miner).x == 93, "he is dazed"
    pit.run(1)
    pit.play(bob, RIGHT)
    assert bob.own(Miner).x == 94 and not bob.sees(Charge)


@pytest.mark.parametrize(("bob_x", "wall_x"), [(93, 92), (92, 91)], ids=["between", "on the charge"])
def test_a_wall_takes_the_blast(pit, bob_x, wall_x):
    ann, bob = pit.people
    pit.put(ann, 90, 90), pit.put(bob, bob_x, 90, Direction.LEFT, gold=20)
    pit.play(ann, place(TNT))
    pit.play(bob, place(ROCK))
    assert pit.stack(wall_x, 90) == [ROCK, GRASS]
    pit.run(1.2)
    assert (ann.score, bob.score, pit.stack(wall_x, 90)) == (0, 20, [GRASS])


def test_no_wall_is_built_on_a_miner_and_nothing_but_rock_and_tnt_is_placed(pit):
    ann, bob = pit.people
    pit.put(ann, 90, 90), pit.put(bob, 91, 90)
    pit.play(ann, place(ROCK), turn(Direction.UP), place(GOLD), place(GRASS))
    assert pit.stack(91, 90) == pit.stack(90, 89) == [GRASS]
    assert ann.own(Pouch).walls == rules.FIRST_WALLS


def test_a_flood_of_steps_is_held_to_the_pace_and_to_the_arena(pit):
    ann, bob = pit.people
    pit.put(ann, 80, 90), pit.put(bob, 80, 99)
    for _ in range(5 * rules.STEP_TICKS):
        ann.press(*[RIGHT] * 16)
    pit.play(bob, LEFT, DOWN)
    pit.settle(0.2)
    assert (ann.own(Miner).x, bob.own(Miner)) == (85, Miner(80, 99, Direction.DOWN))


def test_lists_in_which_steps_would_escape_the_pace_are_refused():
    with pytest.raises(PlanError, match=r"Walking .* Pace .* add it to the server's list"):
        Plan(replace(RUSH, server=[system for system in RUSH.server if system is not Walking]))
    first, *rest = (system for system in RUSH.server if system is not Walking)
    with pytest.raises(PlanError, match=r"Walking .* Pace .* put it after that"):
        Plan(replace(RUSH, server=[first, Walking, *rest]))


@pytest.mark.parametrize("far_is_first", [True, False])
def test_a_nugget_goes_to_whoever_swung_first_however_far_away(far_is_first):
    with Pit(None, Conditions(lag_ms=FAR)) as pit:
        near, far = pit.people
        pit.put(near, 90, 90), pit.put(far, 92, 90, Direction.LEFT)
        pit.lay(91, 90, GOLD)
        pit.run(1)
        first, second = (far, near) if far_is_first else (near, far)
        first.press(SMASH)
        pit.step(2)
        pit.play(second, SMASH)
        assert (first.score, second.score) == (1, 0)


@pytest.mark.parametrize(("early_ticks", "gold"), [(2, 20), (-3, 15)])
def test_a_far_miner_escapes_a_blast_by_the_shared_clock(early_ticks, gold):
    with Pit(None, Conditions(lag_ms=FAR)) as pit:
        ann, bob = pit.people
        pit.put(ann, 90, 90), pit.put(bob, 94, 90, gold=20)
        pit.play(ann, place(TNT))
        [charge] = bob.sees(Charge)
        pit.until(lambda: bob.scene.now >= charge.at - early_ticks - 1)
        pit.play(bob, RIGHT)
        pit.run(0.3)
        assert bob.score == gold


def test_one_who_leaves_with_tnt_lit_still_catches_a_rival(pit):
    ann, bob = pit.people
    pit.put(ann, 90, 90), pit.put(bob, 92, 90, gold=2)
    pit.play(ann, place(TNT))
    ann.press(RIGHT)
    pit.step()
    ann.leave()
    pit.run(1.3)
    assert (bob.score, loose_gold(pit)) == (0, 2)


def test_a_far_player_knows_of_each_strike_before_it_is_due(host):
    match = host(BRISK, players=1)
    ann, leads = match.join("Ann", link=Conditions(lag_ms=300)), []
    for _ in range(300):
        match.step()
        leads += [strike.at - ann.scene.now for _, strike in ann.scene.arrivals(Strike)]
    assert leads and min(leads) > 0


def test_a_lode_fills_the_vault_and_broken_rock_grows_back(host):
    match = host(BRISK, players=1, audit=False)
    match.join("Ann")
    land = Land(match.start().world)
    walls = [cell for cell, stack in land.cells(HOME).items() if ROCK in stack]
    for cell in walls:
        land.put(cell, b"")
    match.run(15.1)
    assert land.stack((89, 90)).count(GOLD) == 5
    assert len(walls) > 8 and all(land.stack(cell)[0] == ROCK for cell in walls)


def test_bots_play_a_round_to_its_board_and_the_saved_world_is_left_alone(host, tmp_path):
    (world_file := tmp_path / "minicraft.sqlite3").write_bytes(b"not even read")
    match = host(BRISK, services=[ResultSaver(tmp_path, None)], data=tmp_path, seconds=25, players=3)
    ann = match.join("Ann", link=Conditions(lag_ms=FAR, jitter_ms=20, loss_percent=5))
    ann.pilot = RUSH.bot("", 0.9, Random(1))
    match.bot("Hard", skill=0.9), match.bot("Easy", skill=0.35)
    match.reach(Phase.OVER)
    match.run(1)
    match.assert_in_sync(ann)
    lines = match.results[0]["players"]
    assert lines[-1]["name"] == "Easy" and lines[-1]["found"] > 10 and sum(line["spent"] for line in lines)
    assert all(line["score"] == line["found"] - line["dropped"] - line["spent"] for line in lines)
    gold = ann.score
    match.server.stop()
    [board] = (scores := HighScores(tmp_path)).boards()
    assert (board.mode, board.ranking) == ("rush", "gold")
    assert [(entry.name, entry.value) for entry in scores.top(board)] == [("Ann", gold)]
    assert world_file.read_bytes() == b"not even read" and len(list(tmp_path.glob("*minicraft*"))) == 1
