import pytest

from components.pong import Wall
from components.round import Phase
from game.catalog.pong import PONG
from game.screens.options import SKILLS


@pytest.mark.parametrize(("weaker", "stronger", "rounds"), [("easy", "normal", 2), ("normal", "hard", 4)])
def test_the_stronger_bot_wins(host, weaker, stronger, rounds):
    points = dict.fromkeys((weaker, stronger), 0)
    for seed in range(rounds):
        match = host(PONG, seed=seed, audit=False, seconds=60)
        for name in (weaker, stronger)[:: 1 if seed % 2 else -1]:
            match.bot(name, skill=SKILLS[name])
        match.reach(Phase.OVER)
        for player in match.results[0]["players"]:
            points[player["name"]] += player["score"]
    assert points[stronger] > 1.1 * points[weaker]


def test_two_bots_clear_a_wall_and_share_all_its_points(host):
    match = host(PONG, map="weave", bots=2, skill=SKILLS["hard"])
    watcher = match.join("Cy", spectate=True)
    match.reach(Phase.OVER)
    match.run(0.3)
    assert watcher.sees(Wall)[0].hits == 0
    assert sum(player["score"] for player in match.results[0]["players"]) == 10 * sum(watcher.scene.map.cells)
