from itertools import combinations

import numpy as np
import pytest

from systems.view.theme import seat_colour

# Viénot, Brettel and Mollon's projections of linear RGB.
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]],
    "deuteranopia": [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
}


@pytest.mark.parametrize("eyes", EYES)
def test_the_first_five_seats_can_be_told_apart(eyes):
    linear = (np.array([seat_colour(seat) for seat in range(5)]) / 255) ** 2.2
    seen = 255 * np.clip(linear @ np.transpose(EYES[eyes]), 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 55
