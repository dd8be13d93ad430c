import math

import numpy as np
import pytest

from systems.view.space.mesh import Mesh, ball, box, cylinder, polygon


def volume(mesh):
    """Positive only if the mesh is closed with its faces turned outwards."""
    return float(np.linalg.det(mesh.moved(7, -3, 5).corners.astype(float)).sum() / 6)


@pytest.mark.parametrize(
    ("solid", "expected"),
    [
        (box(2, 3, 4), 24),
        (box(2, 3, 4).scaled(1, -1, 2).turned(1, 2, 3), 48),
        (cylinder(1, 3, sides=64), 3 * math.pi),
        (cylinder(1, 3, sides=64, top=0), math.pi),
        (ball(1, detail=3), 4 * math.pi / 3),
    ],
)
def test_solids_are_closed_and_face_outwards(solid, expected):
    assert volume(solid) == pytest.approx(expected, rel=0.02)


def test_a_rough_ball_has_no_cracks():
    corners = ball(1, detail=2, rough=0.3).corners.reshape(-1, 3)
    assert len(np.unique(corners, axis=0)) == 162


def test_yaw_turns_left_pitch_lifts_the_nose_and_roll_lifts_the_left_side():
    arrow = polygon([(1, 0, 0), (0, 1, 0), (0, 0, 0)])
    quarter = math.pi / 2
    assert arrow.turned(yaw=quarter).corners[0, 0] == pytest.approx((0, 1, 0), abs=1e-6)
    assert arrow.turned(pitch=quarter).corners[0, 0] == pytest.approx((0, 0, 1), abs=1e-6)
    assert arrow.turned(roll=quarter).corners[0, 1] == pytest.approx((0, 0, 1), abs=1e-6)


def test_a_face_with_no_area_has_finite_vertices():
    assert np.isfinite(Mesh.of([[(1, 1, 1)] * 3]).vertices()).all()
