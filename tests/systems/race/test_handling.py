import math
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import resources
from components.race import Controls, Kit, Motion, Pose
from components.wire import quantized
from systems.race.driver import Driver, Sighting, Surroundings
from systems.race.garage import CARS
from systems.race.handling import DRIFT_CHARGED_TICKS, TOW_TICKS, step
from systems.race.track import DECK_M
from systems.race.tracks import SHIPPED, Tracks

TRACKS = Tracks(resources.path)
CANYON = TRACKS.unpack(TRACKS.pack("canyon"))
STRAIGHT = CANYON.count - 22
"""A node with 90 m of plain, straight road ahead."""


class Rig:
    """One car on a track, with no engine round it."""

    def __init__(self, along=STRAIGHT, across=0.0, speed=0.0, turned=0.0, spec=CARS[0], track=CANYON):
        x, y, z, heading = track.spot(along, across)
        self.track, self.spec, self.pose = track, spec, Pose(x, y, z, heading + turned)
        velocity = speed * math.cos(self.pose.heading), speed * math.sin(self.pose.heading)
        self.motion = Motion(int(along) % track.count, *velocity)

    def hold(self, ticks, **controls):
        for _ in range(ticks):
            step(self.pose, self.motion, quantized(Controls(**controls)), self.spec, self.track)
        return self

    @property
    def speed(self):
        return math.hypot(self.motion.vx, self.motion.vy)

    @property
    def across(self):
        return self.track.locate(self.pose.x, self.pose.y, self.motion.node)[2]

    @property
    def height(self):
        return self.pose.z - self.track.locate(self.pose.x, self.pose.y, self.motion.node)[3]

    @property
    def slip(self):
        return abs(math.remainder(math.atan2(self.motion.vy, self.motion.vx) - self.pose.heading, math.tau))

    def driven(self, driver, around=Surroundings()):  # noqa: B008
        controls = quantized(driver.drive(self.pose, self.motion, Kit(), around))
        step(self.pose, self.motion, controls, self.spec, self.track)


levers = st.floats(-2, 2)
held = st.builds(dict, steer=levers, throttle=levers, handbrake=st.booleans())


@given(st.integers(0, CANYON.count), st.sampled_from(CARS), st.lists(held, min_size=1, max_size=5))
def test_whatever_is_pressed_the_car_stays_between_the_walls_in_a_state_that_the_wire_carries(
    along, spec, presses
):
    rig = Rig(along, speed=50, spec=spec)
    for controls in presses:
        rig.hold(40, **controls)
        assert abs(rig.across) < CANYON.wall_m and rig.height > -0.01
        assert (quantized(rig.pose), quantized(rig.motion)) == (rig.pose, rig.motion)


def test_levers_past_their_ends_do_no_more_than_at_their_ends():
    honest, greedy = Rig().hold(90, steer=1, throttle=1), Rig().hold(90, steer=1.9, throttle=1.9)
    assert (honest.pose, honest.motion) == (greedy.pose, greedy.motion)


def test_a_car_left_alone_rolls_to_a_standstill():
    rig = Rig(speed=20).hold(10, steer=1).hold(400)
    at_rest = replace(rig.pose)
    assert rig.speed == 0 and rig.hold(10).pose == at_rest


def test_the_brake_stops_the_car_and_then_reverses_it():
    rig = Rig(speed=25)
    assert rig.hold(50, throttle=-1).speed < 1
    assert rig.hold(60, throttle=-1).speed > 5 and rig.slip > 3


def test_the_verge_is_slower_than_the_road_and_least_so_for_the_bison():
    def pace(across, spec):
        return Rig(across=across, speed=35, spec=spec).hold(90, throttle=1).speed

    verge = CANYON.road_m + 3
    assert pace(verge, CARS[0]) < 0.75 * pace(0, CARS[0])
    assert max(CARS, key=lambda spec: pace(verge, spec)).name == "Bison"


def test_the_handbrake_swings_the_tail_out_and_a_long_drift_earns_a_boost():
    gripping, drifting = Rig(across=-7, speed=30), Rig(across=-7, speed=30)
    gripping.hold(25, steer=1, throttle=1)
    drifting.hold(25, steer=1, throttle=1, handbrake=True)
    assert drifting.slip > 2 * gripping.slip and drifting.motion.drift_ticks
    assert not drifting.hold(1).motion.boost_ticks

    drifting.motion.drift_ticks = DRIFT_CHARGED_TICKS
    assert drifting.hold(1).motion.boost_ticks


def test_a_wall_costs_more_speed_the_more_squarely_it_is_hit():
    glancing, square = (Rig(across=10, speed=30, turned=angle).hold(25) for angle in (0.3, 1.4))
    assert glancing.speed > 18 and square.speed < 10 and square.motion.knock


def test_a_car_can_drive_off_a_wall_that_it_faces():
    rig = Rig(across=CANYON.wall_m - 1.1, turned=math.pi / 2).hold(180, throttle=1, steer=-1)
    assert abs(rig.across) < CANYON.road_m + 3 or rig.speed > 8


def test_a_strip_boosts_only_a_car_that_crosses_it():
    node, across = CANYON.strips[0]
    over, beside = (Rig(node - 2, at, speed=40).hold(35, throttle=1) for at in (across, across - 6))
    assert over.motion.boost_ticks and not beside.motion.boost_ticks and over.speed > beside.speed + 3


def test_a_jump_throws_a_fast_car_which_lands_again():
    rig = Rig(CANYON.jumps[0] - 5, speed=45)
    assert max(rig.hold(1, throttle=1).height for _ in range(70)) > 2
    assert rig.hold(30).height == pytest.approx(0, abs=0.01)


def test_the_reset_key_puts_a_car_on_the_road_no_further_on_and_holds_it():
    rig = Rig(STRAIGHT + 0.9, across=12, speed=5, turned=2.5).hold(1, reset=True)
    assert (rig.motion.node, rig.across) == pytest.approx((STRAIGHT, 0), abs=0.01)
    assert rig.pose.heading == pytest.approx(CANYON.spot(STRAIGHT).heading % math.tau, abs=0.01)
    assert rig.hold(TOW_TICKS, throttle=1).speed == 0 < rig.hold(5, throttle=1).speed


def lap_ticks(track, spec, skill):
    rig, driver = Rig(0, spec=spec, track=track), Driver(track, spec, skill, Random(1))
    nodes, highest = 0, 0.0
    for tick in range(4500):
        before = rig.motion.node
        rig.driven(driver)
        nodes, highest = nodes + track.lead(rig.motion.node, before), max(highest, rig.pose.z)
        assert not (rig.motion.knock or rig.motion.tow_ticks or rig.motion.daze_ticks)
        if nodes >= track.count:
            assert highest >= DECK_M
            return tick
    raise AssertionError("the lap was never finished")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_bot_laps_each_track_cleanly_in_each_car_and_an_easy_one_takes_a_third_longer(name):
    track = TRACKS.unpack(TRACKS.pack(name))
    times = [lap_ticks(track, spec, skill=1) for spec in CARS]
    assert len(set(times)) > 2 and max(times) < 1.05 * min(times)
    easy, hard = (lap_ticks(track, CARS[0], skill) for skill in (0.35, 0.9))
    assert 1.25 < easy / hard < 1.4


def test_a_bot_steers_round_a_mine():
    def across_at_mine(mine_across):
        rig, driver = Rig(STRAIGHT - 5, speed=35), Driver(CANYON, CARS[0], 1, Random(1))
        while (ahead := CANYON.lead(STRAIGHT + 15, rig.motion.node) * CANYON.step_m) > 0:
            rig.driven(
                driver, Surroundings(mines=[] if mine_across is None else [Sighting(ahead, mine_across, 0)])
            )
        return rig.across

    on_its_line = across_at_mine(None)
    assert abs(across_at_mine(on_its_line) - on_its_line) > 2
