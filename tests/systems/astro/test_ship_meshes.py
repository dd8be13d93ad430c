import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.astro import CORNERS, Corner, Design, Paint, Polygon
from systems.astro.view.models import ship_mesh


def design(*corners):
    return Design("", (Polygon(Paint(9, 9, 9), False, tuple(Corner(*each) for each in corners)),), ())


@pytest.mark.parametrize("axes", [(0, 1, 2), (0, 2, 1), (2, 0, 1)])
def test_a_concave_polygon_keeps_its_notch_whichever_way_it_faces(axes):
    arrow = np.array([(-127, 127, 0), (0, 0, 0), (-127, -127, 0), (127, 0, 0)])[:, axes]
    a, b, c = ship_mesh(design(*arrow.tolist())).corners.transpose(1, 0, 2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == pytest.approx(1)


@given(st.lists(st.tuples(*[st.sampled_from([-128, -3, 0, 1, 50, 127])] * 3), max_size=CORNERS))
def test_whatever_polygon_a_peer_sends_stays_within_a_ships_size(corners):
    vertices = ship_mesh(design(*corners)).vertices()
    assert len(vertices) <= 3 * CORNERS
    assert (np.abs(vertices) < 1.01).all()
