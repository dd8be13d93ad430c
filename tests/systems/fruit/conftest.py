import pytest

from game.catalog.fruit import NINJAS
from tests.systems.fruit.dojo import Dojo, quiet


@pytest.fixture
def dojo(host):
    """`dojo(game, ...)` gives a started Dojo. Further keywords change the game's settings."""

    def dojo(game=NINJAS, *, ann=None, bob=None, predict=False, seconds=None, **settings):
        return Dojo(host(quiet(game, **settings), seconds=seconds), ann, bob, predict)

    return dojo
