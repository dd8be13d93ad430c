from dataclasses import asdict, replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.fruit import RADIUS_PX, Feats, Fruit, FruitKind, Pointer, SwordOwner, Toss, WaveCall
from components.players import Tally
from components.round import Phase, Timer
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from game.catalog.fruit import MODES, NINJAS
from net.messages import Reason
from systems.engine.results import result_of
from systems.fruit.flight import TOP_SPEED_PX_A_TICK, along
from systems.fruit.throws import crossing, lob, volley
from tests.systems.fruit.dojo import far, slash, swipe, wait


def thrown(match, person):
    """Plays the round out. Returns the kind and toss of each fruit that the person saw, by wave."""
    waves, scene = {}, person.scene
    while scene.round.phase is not Phase.OVER:
        match.step()
        for fruit, toss in scene.arrivals(Toss):
            wave = (toss.at - scene.round.starts_at) // 600
            waves.setdefault(wave, []).append((scene.components[fruit][FruitKind].kind, toss))
    return list(waves.values())


def test_one_player_gets_five_waves_in_fifty_seconds_each_fuller_and_faster(host):
    match = host(NINJAS, players=1)
    ann = match.join()
    waves = thrown(match, ann)
    assert ann.scene.round.ends_at - ann.scene.round.starts_at == 50 * 60
    assert [len(wave) for wave in waves] == [9, 12, 14, 19, 26]

    gravities = [max(toss.gravity for _, toss in wave) for wave in waves]
    assert gravities == sorted(set(gravities))
    assert all(toss.gravity for wave in waves[:2] for _, toss in wave)
    assert any(not toss.gravity for _, toss in waves[-1])


def test_each_further_player_adds_half_as_many_again_and_waves_two_to_four_add_a_kind(host):
    match = host(NINJAS, players=3, audit=False)
    people = [match.join(name) for name in ("Ann", "Bob", "Cat")]
    waves = thrown(match, people[0])
    assert [len(wave) for wave in waves] == [18, 24, 28, 38, 52]
    order = [Fruit.PEAR, Fruit.GRAPES, Fruit.APPLE, Fruit.BANANA, Fruit.BLUEBERRIES]
    assert [{kind for kind, _ in wave} for wave in waves] == [set(order[:n]) for n in (2, 3, 4, 5, 5)]


def test_each_wave_is_called_before_it_starts(host):
    match = host(replace(NINJAS, settings=replace(NINJAS.settings, wave_seconds=1)), players=1, seconds=2)
    ann, calls = match.join(), []
    while ann.scene.round.phase is not Phase.OVER:
        match.step()
        calls += [(call.number, call.starts_at > ann.scene.now) for _, call in ann.scene.arrivals(WaveCall)]
    assert calls == [(1, True), (2, True)]


@given(
    st.integers(), st.sampled_from(Fruit), st.sampled_from([w.pace for m in MODES for w in m.settings.waves])
)
def test_every_throw_starts_and_ends_out_of_reach_and_crosses_the_field(seed, kind, pace):
    def beyond_px(x, y):
        return max(-x, x - FIELD_WIDTH_PX, -y, y - FIELD_HEIGHT_PX)

    rng = Random(seed)
    for _, toss, velocity, seconds, _ in [
        *volley(rng, [kind] * 5, 0, pace),
        crossing(rng, kind, 0, pace),
        lob(rng, kind, 0),
    ]:
        path = [along(toss, velocity, toss.at + tick) for tick in range(round(seconds * 60) + 2)]
        assert min(beyond_px(*path[0]), beyond_px(*path[-1])) > RADIUS_PX[kind]
        assert min(beyond_px(*place) for place in path) < -100
        assert max(abs(velocity.x), abs(velocity.y)) / 60 < TOP_SPEED_PX_A_TICK


@given(st.integers(), st.integers(3, 5))
def test_a_row_tops_out_together_on_a_slant_and_within_the_field(seed, count):
    row = volley(Random(seed), [Fruit.PEAR] * count, 0, 1)
    moments = [throw.toss.at + throw.seconds * 30 for throw in row]
    tops = [along(throw.toss, throw.velocity, moments[0]) for throw in row]
    assert max(moments) - min(moments) <= 1
    assert abs(tops[0][1] - tops[-1][1]) > 75
    assert all(100 < x < 1180 and 240 < y < 630 for x, y in tops)


def test_while_they_wait_players_see_each_others_swords_and_nothing_is_thrown(host):
    match = host(NINJAS, players=3)
    ann, bob = match.join("Ann"), match.join("Bob")
    ann.press(Pointer(111, 222))
    match.settle(1)
    assert Position(111, 222) in bob.sees(Position)
    assert (bob.scene.round.phase, bob.scene.round.needed, bob.sees(FruitKind)) == (Phase.WAITING, 3, [])
    match.join("Cat")
    match.run(0.3)
    assert bob.sees(Timer) == [Timer(to_start=3, left=50)]


def test_a_sixth_player_is_refused(host):
    match = host(NINJAS)
    *seated, sixth = (match.join(f"Player {number}") for number in range(6))
    assert not any(person.ending for person in seated)
    assert sixth.ending.reason is Reason.FULL


def test_a_latecomer_sees_the_fruit_in_flight_and_the_timer_as_the_others_do(host):
    match = host(NINJAS, players=1)
    ann = match.join("Ann")
    match.start().run(1)
    bob = match.join("Bob")
    match.run(0.2)

    def flying(person):
        scene = person.scene
        return {
            scene.net_ids[entity]: (parts[Position].x, parts[Position].y)
            for entity, parts in scene.components.items()
            if Toss in parts
        }

    assert flying(bob) == flying(ann) != {}
    assert bob.sees(Timer) == ann.sees(Timer)
    assert len(ann.sees(SwordOwner)) == 2


def test_a_player_who_leaves_loses_their_sword_and_seat_but_not_their_result(dojo):
    match = dojo(seconds=3)
    match.cut(match.bob)
    match.bob.leave()
    match.settle()
    assert match.ann.sees(SwordOwner) == [SwordOwner(match.ann.seat)]
    assert list(match.ann.scene.players) == [match.ann.seat]
    match.reach(Phase.OVER)
    match.settle()
    first, second = match.results[0]["players"]
    assert (first["name"], first["score"], first["sliced"], first["left"]) == ("Bob", 10, 1, True)
    assert (second["name"], match.ann.own(Tally)) == ("Ann", Tally(0, 0))
    assert result_of(match.ann.scene, "main") == match.results[0]
    assert match.join("Bob").own(Tally) == Tally(1, 10)


def test_one_who_leaves_and_comes_back_within_the_round_has_one_line_and_their_points(dojo):
    match = dojo(seconds=3)
    match.cut(match.bob)
    match.bob.leave()
    assert match.join("Bob").score == 10
    match.reach(Phase.OVER)
    assert match.results[0]["players"][0]["sliced"] == 1
    assert [(line["name"], line["score"]) for line in match.results[0]["players"]] == [
        ("Bob", 10),
        ("Ann", 0),
    ]


def test_at_the_end_leftover_fruit_goes_unscored_and_the_results_hold_each_players_feats(dojo):
    match = dojo(seconds=2)
    match.row(4)
    swipe(match.ann)
    match.throw(640, 100)
    match.reach(Phase.OVER)
    slash(match.bob, 640, 100)
    match.settle()
    assert match.bob.sees(FruitKind) == []
    ann, bob = match.results[0]["players"]
    feats = Feats(sliced=4, best_combo=4, kudos=2, slice_points=40, kudos_points=100)
    assert ann == {"name": "Ann", "bot": False, "score": 140} | asdict(feats)
    assert (bob["score"], bob["sliced"]) == (0, 0)


@pytest.mark.parametrize(("ticks_before_end", "score"), [(8, 10), (-1, 0)])
def test_a_far_players_last_cut_counts_if_it_was_made_before_the_end(dojo, ticks_before_end, score):
    match = dojo(bob=far(300), seconds=3)
    match.throw()
    wait(match.bob, match.world.round.ends_at - match.bob.scene.simulated - ticks_before_end - 1)
    slash(match.bob)
    match.reach(Phase.OVER)
    assert max(player["score"] for player in match.results[0]["players"]) == score
