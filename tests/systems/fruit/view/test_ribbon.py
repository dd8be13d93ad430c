import pytest

from systems.fruit.view.ribbon import LIFE_SECONDS, Trail


@pytest.mark.parametrize("hz", [30, 60, 144, 240, 500])
def test_a_trail_is_as_long_at_any_frame_rate_and_dies_when_the_blade_rests(hz):
    trail = Trail()
    for frame in range(hz + 1):
        trail.follow(2000 * frame / hz + 0j, frame / hz)
    assert trail.points[-1] == 2000
    assert abs(trail.points[-1] - trail.points[0]) == pytest.approx(2000 * LIFE_SECONDS, rel=0.15)
    for frame in range(hz // 2):
        trail.follow(2000 + 0j, 1 + frame / hz)
    assert list(trail.points) == [2000]
