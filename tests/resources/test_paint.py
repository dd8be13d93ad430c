import math

import numpy as np
import pytest

from resources.paint import Canvas, curve


def test_edges_are_smooth_and_keep_their_colour():
    canvas = Canvas(40, 40)
    canvas.fill(canvas.ellipse(20, 20, 12), "#ff8000")
    pixels = np.asarray(canvas.image())
    alpha = pixels[..., 3]
    assert alpha.sum() / 255 == pytest.approx(math.pi * 12**2, rel=0.02)
    edge = pixels[(alpha > 0) & (alpha < 255)]
    assert {tuple(pixel[:3]) for pixel in edge} == {(255, 128, 0)}


@pytest.mark.parametrize("radius", [3, -3])
def test_growing_moves_an_edge_by_the_radius(radius):
    canvas = Canvas(120, 120)
    grown = canvas.grow(canvas.ellipse(60, 60, 40), radius)
    assert math.sqrt(grown.mean() * 120**2 / math.pi) == pytest.approx(40 + radius, abs=0.4)


def test_a_curve_passes_through_its_points():
    points = [(0, 0), (10, 5), (20, 0), (5, -8)]
    assert curve(points, steps=4)[::4] == points
    assert curve(points, closed=True, steps=4)[::4] == [*points, points[0]]
