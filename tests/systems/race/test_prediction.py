"""The own car on a bad link."""

import math
from dataclasses import replace

import pytest

from components.race import Car, Controls, Item, Kit, Motion, Pose, Standing
from game.catalog.race import RACE
from net.conditioner import Conditions
from systems.engine.server_world import ServerSystem
from systems.race.crates import ROULETTE_TICKS
from systems.race.marshal import Marshal

BAD_LINK = Conditions(lag_ms=150, jitter_ms=20, loss_percent=2)


def corrections(client):
    return client.scene.systems[0].reconciliation.corrections


def test_the_own_car_answers_in_the_next_frame_long_before_the_server_knows(meeting):
    race = meeting(players=1)
    ann = race.driver(link=BAD_LINK)
    race.start().run(0.5)
    ann.pilot.controls = Controls(throttle=1)
    race.step()
    assert ann.own(Motion).vx > 0 and race.speed(ann) == 0


def test_a_lap_on_a_bad_link_needs_no_correction_and_takes_as_long_as_on_a_clean_one(meeting):
    race = meeting("trial", players=1)
    far = race.bot(link=BAD_LINK)
    race.start()
    before = corrections(far)
    race.until(lambda: far.scene.of(far.seat, Standing).time_ms)
    assert corrections(far) == before

    clean = meeting("trial", players=1)
    near = clean.bot()
    clean.until(lambda: near.scene.of(near.seat, Standing).time_ms)
    far_ms, near_ms = (bot.scene.of(bot.seat, Standing).time_ms for bot in (far, near))
    assert far_ms == pytest.approx(near_ms, rel=0.01)


def test_a_shove_that_only_the_server_knew_of_is_blended_in(meeting):
    race = meeting(players=1)
    ann = race.driver(link=BAD_LINK)
    race.start().run(0.2)
    entity = ann.scene.owned(ann.seat, Car)
    path = [ann.scene.shown(entity, Pose).y]
    race.car(ann)[Pose].y += 3
    race.marked(ann, Pose)
    for _ in range(40):
        race.step()
        path.append(ann.scene.shown(entity, Pose).y)
    assert path[-1] == pytest.approx(path[0] + 3, abs=0.01)
    assert sum(path[0] + 0.1 < y < path[-1] - 0.1 for y in path) >= 3


def test_using_a_boost_is_predicted_even_with_the_key_held_beforehand(meeting):
    race = meeting(players=1)
    ann = race.driver(link=BAD_LINK)
    ann.pilot.controls = Controls(fire=True)
    race.start().run(0.2)
    race.car(ann)[Kit].item, race.car(ann)[Kit].roulette_ticks = Item.BOOST, ROULETTE_TICKS
    race.marked(ann, Kit)
    race.run(0.5)
    before = corrections(ann)
    race.run(1)
    assert race.speed(ann) > 10 and corrections(ann) == before


def test_another_car_keeps_its_course_through_a_gap_in_the_snapshots(meeting):
    race = meeting(players=2)
    ann, bot = race.driver(link=Conditions(lag_ms=50)), race.bot()
    race.start().run(2)
    entity = ann.scene.owned(bot.seat, Car)
    ann.link_conditions.loss_percent = 100
    race.step(6)
    before = ann.scene.shown(entity, Pose)
    race.step(6)
    after = ann.scene.shown(entity, Pose)
    assert math.dist((before.x, before.y), (after.x, after.y)) == pytest.approx(race.speed(bot) / 10, rel=0.3)


def test_a_client_whose_clock_runs_fast_gains_no_speed(meeting):
    race = meeting("trial", players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    bob.clock_rate = 2.0
    ann.pilot.controls = bob.pilot.controls = Controls(throttle=1)
    race.start().run(1)
    assert race.speed(bob) <= race.speed(ann) + 0.4


class Flood(ServerSystem):
    """Hands the systems after it three commands for each that seat 1 sent."""

    def process(self, tick):
        tick.commands += [command for command in tick.commands if command.seat == 1] * 2


def test_commands_beyond_one_a_tick_gain_no_speed(meeting):
    at = RACE.server.index(Marshal)
    race = meeting(game=replace(RACE, server=[*RACE.server[:at], Flood, *RACE.server[at:]]), players=2)
    ann, bob = race.driver("Ann"), race.driver("Bob")
    ann.pilot.controls = bob.pilot.controls = Controls(throttle=1)
    race.start().run(1)
    assert race.speed(bob) == pytest.approx(race.speed(ann), abs=0.7) and race.speed(ann) > 10


def test_a_racer_who_drops_coasts_to_a_stop_and_drives_on_after_reconnecting(meeting):
    race = meeting(players=2)
    ann, _ = race.driver("Ann"), race.driver("Bob")
    ann.pilot.controls = Controls(throttle=1)
    race.start().run(1.5)
    dropped_at = race.car(ann)[Pose].x
    ann.frozen = True
    race.run(10)
    assert race.speed(ann) == 0 and race.car(ann)[Pose].x > dropped_at + 10
    assert race.room.seats.present() != list(race.room.seats)

    ann.pilot.controls, ann.frozen = Controls(throttle=-1), False
    race.until(lambda: race.speed(ann) > 5, 15)
    assert len(ann.sees(Car)) == 2
