import cmath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.astro import Course
from systems.astro.flight import (
    DRAG_A_SECOND,
    HEIGHT,
    THRUST_A_SECOND,
    TURN_RADIANS_A_SECOND,
    WIDTH,
    gap,
    nearest_pass,
    pose_of,
)


@given(st.floats(-400, 400), st.floats(0, 6), st.integers(-127, 127), st.booleans())
def test_a_course_is_what_many_small_steps_would_give(speed, heading, rudder, thrust):
    course = Course(1500, 850, speed, 90, heading, rudder / 127, thrust, since=600)
    place, velocity, step = complex(course.x, course.y), complex(course.vx, course.vy), 1 / 1000
    for _ in range(2000):
        heading += course.turn * TURN_RADIANS_A_SECOND * step
        velocity += (cmath.rect(THRUST_A_SECOND * thrust, heading) - DRAG_A_SECOND * velocity) * step
        place += velocity * step
    pose = pose_of(course, 720)
    assert abs(gap(pose.place, place)) < 2
    assert abs(pose.velocity - velocity) < 2
    assert pose.heading == pytest.approx(heading)
    assert 0 <= pose.place.real <= WIDTH and 0 <= pose.place.imag <= HEIGHT


def test_a_course_waits_for_its_start():
    assert pose_of(Course(10, 20, 300, 0, 0, 0, True, since=2**32 - 1), 0).place == pytest.approx(10 + 20j)


def test_the_shortest_way_may_lead_over_an_edge():
    assert gap(complex(WIDTH - 10, 5), complex(10, HEIGHT - 5)) == 20 - 10j


def test_the_nearest_pass_lies_within_the_time_given():
    assert nearest_pass(100 + 30j, -100, seconds=2) == pytest.approx(30)
    assert nearest_pass(100 + 30j, -60, seconds=1) == pytest.approx(50)
    assert nearest_pass(40 + 30j, 100, seconds=1) == nearest_pass(40 + 30j, 0, seconds=1) == 50
