"""Whole races through the real server and clients."""

from random import Random

import pytest

import resources
from components.players import Score, Tally
from components.race import Bang, Car, Controls, Gap, Motion, Noise, Pose, Progress, Radio, Standing, Station
from components.round import Phase
from game import catalog
from game.catalog.race import RACE
from net.conditioner import Conditions
from net.limits import TICK_HZ
from net.messages import Verb
from systems.race.course import Theme
from systems.race.places import STRAGGLERS_SECONDS
from systems.race.tracks import SHIPPED


def test_bots_race_to_the_flag_and_the_results_give_places_laps_and_times(meeting):
    race = meeting(players=2, laps=2)
    race.bot("Slow", skill=0)
    race.bot("Quick", skill=1)
    race.reach(Phase.OVER)
    first, second = race.results[0]["players"]
    assert (first["name"], first["place"], first["score"], first["laps"]) == ("Quick", 1, 10, 2)
    assert (second["name"], second["place"], second["score"], second["laps"]) == ("Slow", 2, 8, 2)
    assert first["best_lap_ms"] < first["time_ms"] / 2 < second["time_ms"] / 2


def test_nobody_moves_before_the_green_light_and_all_start_together(meeting):
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    ann.pilot.controls = bob.pilot.controls = Controls(throttle=1)
    race.start()
    assert race.speed(ann) == race.speed(bob) == 0
    race.run(0.5)
    assert race.speed(ann) == pytest.approx(race.speed(bob), abs=0.4) and race.speed(ann) > 5


def test_each_player_drives_the_car_they_chose(meeting):
    race = meeting()
    ann, bob = race.driver("Ann", lobby=True), race.driver("Bob")
    bob.request(Verb.CHOOSE, text="Bison")
    bob.request(Verb.READY, 1)
    race.run(0.3)
    ann.request(Verb.START)
    race.start()
    assert (race.car(ann)[Car].model, race.car(bob)[Car].model) == (0, 3)


def test_a_client_is_sent_a_track_that_it_lacks_before_the_race_starts(host, tmp_path):
    text = resources.path("race", "tracks", "meadow.tmx").read_text(encoding="utf-8")
    (tmp_path / "mine.tmx").write_text(text.replace('"meadow"', '"snow"'), encoding="utf-8")
    match = host(RACE, players=2, map=str(tmp_path / "mine.tmx"))
    match.join("Ann")
    far = match.join("Far", link=Conditions(lag_ms=600), wait=False)
    match.reach(Phase.COUNTDOWN)
    assert far.scene.map.course.theme is Theme.SNOW and far.map.name == "mine"


def cross(race, client, node, short_by=0.5):
    race.put(client, node - short_by, speed=30)
    race.run(0.3)


def test_a_lap_counts_only_after_every_checkpoint_in_order(meeting):
    race = meeting(players=1, laps=2)
    ann = race.driver()
    race.start()
    first, second, line = race.world.map.gates
    for node in (line, second, line, first, line):
        cross(race, ann, node)
    assert (race.world.of(ann.seat, Standing).laps, race.car(ann)[Progress].gate) == (0, 1)
    cross(race, ann, second)
    cross(race, ann, line)
    assert race.world.of(ann.seat, Standing).laps == 1


def test_a_checkpoint_crossed_the_wrong_way_does_not_count(meeting):
    race = meeting(players=1)
    ann = race.driver()
    race.start()
    race.put(ann, race.world.map.gates[0] + 40)
    race.step(3)
    race.put(ann, race.world.map.gates[0] + 1.5, speed=30, turned=3.14)
    race.run(0.4)
    assert race.car(ann)[Motion].node < race.world.map.gates[0] and race.car(ann)[Progress].gate == 0


def test_two_cars_that_finish_within_one_tick_are_told_apart(meeting):
    race = meeting("trial", players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    race.start()
    *checkpoints, line = race.world.map.gates
    for node in checkpoints:
        cross(race, ann, node)
        cross(race, bob, node)
    race.put(ann, line - 0.55, speed=30)
    race.put(bob, line - 0.52, speed=30)
    race.reach(Phase.OVER)
    first, second = race.results[0]["players"]
    assert first["name"] == "Bob" and 0 < second["time_ms"] - first["time_ms"] < 1000 / TICK_HZ / 2


def test_at_the_time_limit_places_stand_as_they_are(meeting):
    race = meeting(players=2, seconds=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    bob.pilot.controls = Controls(throttle=1)
    race.reach(Phase.OVER)
    race.run(0.3)
    lines = [
        (line["name"], line["place"], line["laps"], line["time_ms"]) for line in race.results[0]["players"]
    ]
    assert lines == [("Bob", 1, 0, 0), ("Ann", 2, 0, 0)]
    assert ann.scene.of(bob.seat, Score).points == 10


def test_the_winner_does_not_wait_for_ever_for_a_car_that_stands_still(meeting):
    race = meeting(players=2)
    ann, _ = race.driver("Ann"), race.driver("Idle")
    race.start()
    for node in race.world.map.gates:
        cross(race, ann, node)
    assert race.world.round.seconds_left(race.room.tick) == pytest.approx(STRAGGLERS_SECONDS, abs=0.5)


def test_a_quick_bot_overtakes_a_parked_car_without_touching_it(meeting):
    race = meeting(players=2)
    ann, bot = race.driver(), race.bot(skill=1)
    race.start().run(0.1)
    race.put(ann, 16, across=4)
    parked = race.car(ann)[Pose].x, race.car(ann)[Pose].y
    race.until(
        lambda: race.world.of(bot.seat, Standing).place == 1 and 22 < race.car(bot)[Motion].node < 60, 8
    )
    assert (race.car(ann)[Pose].x, race.car(ann)[Pose].y) == parked


def test_a_heavy_car_wins_a_shove_and_everyone_hears_where(meeting):
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    race.start()
    race.car(ann)[Car].model, race.car(bob)[Car].model = 3, 2
    race.put(ann, 0, speed=10)
    race.put(bob, 2, speed=10, turned=3.14)
    race.marked(ann, Car)
    race.marked(bob, Car)
    race.until(lambda: bob.sees(Bang), 1)
    assert race.car(ann)[Motion].vx > 0 and race.car(bob)[Motion].vx > race.car(ann)[Motion].vx
    bang = bob.sees(Bang)[0]
    assert bang.noise is Noise.CRASH and bang.x == pytest.approx(race.world.map.spot(1).x, abs=1)


def test_hitting_a_wall_makes_one_bang(meeting):
    race = meeting(players=1)
    ann = race.driver()
    race.start().run(0.1)
    race.put(ann, 5, across=8, speed=25, turned=1.4)
    race.run(0.5)
    assert [bang.noise for bang in ann.sees(Bang)] == [Noise.WALL]


@pytest.mark.parametrize("how", ["joins", "sits down"])
def test_one_who_takes_a_seat_in_mid_race_watches_and_is_in_the_next(meeting, how):
    race = meeting(players=1)
    race.bot()
    race.start().run(2)
    ann = race.driver(spectate=how != "joins")
    ann.request(Verb.SIT)
    race.run(0.5)
    assert (ann.seat, len(ann.sees(Car)), len(race.room.seats)) == (None, 1, 2)
    assert ann.waiting
    race.until(lambda: race.results)
    assert [line["name"] for line in race.results[0]["players"]] == ["Bot"]
    race.until(lambda: ann.scene and ann.seat == 1 and race.world.round.phase is Phase.PLAYING)
    assert race.car(ann)


def test_a_race_that_all_its_drivers_have_left_gives_way_to_those_who_wait(meeting):
    race = meeting(players=1)
    ann = race.driver()
    race.start().run(1)
    bob = race.driver("Bob")
    ann.leave()
    race.until(lambda: bob.scene and bob.seat is not None, 15)


def test_a_winner_who_leaves_while_the_others_finish_keeps_the_win_and_the_lap(meeting):
    race = meeting(players=3)
    winner, second, quitter = (race.match.join(name) for name in ("Ann", "Bob", "Cat"))
    for person, skill in ((winner, 1), (second, 0)):
        person.pilot = race.world.game.bot("", skill, Random(1))
    race.start().run(2)
    quitter.leave()
    race.until(lambda: race.world.of(0, Standing).time_ms)
    winner.leave()
    race.reach(Phase.OVER)
    lines = race.results[0]["players"]
    assert [(line["name"], line["place"], line["score"]) for line in lines] == [("Ann", 1, 10), ("Bob", 2, 8)]
    assert 0 < lines[0]["best_lap_ms"] < lines[1]["best_lap_ms"]
    race.run(0.2)
    assert second.own(Tally).wins == 0


def test_a_car_that_drives_backwards_is_never_ranked_ahead(meeting):
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    race.start().run(0.5)
    count = race.world.map.count
    for back in range(6, 2 * count, 3):
        race.put(bob, (count - back) % count, across=3)
        race.step(11)
        assert [race.world.of(person.seat, Standing).place for person in (ann, bob)] == [1, 2]


def test_others_know_which_station_a_car_has_on(meeting):
    race = meeting(players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    ann.pilot.controls = Controls(station=Station.FUNK)
    race.start()
    assert bob.scene.of(ann.seat, Radio).station is Station.FUNK


def home(race, client):
    for node in race.world.map.gates:
        race.put(client, node - 0.5, speed=30)
        race.run(0.3)


@pytest.mark.parametrize("rival", ["bot", "driver"])
def test_one_who_is_home_can_go_on_to_the_results_unless_a_person_still_races(meeting, rival):
    race = meeting(players=2)
    ann, other = race.driver("Ann"), getattr(race, rival)("Bob")
    race.start()
    home(race, ann)
    race.run(1)
    assert race.world.round.phase is Phase.PLAYING
    ann.pilot.controls = Controls(fire=True)
    race.run(0.5)
    assert (race.world.round.phase is Phase.OVER) == (rival == "bot")
    assert rival != "bot" or 1000 < ann.scene.of(other.seat, Gap).ms < 2500


def test_easy_bots_string_out(meeting):
    race = meeting("trial", laps=2, players=3, audit=False)
    for name in ("Ann", "Bob", "Cy"):
        race.bot(name, skill=0.35)
    race.until(lambda: race.results, seconds=60)
    first, second, third = sorted(line["time_ms"] for line in race.results[0]["players"])
    assert first + 1000 < second < third - 1000 and third > 1.08 * first


def test_the_championship_is_a_race_on_each_track():
    (cup,) = catalog.cups("race")
    assert list(cup.legs) == [(catalog.find("race"), name) for name in SHIPPED]
