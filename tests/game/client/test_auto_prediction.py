import pytest

from components.fruit import Pointer
from components.space import Position
from game.catalog.fruit import NINJAS
from game.testing import Conditions


def follows_at_once(match, person, x):
    person.press(Pointer(x, 60))
    match.step(1)
    at_once = person.own(Position) == Position(x, 60)
    match.settle()
    assert person.own(Position) == Position(x, 60)
    return at_once


@pytest.mark.parametrize(
    ("predict", "lag_ms", "at_once"),
    [
        (None, 0, False),
        (None, 60, False),
        (None, 80, True),
        (None, 250, True),
        (False, 250, False),
        (True, 0, True),
    ],
)
def test_auto_predicts_only_beyond_60_ms(host, predict, lag_ms, at_once):
    match = host(NINJAS, players=1)
    ann = match.join(link=Conditions(lag_ms=lag_ms), predict=predict)
    match.start()
    assert (ann.predicts, follows_at_once(match, ann, 50)) == (at_once, at_once)


def test_it_follows_a_link_that_changes_in_mid_round_and_ignores_a_hiccup(host):
    match = host(NINJAS, players=2)
    ann, bob = match.join(predict=None), match.join("Bob")
    match.start()
    for lag_ms, seconds, x, at_once in (
        (200, 0.5, 10, False),
        (0, 2, 20, False),
        (200, 4, 30, True),
        (0, 4, 40, True),
        (0, 8, 50, False),
    ):
        ann.link_conditions.lag_ms = lag_ms
        match.run(seconds)
        assert follows_at_once(match, ann, x) == at_once
        assert Position(x, 60) in bob.sees(Position)
