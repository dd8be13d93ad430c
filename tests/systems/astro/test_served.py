"""The modes that run on a server, in virtual time."""

from dataclasses import replace

import pytest

from components.astro import Course, Design, Foe, Helm, Jump, Logbook, Saucer, Ship, Shot, Split, Wreck
from components.players import Score
from game.catalog.astro import ASTEROIDS, CLASSIC, MATCH
from game.testing import Conditions, Phase
from net.layout import NEVER
from net.messages import Verb
from systems.astro import lives, saucers
from systems.astro.chart import SHIELD_TICKS, chart_of
from systems.astro.flight import gap, place_of, pose_of, saucer_pose, wrapped
from systems.astro.impacts import Crashes, Hits
from systems.astro.lives import lives_left

FAR = Conditions(lag_ms=150)


class Hand:
    helm = Helm()

    def inputs(self, scene, tick):
        return [self.helm]


def quick(game, *left_out):
    server, client = ([s for s in systems if s not in left_out] for systems in (game.server, game.client))
    return replace(game, server=server, client=client, countdown_seconds=0.2)


def seated(match, name="Ann", **options):
    person = match.join(name, **options)
    person.pilot = Hand()
    return person


def tap(match, person, helm):
    person.pilot.helm = helm
    match.step()
    person.pilot.helm = Helm()


def put(match, person, place):
    """Facing east, with its shield run out."""
    world, place = match.world, wrapped(place)
    entity, now = world.players[person.seat], world.tick.number
    world.add(entity, Course(place.real, place.imag, 0, 0, 0, 0, False, now))
    world.round.starts_at = min(world.round.starts_at, now - SHIELD_TICKS)
    world.add(entity, replace(world.get(entity, Ship), born=now - SHIELD_TICKS, woke=0))


def rock_place(match, ticks=0):
    now = match.world.tick.number
    return place_of(chart_of(match.world, now).rocks(now)[0], now + ticks)


def test_a_server_and_peers_run_the_very_same_systems():
    assert set(CLASSIC.server) < set(MATCH.server)


def test_a_match_ends_on_time_with_scores_that_add_up(host):
    match = host(quick(MATCH), seconds=5.5, players=2)
    far = match.bot("Far", link=Conditions(lag_ms=150, jitter_ms=20, loss_percent=5), skill=0.9)
    match.bot("Near", skill=0.9)
    match.reach(Phase.OVER)
    match.run(1.5)
    match.assert_in_sync(far)
    for line in match.results[0]["players"]:
        worth = 20 * line["large_rocks"] + 50 * line["medium_rocks"] + 100 * line["small_rocks"]
        assert line["score"] == worth + 500 * line["ships"] > 0


def test_a_lobby_offers_it_and_the_chosen_ship_flies(host):
    match = host(quick(MATCH), players=1)
    ann = seated(match, lobby=True, room="ours")
    ann.request(Verb.CHOOSE, 0, "mule")
    ann.request(Verb.START)
    match.until(lambda: ann.scene and ann.sees(Design), 5)
    assert ann.own(Design).name == "Mule"


def test_a_far_players_shot_and_its_hit_show_at_once_and_the_server_agrees(host):
    match = host(quick(MATCH, Crashes), players=1)
    ann = seated(match, link=FAR)
    match.start().run(3.2)
    put(match, ann, rock_place(match, 25) - 90)
    match.run(0.4)
    tap(match, ann, Helm(fire=True))
    match.step(2)
    guessed = [replace(each) for kind in (Shot, Split) for each in ann.sees(kind)]
    assert [type(each) for each in guessed] == [Shot, Split] and not match.world.every(Shot)
    match.run(0.4)
    assert [each for kind in (Shot, Split) for _, each in match.world.every(kind)] == guessed
    assert ann.score == 20 and len(ann.sees(Split)) == 1


def test_of_two_hits_on_one_rock_the_earlier_counts_though_it_arrives_later(host):
    match = host(quick(MATCH, Crashes), players=2)
    far, near = seated(match, "Far", link=Conditions(lag_ms=250)), seated(match, "Near")
    match.start().run(3.2)
    for person, aside in ((far, 25j), (near, -25j)):
        put(match, person, rock_place(match, 30) - 60 + aside)
    fire_at = match.world.tick.number + 30
    for _ in range(80):
        for person, due in ((far, fire_at), (near, fire_at + 4)):
            person.pilot.helm = Helm(fire=due <= person.scene.simulated < due + 2)
        match.step()
    arrived = [split.by for _, split in match.world.every(Split)]
    assert arrived == [near.own(Ship).badge, far.own(Ship).badge]
    assert (far.score, near.score) == (20, 0)


def test_a_ship_is_hit_where_a_far_player_saw_it(host):
    match = host(quick(MATCH, Crashes, Hits), players=2)
    ann, bob = seated(match, link=FAR), seated(match, "Bob")
    match.start().run(3.2)
    put(match, ann, 400 + 400j)
    put(match, bob, 447 + 400j)
    match.run(0.5)
    tap(match, ann, Helm(fire=True))
    world = match.world  # Bob gets away before word of the shot reaches the server.
    world.add(world.players[bob.seat], Course(447, 450, 0, 0, 0, 0, False, world.tick.number))
    match.run(0.5)
    assert (ann.score, bob.own(Logbook).wrecks, bob.own(Ship).life) == (500, 1, 1)


def test_a_ship_is_safe_until_its_first_key_and_silence_does_not_save_it_afterwards(host):
    match = host(quick(MATCH), players=1)
    ann = match.join("Ann")
    match.start().run(3.2)

    def sit_on_a_rock(seconds):
        for _ in range(round(10 * seconds)):
            place, world = wrapped(rock_place(match)), match.world
            world.add(world.players[0], Course(place.real, place.imag, 0, 0, 0, 0, False, world.tick.number))
            match.run(0.1)
        return ann.own(Ship).life

    assert sit_on_a_rock(1) == 0
    ann.press(Helm(turn=1))
    assert sit_on_a_rock(2.8) == 0
    assert sit_on_a_rock(1) == 1


def test_three_lives_and_one_for_10000_points_and_then_the_game_is_over(host):
    match = host(quick(ASTEROIDS), players=1)
    ann = seated(match)
    match.start().run(3.2)
    match.world.add(match.world.players[0], Score(10_000))
    left = []
    for _ in range(4):
        assert match.world.round.phase is Phase.PLAYING
        put(match, ann, rock_place(match))
        match.run(0.4)
        left.append(lives_left(ann.own(Ship), ann.own(Score)))
    assert left == [3, 2, 1, 0] and ann.own(Ship).born == NEVER
    match.reach(Phase.OVER, 2)
    assert match.results[0]["players"][0]["wrecks"] == 4


def test_a_round_in_which_nobody_flies_ends_so_that_those_who_wait_can_play(host, monkeypatch):
    monkeypatch.setattr(lives, "PATIENCE_TICKS", 30)
    match = host(quick(ASTEROIDS), players=2)
    ann, _ = seated(match), seated(match, "Idle")
    match.start().run(0.2)
    tap(match, ann, Helm(turn=1))
    match.run(1)
    assert match.world.round.phase is Phase.PLAYING
    ann.leave()
    match.reach(Phase.OVER, 2)


def test_hyperspace_is_predicted_and_must_recharge(host):
    match = host(quick(ASTEROIDS), players=1)
    ann = seated(match, link=FAR)
    match.start().run(1)
    places = [pose_of(ann.own(Course), 0).place]
    for _ in range(2):
        tap(match, ann, Helm(jump=True))
        match.step(2)
        places.append(pose_of(ann.own(Course), 0).place)
        match.run(0.5)
    assert (
        abs(gap(*places[:2])) > 270 and places[1] == places[2] == pose_of(match.world.of(0, Course), 0).place
    )
    assert ann.own(Jump).at > 0


@pytest.mark.parametrize(("kind", "points"), [(Foe.LARGE_SAUCER, 200), (Foe.SMALL_SAUCER, 1000)])
def test_a_saucer_is_worth_its_points(host, kind, points):
    match = host(quick(ASTEROIDS, Crashes, Hits), players=1)
    ann = seated(match)
    match.start().run(3.2)
    match.world.spawn(saucer := Saucer(kind, 1, 0, 400, 150, 0, now := match.world.tick.number))
    put(match, ann, saucer_pose(saucer, now + 14).place - 70)
    match.step(10)
    tap(match, ann, Helm(fire=True))
    match.run(0.5)
    assert (ann.score, ann.sees(Saucer)) == (points, [])


def test_saucers_come_by_themselves_and_the_small_one_shoots_down_a_ship_that_stands_still(host, monkeypatch):
    monkeypatch.setattr(saucers, "_MENACE_SECONDS", 1)
    match = host(quick(ASTEROIDS, Crashes), audit=False, players=1)
    ann = seated(match)
    match.start().run(3.2)
    put(match, ann, 800 + 450j)
    match.until(lambda: ann.sees(Saucer), 4)
    assert ann.sees(Saucer)[0].badge is Foe.LARGE_SAUCER
    match.world.despawn(match.world.every(Saucer)[0][0])
    match.until(lambda: ann.sees(Wreck), 12)
    assert (ann.sees(Wreck)[0].by, ann.score) == (Foe.SMALL_SAUCER, 0)
