import pytest

from components.fruit import BANANAS, Cause, Cuts, Fruit, FruitKind, Hit, Points, Power, Sliced, Stunned, Toss
from components.round import Phase
from components.space import Position
from game.catalog.fruit import ARCADE
from systems.fruit.flight import FROZEN_PACE, place
from tests.systems.fruit.dojo import ROW_Y, Dojo, far, glide, slash, swipe, wait


def combo(match, person):
    match.row(3)
    swipe(person, end=(600, ROW_Y), ticks=12)
    return [points.points for points in match.collect(person, Points, 0.6) if points.cause is Cause.BLITZ]


def test_a_bomb_costs_its_cutter_points_and_stuns_their_sword_for_a_while(dojo):
    match = dojo(ARCADE)
    match.give(match.ann, 300)
    match.give(match.bob, 300)
    match.cut(match.ann, Fruit.BOMB, owed=False)
    assert (match.ann.score, match.bob.score, len(match.bob.sees(Stunned))) == (200, 300, 1)
    match.cut(match.ann)
    assert match.ann.score == 200
    match.run(1.3)
    assert match.bob.sees(Stunned) == []
    slash(match.ann)
    match.settle()
    assert match.ann.score == 210


def test_a_bomb_ends_a_combo(dojo):
    match = dojo(ARCADE, stun_seconds=0, bomb_points=0)
    for index, kind in enumerate([Fruit.PEAR, Fruit.PEAR, Fruit.BOMB, Fruit.PEAR]):
        match.throw(200 + 150 * index, kind=kind)
    swipe(match.ann)
    match.settle()
    assert match.ann.score == 30


def test_a_critical_pays_extra(dojo):
    match = dojo(ARCADE, critical_chance=1)
    match.cut(match.ann)
    assert match.ann.score == 10 + 30


def test_combos_in_a_row_pay_more_and_more_until_a_bomb_or_a_lull(dojo):
    match = dojo(ARCADE, stun_seconds=0)
    assert [combo(match, match.ann) for _ in range(3)] == [[], [25], [50]]
    assert combo(match, match.bob) == []
    match.cut(match.ann, Fruit.BOMB)
    assert [combo(match, match.ann) for _ in range(2)] == [[], [25]]
    match.run(5)
    assert combo(match, match.ann) == []


def test_double_doubles_its_cutters_points_for_six_seconds(dojo):
    match = dojo(ARCADE)
    match.cut(match.ann, Fruit.DOUBLE)
    combo(match, match.ann)
    match.cut(match.bob)
    assert (match.ann.score, match.bob.score) == (10 + 2 * (30 + 50), 10)
    match.run(5)
    match.cut(match.ann)
    assert match.ann.score == 180


def test_a_freeze_slows_fruit_and_stops_the_clock_in_step_on_every_screen(dojo):
    match = dojo(ARCADE, bob=far(400))
    fruit = match.throw(0, 100, speed=(100, 0))
    net_id, ends_at = match.world.net_ids[fruit], match.world.round.ends_at
    match.run(0.5)
    match.throw(kind=Fruit.FREEZE)
    slash(match.ann)
    seen = {scene: {} for scene in (match.world, match.ann.scene, match.bob.scene)}
    for _ in range(8 * 60):
        match.step()
        for world, ticks in seen.items():
            tick = world.tick.number if world is match.world else world.simulated
            x = world.components[world.entities[net_id]][Position].x
            ticks[tick] = x, world.round.seconds_left(tick)
    server, *screens = seen.values()
    for screen in screens:
        assert all(screen[tick] == server[tick] for tick in screen.keys() & server.keys())

    frozen = [tick for tick in server if tick + 1 in server and server[tick][1] == server[tick + 1][1]]
    assert len(frozen) == match.world.round.ends_at - ends_at == 6 * 60
    assert server[frozen[-1] + 1][0] - server[frozen[0]][0] == pytest.approx(600 * FROZEN_PACE)


def test_a_far_player_cuts_frozen_fruit_where_they_saw_it_and_slow_fruit_is_not_missed_early(dojo):
    match = dojo(ARCADE, bob=far(300))
    match.cut(match.ann, Fruit.FREEZE)
    match.run(0.7)
    fruit = match.throw(0, 100, speed=(1000, 0), seconds=1.2)
    match.run(3)
    x, y = place(match.world.components[fruit], match.bob.scene.simulated + 3)
    swipe(match.bob, (x, y - 70), (x, y + 70), ticks=3)
    match.settle()
    assert (match.ann.score, match.bob.score) == (10, 10)


@pytest.mark.parametrize("gap_seconds", [1, 5.8, 6.3])
def test_two_freezes_stop_the_clock_for_twelve_seconds_and_it_never_jumps(dojo, gap_seconds):
    match = dojo(ARCADE)
    round, ends_at = match.world.round, match.world.round.ends_at
    for y in (200, 500):
        match.throw(640, y, Fruit.FREEZE)
    slash(match.ann, y=200)
    wait(match.bob, int(gap_seconds * 60))
    slash(match.bob, y=500)
    left = round.seconds_left(match.world.tick.number)
    for _ in range(8 * 60):
        match.step()
        left, before = round.seconds_left(match.world.tick.number), left
        assert 0 <= before - left < 1.01 / 60
    assert round.ends_at - ends_at == 12 * 60


def test_the_three_powers_hold_together_and_are_forgotten_afterwards(dojo):
    match = dojo(ARCADE)
    for kind in BANANAS:
        match.cut(match.ann, kind)
    now = match.bob.scene.now
    assert {p.kind for p in match.bob.sees(Power) if p.starts_at <= now < p.ends_at} == set(BANANAS)
    match.until(lambda: not match.bob.sees(Power), 15)


def test_a_frenzy_is_a_flood_from_the_sides_with_no_bombs_and_no_cost(host):
    match = Dojo(host(ARCADE))
    match.cut(match.ann, Fruit.FRENZY)
    (frenzy,) = match.ann.sees(Power)
    scene, kinds, from_sides = match.ann.scene, set(), 0
    while scene.now < frenzy.ends_at:
        match.step()
        for fruit, toss in scene.arrivals(Toss):
            if frenzy.starts_at <= toss.at < frenzy.ends_at:
                kinds.add(scene.components[fruit][FruitKind].kind)
                from_sides += toss.y > 0 and toss.gravity > 0
    assert from_sides >= 25
    assert Fruit.BOMB not in kinds


def test_nobody_pays_for_a_frenzys_fruit(dojo):
    match = dojo(ARCADE)
    match.cut(match.ann, Fruit.FRENZY)
    match.run(10)
    assert (match.ann.score, match.ann.sees(FruitKind)) == (10, [])


def test_it_ends_with_one_pomegranate_that_everybody_hacks_at(dojo):
    match = dojo(ARCADE, seconds=7, bob=far(100))
    match.until(lambda: match.world.round.seconds_left(match.world.tick.number) < 3.2)
    assert match.ann.sees(FruitKind) == [FruitKind(Fruit.POMEGRANATE)]
    x, y = place(match.world.components[match.world.every(Toss)[0][0]], match.world.tick.number + 30)
    left, right = (x - 120, y), (x + 120, y)
    for person, passes in ((match.ann, 3), (match.bob, 2)):
        swipe(person, left, left, ticks=1)
        for _ in range(passes):
            glide(person, left, right, 8)
            glide(person, right, left, 8)
    assert max(hit.count for hit in match.collect(match.bob, Hit, 1.5)) == 10
    assert [sliced.seat for sliced in match.collect(match.bob, Sliced, 1.6)] == [match.ann.seat]
    match.reach(Phase.OVER)
    assert (match.ann.score, match.bob.score) == (6 * 5 + 50, 4 * 5)


def test_wiggling_inside_the_pomegranate_is_one_hit(dojo):
    match = dojo(ARCADE)
    match.throw(kind=Fruit.POMEGRANATE)
    swipe(match.ann, (500, ROW_Y), (640, ROW_Y), ticks=3)
    for _ in range(20):
        glide(match.ann, (630, ROW_Y), (650, ROW_Y), 2)
    match.settle()
    (sword,) = (parts for parts in match.world.components.values() if Cuts in parts and parts[Cuts].total)
    assert sword[Cuts].total == 1


def test_a_whole_round_has_sixty_seconds_bombs_each_banana_and_only_the_pomegranate_at_its_end(host):
    match = host(ARCADE, players=1, audit=False)
    ann = match.join()
    kinds = [fruit.kind for fruit in Dojo.collect(match, ann, FruitKind, 64)]
    assert ann.scene.round.phase is Phase.OVER
    assert ann.scene.round.ends_at - ann.scene.round.starts_at == 60 * 60
    assert {Fruit.BOMB, *BANANAS} < set(kinds)
    assert kinds.index(Fruit.POMEGRANATE) == len(kinds) - 1
