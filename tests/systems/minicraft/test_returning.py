"""Who starts where in the lasting world, and what it remembers of them."""

import math
import shutil
import sqlite3
from contextlib import closing

from components.minicraft import Direction, Explored, Miner, Sketch, Strip
from game.catalog.minicraft import MINICRAFT
from game.server.local import LocalServer
from game.server.options import Options
from game.services.minicraft.world_database import FILE_NAME, WorldDatabase
from game.services.scores import HighScores
from game.testing import Match
from net.messages import Join
from systems.minicraft.borders import Borders
from systems.minicraft.grid import faced, tile_of, under
from systems.minicraft.land import Land
from systems.minicraft.sketches import rows_of
from tests.minicraft import GOLD, GRASS, RIGHT, ROCK, SMASH, TNT, WATER, WOOD, Meadow, turn
from tests.processes import ROOT


def test_a_builder_wakes_where_they_stood_with_their_map_their_gold_and_a_welcome(tmp_path):
    with Match(MINICRAFT, data=tmp_path, audit=False, own={"spawn_tile": (0, 0)}) as match:
        ann, land = match.join("Ann"), Land(match.world)
        match.bot("Digger")
        for cell, items in {(1, 2): [WOOD], (2, 2): [TNT + 30], (3, 2): [], (150, 70): [WOOD]}.items():
            land.put(cell, bytes(items))
        borders = next(system for system in match.world.systems if isinstance(system, Borders))
        borders.carry(ann.seat, (150, 70), Direction.LEFT)
        land.put(faced(match.world.of(ann.seat, Miner)), bytes([GOLD]))
        ann.press(SMASH)
        match.settle(0.1)
    [board] = (scores := HighScores(tmp_path)).boards()
    assert (board.ranking, [(entry.name, entry.value) for entry in scores.top(board)]) == (
        "gold",
        [("Ann", 1)],
    )
    with Match(MINICRAFT, data=tmp_path, audit=False, own={"together": True}) as match:
        bob, ann = match.join("Bob"), match.join("ANN")
        assert ann.own(Miner) == Miner(150, 70, Direction.LEFT)
        assert [tile for tile in range(100) if ann.own(Explored).has(tile)] == [0, 37]
        [sketch] = ann.sees(Sketch)
        assert (sketch.tile, list(rows_of(sketch)[2][1:4])) == (0, [WOOD, TNT, 0])
        assert not bob.sees(Sketch) and len(bob.sees(Explored)) == 1
        ann.press(turn(Direction.UP))
        match.run(1.1)
        assert not ann.sees(Sketch) and bob.chat[-1].text == "Bob and ANN have arrived."
        ann.leave()
        match.run(1)
        match.join("Ann")
        match.run(1.1)
        assert bob.chat[-1].text == "Ann has arrived on tile 7, 3, with 1 gold."


def test_one_whose_place_has_been_walled_up_wakes_on_the_nearest_dry_ground():
    with Meadow(audit=False) as meadow:
        meadow.stand("Ann", 90, 90).leave()
        meadow.step(5)
        meadow.pave(WATER)
        meadow.lay(90, 90, ROCK), meadow.lay(92, 90, GRASS), meadow.lay(95, 95, GRASS)
        assert under(meadow.join("Ann").own(Miner)) == (92, 90)


def test_one_whose_place_has_been_flooded_wakes_on_the_nearest_dry_ground_of_any_tile():
    with Meadow(audit=False) as meadow:
        meadow.stand("Ann", 98, 90).leave()
        meadow.step(5)
        meadow.pave(WATER)
        meadow.lay(97, 90, ROCK), meadow.lay(94, 90, GRASS)
        ann = meadow.join("Ann")
        assert under(ann.own(Miner)) == (100, 90)
        assert {strip.left for strip in ann.sees(Strip)} == {100}


def test_the_longest_absent_is_forgotten_beyond_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("systems.minicraft.journeys.MOST_JOURNEYS", 2)
    with Match(MINICRAFT, data=tmp_path, audit=False) as match:
        for name in ("Ann", "Bob", "Ann", "Cy"):
            match.join(name).leave()
            match.run(0.6)
    with closing(WorldDatabase(tmp_path)) as database:
        assert database.saved.journeys.keys() == {"ann", "cy"}


def test_together_starts_friends_beside_the_host(tmp_path):
    with Match(MINICRAFT, data=tmp_path, audit=False, own={"together": True}) as match:
        host, *friends = [under(match.join(name).own(Miner)) for name in ("Ann", "Bob", "Cy")]
        assert all(0 < math.dist(host, friend) < 4 for friend in friends) and friends[0] != friends[1]


def test_a_server_that_a_program_started_spreads_its_newcomers(tmp_path):
    with Match(MINICRAFT, data=tmp_path, audit=False, with_parent=True) as match:
        assert len({tile_of(under(match.join(name).own(Miner))) for name in ("Ann", "Bob", "Cy")}) > 1


def test_in_single_player_the_bots_come_to_where_the_player_wakes(tmp_path):
    shutil.copy(ROOT / "tests/releases/0.1.0/home" / FILE_NAME, tmp_path)
    with Match(MINICRAFT, data=tmp_path, audit=False, own={"spawn_tile": (9, 9)}) as match:
        stood = under(match.join("Ann").own(Miner))
    local = LocalServer(Options(game=MINICRAFT, bots=2, data=tmp_path, seed=1))
    local.advance(0), local.advance(0.2)
    ann = local.join(Join("Ann"))
    for frame in range(12, 30):
        ann.update(frame / 60)
    places = [under(miner) for _, miner in ann.scene.every(Miner)]
    ann.leave()
    assert len(places) == 3 and stood in places


def test_a_kill_while_an_old_world_is_migrated_leaves_it_whole(tmp_path, processes):
    path = tmp_path / FILE_NAME
    old = (ROOT / "tests/releases/0.1.0/home" / FILE_NAME).read_bytes()
    path.write_bytes(old)
    program = f"""
import os, pathlib
from components.minicraft import Journey
from dataclasses import replace
from game.services.minicraft.world_database import WorldDatabase
database = WorldDatabase(pathlib.Path({str(tmp_path)!r}))
os.replace = lambda *_: os._exit(9)
database.save(replace(database.saved, journeys={{"ann": Journey(1, 2, 3, bytes(13))}}))
"""
    assert processes.run(program=("-c", program)).returncode == 9
    assert path.read_bytes() == old
    with closing(WorldDatabase(tmp_path)) as database:
        before = database.saved
    with Match(MINICRAFT, data=tmp_path, audit=False) as match:
        match.join("Newcomer")
    with closing(WorldDatabase(tmp_path)) as database, closing(sqlite3.connect(path)) as raw:
        after = database.saved
        assert raw.execute("PRAGMA user_version").fetchone() == (2,)
    assert (after.seed, after.strips, after.fortunes) == (before.seed, before.strips, before.fortunes)
    assert before.fortunes and list(after.journeys) == ["newcomer"]


def test_a_turn_takes_no_step_and_a_guest_who_cannot_be_told_gets_a_map():
    with Meadow() as meadow:
        ann, student = meadow.stand("Ann", 90, 90), meadow.student(85, 85)
        meadow.play(ann, turn(Direction.UP), SMASH, RIGHT)
        meadow.run(1)
        assert (meadow.miner(ann), meadow.stack(90, 89)) == (Miner(91, 90, Direction.RIGHT), [])
        assert student.copy == meadow.truth(student)


def test_a_bot_leaves_what_people_have_built_standing():
    with Meadow(audit=False) as meadow:
        meadow.pave(ROCK, GRASS)
        meadow.lay(85, 85, GRASS), meadow.lay(86, 85, ROCK, WOOD, GOLD), meadow.lay(85, 87, ROCK, GOLD)
        before = Land(meadow.world).cells(44)
        meadow.bot()
        meadow.run(3)
        assert Land(meadow.world).cells(44) == before
