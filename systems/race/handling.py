"""The car model: a state and one command in, the next state out.

A step depends on its arguments alone and ends on values that the wire carries exactly, so a client that
replays its commands from a snapshot arrives where the server does.
"""

import math

from components.race import (
    HEADING_STEPS,
    LEVER_STEPS,
    PLACE_STEPS_PER_M,
    SPEED_STEPS,
    Controls,
    Motion,
    Pose,
)
from net.limits import TICK_HZ
from systems.race.course import Danger, Hazard
from systems.race.garage import CAR_LENGTH_M, CAR_WIDTH_M, Spec
from systems.race.road import KERB_M, Road
from systems.race.track import STRIP_HALF_WIDTH_M, Track

STEP_SECONDS = 1 / TICK_HZ
GRAVITY = 20.0
"""Accelerations are in metres a second squared, and speeds in metres a second."""
BRAKING = 30.0
COASTING = 5.0
HANDBRAKE_DRAG = 5.0
ROUGH_DRAG = 9.0
REVERSE_SPEED = 12.0
BOOST_SPEED = 14.0
BOOST_POWER = 24.0
FASTEST = 90.0
FASTEST_CLIMB = 9.0
TURNING_RADIUS_M = 7.0
WHEEL_TURN_A_STEP = 7 / LEVER_STEPS
SUSPENSION_M = 0.25
"""The wheels still bite this far above the ground."""
WALL_BOUNCE = 0.3
SOFTEST_KNOCK = 3
HILL_PULL = 14.0
"""On a slope of one in one. It stays under COASTING on the steepest road, so a parked car rests."""
DIRT_GRIP = 0.85
WADING_SPEED = 13.0
"""No hazard troubles a car this slow, so none can trap one."""
MUD_DRAG = 75.0
GEYSER_CYCLE_TICKS, GEYSER_SPOUT_TICKS = 240, 80
GEYSER_THROW, GEYSER_PACE = 9.0, 0.7

DRIFT_SPEED = 14.0
DRIFT_TURN = 1.55
DRIFT_CHARGED_TICKS = 45
DRIFT_BOOST_TICKS = 35
STRIP_BOOST_TICKS = 55
BOOST_TICKS = 110
SHIELD_TICKS = 480
DAZE_TICKS = 60
TOW_TICKS = 50

_HEADING_STEP = math.tau / HEADING_STEPS


def step(pose: Pose, motion: Motion, controls: Controls, spec: Spec, track: Track, tick: int = 0) -> None:
    """Moves a car on by one command, in place. `tick` counts from the green light, and times the geysers."""
    if motion.knock:
        motion.knock -= 1
    if motion.boost_ticks:
        motion.boost_ticks -= 1
    if motion.tow_ticks:
        motion.tow_ticks -= 1
    elif controls.reset:
        _tow(pose, motion, track)
    else:
        _move(pose, motion, controls, spec, track, tick)
    quantize(pose, motion)


def quantize(pose: Pose, motion: Motion) -> None:
    """Whatever else changes a car calls this after, so that the server holds what it sends."""
    pose.x = round(pose.x * PLACE_STEPS_PER_M) / PLACE_STEPS_PER_M
    pose.y = round(pose.y * PLACE_STEPS_PER_M) / PLACE_STEPS_PER_M
    pose.z = round(pose.z * PLACE_STEPS_PER_M) / PLACE_STEPS_PER_M
    pose.heading = round(pose.heading / _HEADING_STEP) % HEADING_STEPS * _HEADING_STEP
    speed = math.hypot(motion.vx, motion.vy)
    steps = SPEED_STEPS * FASTEST / speed if speed > FASTEST else SPEED_STEPS
    motion.vx = round(motion.vx * steps) / SPEED_STEPS
    motion.vy = round(motion.vy * steps) / SPEED_STEPS
    motion.vz = round(motion.vz * SPEED_STEPS) / SPEED_STEPS
    motion.spin = int(motion.spin * SPEED_STEPS) / SPEED_STEPS  # Towards zero, so that a parked car rests.


def _tow(pose: Pose, motion: Motion, track: Track) -> None:
    """Sets the car down in the middle of the road, no further on than it was, and holds it there a moment."""
    pose.x, pose.y, pose.z, pose.heading = track.spot(motion.node)
    motion.vx = motion.vy = motion.vz = motion.spin = motion.wheel = motion.pedal = 0.0
    motion.drift_ticks = motion.boost_ticks = motion.daze_ticks = 0
    motion.tow_ticks = TOW_TICKS


def _move(pose: Pose, motion: Motion, controls: Controls, spec: Spec, track: Track, tick: int) -> None:
    pose.x += motion.vx * STEP_SECONDS
    pose.y += motion.vy * STEP_SECONDS
    pose.heading += motion.spin * STEP_SECONDS
    road = track.road_under(pose.x, pose.y, motion.node)
    node, _, across, ground = road.locate(pose.x, pose.y, motion.node)
    motion.node = node
    if abs(across) + CAR_LENGTH_M / 2 > road.wall_m:
        _meet_wall(pose, motion, road, across)

    climb = motion.vz - GRAVITY * STEP_SECONDS
    if pose.z + climb * STEP_SECONDS > ground:
        pose.z, motion.vz = pose.z + climb * STEP_SECONDS, max(climb, -FASTEST)
    else:
        pose.z, motion.vz = ground, min((ground - pose.z) / STEP_SECONDS, FASTEST_CLIMB)

    turn = max(-1.0, min(1.0, controls.steer)) - motion.wheel
    # A command's levers are whole steps already, so the wheel and the pedal need no quantizing.
    motion.wheel += max(-WHEEL_TURN_A_STEP, min(WHEEL_TURN_A_STEP, turn))
    motion.pedal = max(-1.0, min(1.0, controls.throttle))
    if motion.daze_ticks:
        _slither(motion)
    elif pose.z - ground > SUSPENSION_M:
        motion.spin += (0.5 * motion.wheel - motion.spin) * 0.08
    else:
        dirt = road is not track
        for strip in track.strips_at[node]:
            if not dirt and abs(across - strip) < STRIP_HALF_WIDTH_M + CAR_WIDTH_M / 2:
                motion.boost_ticks = max(motion.boost_ticks, STRIP_BOOST_TICKS)
        if road.slopes[node]:
            _roll(pose, motion, road)
        _grip(pose, motion, controls.handbrake, spec, abs(across) > road.road_m + KERB_M, dirt)
        for hazard in track.hazards_at[node]:
            if hazard.patch.share(pose.x, pose.y, CAR_WIDTH_M / 4) < 1:
                _suffer(motion, hazard, tick)


def geyser_age(hazard: Hazard, tick: float) -> float:
    """The ticks since it last began to spout. Its place sets its turn, so neighbours go off apart."""
    return (tick + round(11 * hazard.patch.middle.x + 7 * hazard.patch.middle.y)) % GEYSER_CYCLE_TICKS


def _suffer(motion: Motion, hazard: Hazard, tick: int) -> None:
    speed, kept = math.hypot(motion.vx, motion.vy), 1.0
    if speed <= WADING_SPEED:
        return
    if hazard.danger is Danger.OIL:
        motion.daze_ticks = DAZE_TICKS
    elif hazard.danger is Danger.MUD:
        kept = max(WADING_SPEED, speed - MUD_DRAG * STEP_SECONDS) / speed
    elif geyser_age(hazard, tick) < GEYSER_SPOUT_TICKS:
        kept, motion.vz, motion.daze_ticks = GEYSER_PACE, GEYSER_THROW, DAZE_TICKS
    motion.vx *= kept
    motion.vy *= kept


def _roll(pose: Pose, motion: Motion, road: Road) -> None:
    """A hill holds a car back or hurries it on, along its wheels."""
    node, cos, sin = road.nodes[motion.node], math.cos(pose.heading), math.sin(pose.heading)
    gain = -HILL_PULL * road.slopes[motion.node] * (node.dx * cos + node.dy * sin) * STEP_SECONDS
    motion.vx += gain * cos
    motion.vy += gain * sin


def _slither(motion: Motion) -> None:
    """A car that was hit spins once round, so it comes out facing the way it was going."""
    motion.daze_ticks -= 1
    motion.spin = 2 * math.tau * motion.daze_ticks / (DAZE_TICKS * (DAZE_TICKS - 1) * STEP_SECONDS)
    motion.vx *= 0.985
    motion.vy *= 0.985
    motion.drift_ticks = motion.boost_ticks = 0


def _grip(pose: Pose, motion: Motion, handbrake: bool, spec: Spec, rough: bool, dirt: bool) -> None:
    """What the engine, brakes and tyres do to a car on the ground."""
    cos, sin = math.cos(pose.heading), math.sin(pose.heading)
    ahead, aside = motion.vx * cos + motion.vy * sin, motion.vy * cos - motion.vx * sin
    drifting = handbrake and ahead > DRIFT_SPEED
    if not drifting:
        if motion.drift_ticks >= DRIFT_CHARGED_TICKS:
            motion.boost_ticks = max(motion.boost_ticks, DRIFT_BOOST_TICKS)
        motion.drift_ticks = 0
    elif abs(aside) > 0.15 * ahead and not rough:
        motion.drift_ticks = min(motion.drift_ticks + 1, DRIFT_CHARGED_TICKS)

    # The tyres turn the car's travel towards its nose, as far as their grip goes. A slide scrubs off speed.
    grip = spec.grip * (0.75 if rough else DIRT_GRIP if dirt else 1.0)
    hold = min(abs(aside) * 3.2, grip * 1.45) if drifting else min(abs(aside) * 9, grip * 1.15)
    slide = aside - math.copysign(hold * STEP_SECONDS, aside)
    if ahead > 1:
        ahead += 0.8 * (math.sqrt(ahead * ahead + aside * aside - slide * slide) - ahead)
    if abs(slide) < 0.05:
        slide = 0.0
    ahead = _pedalled(ahead, motion, handbrake, spec, rough, dirt)
    motion.vx, motion.vy = ahead * cos - slide * sin, ahead * sin + slide * cos

    # Steering never asks much more of the tyres than they have, unless the handbrake is on. At a
    # standstill the throttle alone turns the nose, so a car can drive off a wall that it faces.
    pace = max(abs(ahead), 5 * abs(motion.pedal), 0.01)
    rate = min(pace / TURNING_RADIUS_M, grip / pace * (DRIFT_TURN if drifting else 1.0))
    wanted = motion.wheel * (-rate if ahead < -0.5 else rate)
    motion.spin += (wanted - motion.spin) * 6.5 / math.sqrt(spec.mass_kg)


def _pedalled(speed: float, motion: Motion, handbrake: bool, spec: Spec, rough: bool, dirt: bool) -> float:
    """The speed along the car after this step's throttle, brake and drag."""
    pedal, top, power = motion.pedal, spec.top_speed, spec.power
    if motion.boost_ticks and pedal >= 0:
        pedal, top, power = 1.0, top + BOOST_SPEED, power + BOOST_POWER
    elif rough:
        top *= spec.rough_pace
    elif dirt:
        top *= spec.dirt_pace
    if pedal * speed < 0:
        drag = BRAKING * abs(pedal)
    else:
        drag = COASTING * (1 - abs(pedal)) * (2 if rough else 1)
        if rough and speed > top:
            drag += ROUGH_DRAG
        if pedal >= 0:
            speed += power * (1 - speed / top) * (pedal if speed < top else 1) * STEP_SECONDS
        else:
            speed += power * pedal * (1 + speed / REVERSE_SPEED) * STEP_SECONDS
    if handbrake:
        drag += HANDBRAKE_DRAG * (0.4 if motion.drift_ticks else 2)
    return math.copysign(max(abs(speed) - drag * STEP_SECONDS, 0.0), speed)


def _meet_wall(pose: Pose, motion: Motion, road: Road, across: float) -> None:
    """Pushes the car back in, costs it speed by how squarely it hit, and turns its nose along the wall."""
    node, side = road.nodes[motion.node], math.copysign(1, across)
    out_x, out_y = -node.dy * side, node.dx * side
    cos, sin = math.cos(pose.heading), math.sin(pose.heading)
    facing = cos * out_x + sin * out_y
    depth_m = abs(across) + (CAR_WIDTH_M + (CAR_LENGTH_M - CAR_WIDTH_M) * abs(facing)) / 2 - road.wall_m
    if depth_m <= 0:
        return
    pose.x -= out_x * depth_m
    pose.y -= out_y * depth_m
    impact = motion.vx * out_x + motion.vy * out_y
    if impact <= 0:
        return
    along = motion.vx * node.dx + motion.vy * node.dy
    along = math.copysign(max(abs(along) - 0.5 * impact, 0.0), along)
    motion.vx = node.dx * along - out_x * impact * WALL_BOUNCE
    motion.vy = node.dy * along - out_y * impact * WALL_BOUNCE
    if facing > 0:
        motion.spin -= side * math.copysign(min(impact * 0.3, 4.0), cos * node.dx + sin * node.dy)
    if impact >= SOFTEST_KNOCK:
        motion.knock = max(motion.knock, round(impact))
        motion.drift_ticks = 0
