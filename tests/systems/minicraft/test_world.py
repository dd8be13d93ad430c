from dataclasses import replace

import pytest

from components.minicraft import STACKS, WORLD_CELLS, Census, Direction, Miner, Strip
from components.players import Player
from components.round import Phase
from game.catalog.minicraft import MINICRAFT
from net.conditioner import Conditions
from systems.minicraft.grid import tile_of, under
from systems.minicraft.landscape import landscape
from tests.minicraft import DOWN, GOLD, GRASS, HOME, LEFT, RIGHT, ROCK, SMASH, UP, WATER, WOOD, Meadow, place

UNSAVED = replace(MINICRAFT, services=tuple)


def names(person):
    return sorted(player.name for player in person.sees(Player))


def tiles(person):
    return {tile_of((strip.left, strip.y)) for strip in person.sees(Strip)}


def test_a_landscape_follows_its_seed_and_has_lakes_and_ridges():
    rows = landscape(7)
    assert rows == landscape.__wrapped__(7) != landscape(8)
    assert {len(rows), *map(len, rows)} == {WORLD_CELLS}
    cells = b"".join(rows)
    assert set(cells) == {GRASS, WATER, ROCK}
    for material in (WATER, ROCK):
        pairs = sum(a == b == material for a, b in zip(cells, cells[WORLD_CELLS:], strict=False))
        assert 0.05 < cells.count(material) / len(cells) < 0.3
        assert pairs > 0.5 * cells.count(material), "it lies together, and is not scattered"


def test_play_starts_with_the_first_player_and_newcomers_spread_over_the_world(host):
    match = host(UNSAVED, audit=False)
    people = [match.join(f"P{n}") for n in range(6)]
    assert people[0].scene.round.phase is Phase.PLAYING
    assert len({tile_of(under(match.world.of(person.seat, Miner))) for person in people}) > 3


def test_newcomers_get_free_cells_for_as_long_as_there_are_any():
    with Meadow() as meadow:
        meadow.pave(ROCK)
        meadow.lay(81, 82, WATER)
        meadow.lay(95, 96)
        cells = [under(meadow.miner(meadow.join(name))) for name in ("Ann", "Bob", "Cy")]
        assert set(cells[:2]) == {(81, 82), (95, 96)}
        assert cells[2] not in cells[:2] and tile_of(cells[2]) == HOME


def test_a_client_holds_its_own_tile_and_its_players_only():
    with Meadow() as meadow:
        ann, bob, cy = meadow.stand("Ann", 99, 90), meadow.stand("Bob", 85, 85), meadow.stand("Cy", 105, 90)
        meadow.settle()
        assert (tiles(ann), names(ann), names(cy)) == ({44}, ["Ann", "Bob"], ["Cy"])
        meadow.play(ann, RIGHT)
        assert (tiles(ann), names(ann), names(bob), names(cy)) == (
            {45},
            ["Ann", "Cy"],
            ["Bob"],
            ["Ann", "Cy"],
        )
        meadow.run(1)
        assert {tile: heads for tile, heads in enumerate(bob.sees(Census)[0].heads) if heads} == {
            44: 1,
            45: 2,
        }


def test_what_happens_on_other_tiles_costs_a_client_nothing():
    def bytes_heard(others):
        with Meadow(audit=False) as meadow:
            ann = meadow.stand("Ann", 5, 5)
            meadow.run(1)
            before, start = sum(ann.traffic.by_component.values()), meadow.now
            for _ in range(others):
                meadow.bot(style="scribble")
            meadow.until(lambda: meadow.now > start + 3)
            return sum(ann.traffic.by_component.values()) - before

    assert bytes_heard(6) == bytes_heard(0) > 0


def test_a_move_shows_before_the_server_has_heard_of_it():
    with Meadow() as meadow:
        ann = meadow.stand("Ann", 90, 90, link=Conditions(lag_ms=200))
        meadow.lay(91, 89, ROCK)
        meadow.settle()
        corrections = ann.scene.systems[0].reconciliation.corrections
        ann.press(RIGHT), ann.press(UP)
        meadow.step(3)
        assert ann.scene.of(ann.seat, Miner) == Miner(91, 90, Direction.UP)
        assert meadow.miner(ann).x == 90
        meadow.settle()
        assert meadow.miner(ann) == Miner(91, 90, Direction.UP)
        assert ann.scene.systems[0].reconciliation.corrections == corrections


def test_a_step_into_rock_that_was_just_placed_is_taken_back():
    with Meadow() as meadow:
        ann = meadow.stand("Ann", 90, 90, link=Conditions(lag_ms=200))
        bob = meadow.stand("Bob", 92, 90, Direction.LEFT)
        ann.press(RIGHT), bob.press(place(ROCK))
        meadow.step(3)
        assert ann.scene.of(ann.seat, Miner).x == 91
        meadow.settle()
        assert ann.scene.of(ann.seat, Miner).x == 90


def test_pacing_over_a_border_on_a_bad_link_leaves_everyone_in_step():
    with Meadow() as meadow:
        link = Conditions(lag_ms=120, jitter_ms=40, loss_percent=15)
        ann, bob = meadow.stand("Ann", 99, 90, link=link), meadow.stand("Bob", 98, 92, link=link)
        for _ in range(8):
            for act in (RIGHT, place(WOOD), LEFT, SMASH, DOWN, UP):
                ann.press(act), bob.press(act)
                meadow.step(3)
        link.loss_percent = 0
        meadow.settle(1.5)
        meadow.assert_in_sync(ann)
        meadow.assert_in_sync(bob)
        assert names(ann) == ["Ann", "Bob"]


def test_a_spectator_follows_the_lowest_seat():
    with Meadow() as meadow:
        ann, _ = meadow.stand("Ann", 5, 5), meadow.stand("Bob", 90, 90)
        watcher = meadow.join("Cy", spectate=True)
        assert (tiles(watcher), names(watcher)) == ({0}, ["Ann"])
        ann.leave()
        meadow.run(0.5)
        assert (tiles(watcher), names(watcher)) == ({44}, ["Bob"])


def test_chat_reaches_other_tiles():
    with Meadow() as meadow:
        ann, bob = meadow.stand("Ann", 5, 5), meadow.stand("Bob", 90, 90)
        ann.say("gold here")
        meadow.settle()
        assert (bob.chat[-1].name, bob.chat[-1].text) == ("Ann", "gold here")


def test_a_bot_digs_through_rock_to_gold_and_turfs_the_hole():
    with Meadow(audit=False) as meadow:
        meadow.pave(ROCK)
        meadow.lay(85, 85, GRASS)
        meadow.lay(88, 87, ROCK, WATER, GOLD, GOLD)
        bot = meadow.bot(link=Conditions(lag_ms=80))
        meadow.until(lambda: meadow.stack(88, 87) == [GRASS], 10)
        assert bot.score == 2


@pytest.mark.parametrize(
    "raw",
    [b"\0" * 18, b"\0" * 20, b"\6" + b"\0" * 19, b"\0" * 9 + b"\x25" + b"\0" * 10, b"\1" * 17 + b"\0" * 19],
)
def test_a_strip_that_no_server_would_send_is_refused(raw):
    with pytest.raises(ValueError, match="20 stacks"):
        STACKS.from_wire(raw)
