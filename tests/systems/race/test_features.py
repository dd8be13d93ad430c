"""Hills, shortcuts and hazards: on the road, on the wire, and in a Tiled map."""

import hashlib
import math
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import resources
from components.race import Car, Controls, Kit, Motion, Pose, Standing
from components.wire import quantized
from net.conditioner import Conditions
from systems.race.course import BadTrack, Danger, Hazard, Hill, Oval, Point, pack, unpack
from systems.race.driver import Driver
from systems.race.garage import CARS
from systems.race.handling import GEYSER_SPOUT_TICKS, WADING_SPEED, geyser_age, step
from systems.race.medals import bot_lap_ms, medal_for, medals
from systems.race.scrutineering import is_possible
from systems.race.track import Track
from systems.race.tracks import SHIPPED, Tracks
from tests.systems.race.conftest import LANE, OVAL, WILD_OVAL
from tests.systems.race.test_handling import TRACKS, Rig, held

HILLY = {name: TRACKS.unpack(TRACKS.pack(name)) for name in SHIPPED[3:]}
FOREST = HILLY["forest"]
FOREST_MAP = resources.path("race", "tracks", "forest.tmx").read_text(encoding="utf-8")


def on_lane(track, along, across=0.0, **how):
    rig = Rig(along, across, track=track.shortcuts[0], **how)
    rig.track = track
    return rig


@pytest.mark.parametrize(
    ("name", "digest"),
    [("meadow", "ef5c75e9b32da8d2"), ("canyon", "ada328655509efea"), ("glacier", "17b682ea1a7cfd14")],
)
def test_the_first_tracks_pack_and_drive_as_when_stored_ghosts_and_times_were_set(name, digest):
    track, chance, seen = TRACKS.unpack(TRACKS.pack(name)), Random(1), hashlib.sha256(TRACKS.pack(name))
    for node in range(0, track.count, 12):
        rig = Rig(node, speed=35, spec=CARS[node // 12 % 4], track=track)
        for _ in range(3):
            steer, throttle = chance.uniform(-1, 1), chance.uniform(-0.5, 2)
            rig.hold(30, steer=steer, throttle=throttle, handbrake=chance.random() < 0.3)
        seen.update(repr((rig.pose, rig.motion)).encode())
    assert seen.hexdigest()[:16] == digest


def test_each_later_track_has_hills_a_shortcut_and_a_hazard_and_a_theme_of_its_own():
    courses = [unpack(TRACKS.pack(name)) for name in SHIPPED]
    assert len({course.theme for course in courses}) == len(SHIPPED)
    assert {course.hazards[0].danger for course in courses[3:]} == set(Danger)
    assert all(max(track.ground) > 10 and track.shortcuts for track in HILLY.values())


@pytest.mark.parametrize("name", HILLY)
def test_a_shortcut_saves_a_good_driver_time_but_not_much(name):
    track = HILLY[name]
    nodes = zip(track.course.hazards, track.hazard_nodes, strict=True)
    on_road = tuple(hazard for hazard, node in nodes if track.road_under(*hazard.patch.middle, node) is track)
    long_way = Track(replace(track.course, shortcuts=(), hazards=on_road))
    assert 500 < bot_lap_ms(long_way, CARS[0], 1) - bot_lap_ms(track, CARS[0], 1) < 3000


def test_a_hill_slows_a_climb_and_speeds_a_descent_and_a_parked_car_stays_on_it():
    steepest = FOREST.slopes.index(max(FOREST.slopes))
    up, down = (Rig(steepest, speed=20, turned=turn, track=FOREST).hold(15) for turn in (0, math.pi))
    assert up.speed + 0.4 < Rig(speed=20).hold(15).speed < down.speed - 0.4
    parked = Rig(steepest, turned=0.6, track=FOREST).hold(5)
    place = replace(parked.pose)
    assert parked.hold(60).pose == place


@given(st.sampled_from(list(HILLY.values())), st.floats(-0.1, 1), st.lists(held, min_size=1, max_size=3))
def test_whatever_is_pressed_around_a_shortcut_a_car_stays_on_a_road_and_passes_scrutiny(
    track, part, presses
):
    lane = track.shortcuts[0]
    rig = on_lane(track, lane.leaves + part * (lane.joins - lane.leaves), speed=45).hold(1)
    for controls in (each for each in presses for _ in range(30)):
        before = {Car: Car(0, 0), Pose: replace(rig.pose), Motion: replace(rig.motion), Kit: Kit()}
        rig.hold(1, **controls)
        road = track.road_under(rig.pose.x, rig.pose.y, rig.motion.node)
        assert abs(road.locate(rig.pose.x, rig.pose.y, rig.motion.node)[2]) < road.wall_m
        assert math.dist((rig.pose.x, rig.pose.y), (before[Pose].x, before[Pose].y)) < 2.5
        assert is_possible(before, rig.motion, 1, track)
    assert (quantized(rig.pose), quantized(rig.motion)) == (rig.pose, rig.motion)


def test_dirt_is_slower_than_tarmac_and_least_so_for_the_bison():
    def pace(spec):
        return on_lane(FOREST, 186, speed=40, spec=spec).hold(30, throttle=1).speed

    assert pace(CARS[0]) < 40 < Rig(speed=40).hold(30, throttle=1).speed
    assert max(CARS, key=pace).name == "Bison"


def through(danger, tick=0, across=0.0):
    """A car that has come to a hazard at 30 m/s."""
    hazard = Hazard(danger, Oval(Point(212, -254.5), 5, 3))
    rig = Rig(1, across, speed=30, track=Track(replace(OVAL, hazards=(hazard,))))
    for _ in range(22):
        step(
            rig.pose,
            rig.motion,
            Controls(throttle=1),
            rig.spec,
            rig.track,
            tick - round(geyser_age(hazard, 0)),
        )
    return rig


def test_oil_spins_mud_slows_and_a_geyser_throws_only_while_it_spouts():
    assert through(Danger.OIL).motion.daze_ticks and not through(Danger.OIL, across=6).motion.daze_ticks
    assert WADING_SPEED <= through(Danger.MUD).speed < 20
    assert through(Danger.GEYSER).height > 1
    assert through(Danger.GEYSER, GEYSER_SPOUT_TICKS).speed > 30


def test_the_less_skill_the_less_often_a_bot_takes_the_shortcut():
    def takes(skill, seed):
        rig, driver = (
            Rig(FOREST.shortcuts[0].leaves - 4, speed=25, track=FOREST),
            Driver(FOREST, CARS[0], skill, Random(seed)),
        )
        for _ in range(230):
            rig.driven(driver)
        return FOREST.road_under(rig.pose.x, rig.pose.y, rig.motion.node) is not FOREST

    assert 0 < sum(takes(0.35, seed) for seed in range(8)) < sum(takes(1, seed) for seed in range(8)) == 8


def test_a_far_player_predicts_hill_shortcut_and_geyser_exactly_and_the_lap_counts(meeting):
    race = meeting("trial", course=WILD_OVAL, players=1)
    bot, served, predicted, met = race.bot(skill=1, link=Conditions(lag_ms=150)), set(), set(), set()
    race.start()
    while not race.world.of(bot.seat, Standing).time_ms:
        race.step()
        pose, motion, track = race.car(bot)[Pose], race.car(bot)[Motion], race.world.map
        served.add((pose.x, pose.y, pose.z))
        predicted.add((bot.own(Pose).x, bot.own(Pose).y, bot.own(Pose).z))
        met |= {
            motion.daze_ticks and "geyser",
            track.road_under(pose.x, pose.y, motion.node) is not track and "lane",
        }
    assert {"geyser", "lane"} <= met and len(served - predicted) <= 1


def test_medals_come_in_order_and_every_car_can_win_gold():
    gold, silver, bronze = medals(FOREST)
    assert all(bot_lap_ms(FOREST, spec, 1) < gold.time_ms for spec in CARS[1:])
    times = (0, gold.time_ms, gold.time_ms + 1, bronze.time_ms, bronze.time_ms + 1)
    assert [medal_for(FOREST, time_ms) for time_ms in times] == [None, gold, silver, bronze, None]


def test_a_shortcut_may_be_drawn_from_either_end():
    one, other = (Track(replace(WILD_OVAL, shortcuts=(lane,))).shortcuts[0] for lane in (LANE, LANE[::-1]))
    assert one.nodes == other.nodes


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"shortcuts": ((LANE[0], Point(200, -200)),)}, "shortcut's end at tile 20, 20 is not on the road"),
        ({"shortcuts": ((Point(290, -200), Point(200, -255)),)}, "cuts off a checkpoint or the start"),
        ({"shortcuts": (LANE, LANE[::-1])}, "same road as another"),
        ({"shortcuts": ((LANE[0], Point(200, -230), LANE[-1]),)}, r"m long and cuts off \d+ m"),
        ({"shortcuts": ((LANE[0], Point(200, -153), LANE[-1]),)}, "never leaves the road"),
        ({"shortcuts": ((LANE[0], LANE[1], LANE[1], LANE[-1]),)}, "two points on top of each other"),
        ({"hills": (Hill(Oval(Point(290, -200), 30, 30), 15),)}, r"steeper than 30% at tile \d+, \d+"),
        ({"hills": (Hill(Oval(Point(200, -200), 900, 900), 25),)}, "climbs past 20 m"),
        (
            {"hills": (Hill(Oval(Point(20, -20), 50, 50), 61),)},
            "hill at tile 2, 2 is 61, but must be 1 to 60",
        ),
        (
            {"hazards": (Hazard(Danger.OIL, Oval(Point(20, -20), 3, 3)),)},
            "oil at tile 2, 2 is not on the road",
        ),
        (
            {"hazards": (Hazard(Danger.MUD, Oval(Point(200, -255), 30, 3)),)},
            "mud at .* is 60, but must be 2 to 40",
        ),
    ],
)
def test_a_feature_that_cannot_be_raced_is_refused_with_the_cause(change, cause):
    with pytest.raises(BadTrack, match=cause):
        Track(unpack(pack(replace(WILD_OVAL, **change))))


@given(st.lists(st.tuples(st.integers(1, 45), st.integers(0, 255)), min_size=1, max_size=3))
def test_damaged_features_are_a_track_or_are_refused(edits):
    data = bytearray(pack(WILD_OVAL))
    for back, value in edits:
        data[-back] = value
    try:
        track = Track(unpack(bytes(data)))
    except BadTrack as error:
        assert "\n" not in str(error)
    else:
        assert all(len(lane.nodes) == track.count for lane in track.shortcuts)


@pytest.fixture
def read(tmp_path):
    def read(thing):
        (tmp_path / "mine.tmx").write_text(
            FOREST_MAP.replace("</map>", f"<objectgroup>{thing}</objectgroup></map>")
        )
        return unpack(Tracks(lambda: tmp_path).pack("mine.tmx"))

    return read


def test_a_hill_is_read_as_the_editor_shows_it_with_its_own_or_its_templates_height(read, tmp_path):
    place = 'x="3200" y="3200" width="640" height="320" rotation="90"'
    foot, height = read(f'<object type="hill" {place}><ellipse/></object>').hills[-1]
    assert (foot.middle, height) == ((950, -1100), 5)
    assert (foot.share(950, -1200), foot.share(1000, -1100)) == pytest.approx((1, 1))
    stated = '<properties><property name="Height" value="{}"/></properties>'
    (tmp_path / "hill.tx").write_text(
        f'<template><object type="hill">{stated.format(12)}</object></template>'
    )
    assert read(f'<object template="hill.tx" {place}/>').hills[-1].height_m == 12
    assert read(f'<object template="hill.tx" {place}>{stated.format(7.5)}</object>').hills[-1].height_m == 7.5


def test_a_hazard_may_be_a_point(read):
    assert read('<object name="Oil" x="960" y="1344"><point/></object>').hazards[-1] == (
        Danger.OIL,
        ((300, -420), 3, 3, 0),
    )


@pytest.mark.parametrize(
    ("inside", "kind", "cause"),
    [
        ('<polygon points="0,0 9,9 0,9"/>', "hill", "must be an ellipse"),
        ("<ellipse/>", "shortcut", "must be a line from the road back to the road"),
        ('<properties><property name="height" value="7,5"/></properties>', "hill", "height is '7,5'"),
        ('<properties><property name="hieght" value="7"/></properties>', "hill", "the property 'hieght'"),
    ],
)
def test_a_badly_drawn_feature_is_refused_with_its_number(read, inside, kind, cause):
    with pytest.raises(BadTrack, match=rf"{kind} \(object 90\).*{re.escape(cause)}"):
        read(f'<object id="90" type="{kind}" x="3200" y="3200" width="320" height="320">{inside}</object>')
