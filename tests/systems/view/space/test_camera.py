from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from systems.view.space.camera import Camera

AHEAD = Camera(eye=(0, 0, 0), target=(1, 0, 0), fov_degrees=90, area=(100, 200, 400, 200))


def test_points_land_in_the_cameras_own_area():
    assert AHEAD.project((10, 0, 0)) == pytest.approx((300, 300, 10))
    assert AHEAD.project((10, 10, 5)) == pytest.approx((200, 350, 10))


def test_a_mirror_swaps_left_and_right():
    assert replace(AHEAD, mirrored=True).project((10, 10, 5)) == pytest.approx((400, 350, 10))


@pytest.mark.parametrize("point", [(-10, 0, 0), (10, 21, 0), (10, 0, 11), (6000, 0, 0)])
def test_what_is_out_of_the_picture_has_no_place(point):
    assert AHEAD.project(point) is None
    assert not AHEAD.sees(point, 0.1)


@settings(derandomize=True, max_examples=60)
@given(st.tuples(*[st.floats(-50, 50)] * 3), st.tuples(*[st.floats(-5, 5)] * 3))
def test_a_sphere_is_seen_if_any_point_of_it_is(centre, offset):
    point = tuple(a + b for a, b in zip(centre, offset, strict=True))
    assert AHEAD.project(point) is None or AHEAD.sees(centre, 9)
