from dataclasses import replace

import arcade
import numpy as np
import pytest

from systems.view.particles import Particles, Shape, Spray
from systems.view.stage import Stage

RED, GREEN = (255, 0, 0), (0, 255, 0)
DOT = Spray(Shape.PUFF, count=1, speed=(0, 0), radius=(20, 20), seconds=(2, 2))


def look(window, particles):
    """The screen's red, green and blue, indexed by half of y and half of x."""
    Stage(window).use()
    window.clear()
    particles.draw()
    return np.asarray(arcade.get_image())[::-1, :, :3].astype(float)


def middle(picture):
    rows, columns = np.nonzero(picture.sum(axis=2) > 100)
    return 2 * columns.mean() + 1, 2 * rows.mean() + 1


def test_a_particle_flies_and_falls(window):
    particles = Particles()
    particles.emit(replace(DOT, speed=(400, 400), spread=0, gravity=800), 200, 500, RED, velocity=(0, 100))
    particles.update(0.5)
    assert middle(look(window, particles)) == pytest.approx((400, 450), abs=4)


@pytest.mark.parametrize("shape", Shape)
def test_each_shape_shows_until_its_time_is_up(window, shape):
    particles = Particles()
    particles.emit(replace(DOT, shape=shape), 600, 300, GREEN)
    particles.update(0.5)
    assert middle(look(window, particles)) == pytest.approx((600, 300), abs=3)
    particles.update(1.5)
    assert len(particles) == 0
    assert not look(window, particles).any()


@pytest.mark.parametrize("draws_between", [True, False])
def test_the_oldest_give_way_when_the_ring_is_full(window, draws_between):
    particles = Particles(capacity=8)
    for index in range(5):
        particles.emit(replace(DOT, count=3), 100 + 200 * index, 300, RED)
        if draws_between:
            look(window, particles)
    picture = look(window, particles)
    assert [picture[150, 50 + 100 * index, 0] > 0 for index in range(5)] == [False, False, True, True, True]
