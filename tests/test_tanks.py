"""Runs the code of the tutorial's second page, and with it all that a shooter needs of the engine."""

import math
import os
import sys
from dataclasses import replace
from itertools import pairwise
from random import Random
from types import ModuleType

import esper
import pytest

from game.kit import Mistake, Position, ServerSystem
from game.testing import Conditions, Phase
from systems.engine.edits import moved, reports
from tests.processes import ROOT
from tests.windows import Desktop, until

CODE = (ROOT / "docs/tanks.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]
tanks = sys.modules["tanks"] = ModuleType("tanks")
exec(CODE, vars(tanks))
Drive, Gun, Shell, Tank = tanks.Drive, tanks.Gun, tanks.Shell, tanks.Tank
TANKS = replace(tanks.TANKS, countdown_seconds=2)
LINKS = [Conditions(), Conditions(lag_ms=150), Conditions(lag_ms=150, jitter_ms=20, loss_percent=5)]


def place_of(world, seat):
    return world.components[world.owned(seat, Tank)][Position]


def put(match, person, x, y):
    match.world.add(match.world.owned(person.seat, Tank), Position(x, y))


def duel(host, game=TANKS, link=LINKS[1], **options):
    match = host(game, **options)
    ann, bob = match.join("Ann", link=replace(link)), match.join("Bob", link=Conditions(lag_ms=60))
    match.start()
    put(match, ann, 300, 300)
    put(match, bob, 700, 500)
    match.run(1)
    return match, ann, bob


class Weaver:
    def __init__(self):
        self.rng, self.way = Random(1), 1

    def inputs(self, scene, tick):
        if self.rng.random() < 0.05 or not 100 < place_of(scene, scene.seat).y + 8 * self.way < 550:
            self.way = -self.way
        return [Drive(0, self.way)]


class Sniper:
    """Fires near the target, so that many shots only just hit or only just miss."""

    def __init__(self):
        self.rng, self.hits = Random(2), set()

    def inputs(self, scene, tick):
        own, target = place_of(scene, scene.seat), place_of(scene, 1)
        aim = math.atan2(target.y + self.rng.uniform(-40, 40) - own.y, target.x - own.x)
        if tick.number % 5 == 0 and in_line(own, aim, target):
            self.hits.add(tick.number)
        return [Drive(aim=aim, fire=tick.number % 5 == 0)]


def in_line(own, aim, target):
    return abs((target.y - own.y) * math.cos(aim) - (target.x - own.x) * math.sin(aim)) < tanks.TANK_PX


class Laser(ServerSystem):
    reads_input, rewinds = True, (tanks.Move,)

    def open(self):
        self.world.lasered = set()

    def process(self, tick):
        for command in tick.commands:
            seen = self.world.seen(command, Tank, Position) if command.input.fire else ()
            places = {tank.seat: place for _, (tank, place) in seen}
            for seat, place in places.items():
                if seat != command.seat and in_line(places[command.seat], command.input.aim, place):
                    self.world.lasered.add(command.tick)


class Range(tanks.Battle):
    """Counts hits, and leaves the target where it is."""

    def open(self):
        self.world.hits = set()

    def process(self, tick):
        for shell, (_, at) in esper.get_components(Shell, Position):
            for _, (tank, place) in self.world.seen(shell, Tank, Position):
                if tank.seat == 1 and math.dist((at.x, at.y), (place.x, place.y)) < tanks.TANK_PX:
                    self.world.hits.add(self.world.net_ids[shell])


def with_range(*more):
    return replace(
        TANKS, server=[s for old in TANKS.server for s in ((Range, *more) if old is tanks.Battle else (old,))]
    )


def assert_agree(saw, counted):
    assert len(saw) >= 40
    assert len(saw & counted) >= 0.98 * len(saw)
    assert len(counted - saw) <= 0.03 * len(saw)


def test_it_is_short():
    assert len(CODE.splitlines()) < 200


@pytest.mark.parametrize("snapshot_ticks", [1, 3])
@pytest.mark.parametrize("link", LINKS, ids=str)
def test_the_server_counts_the_instant_hits_that_the_shooter_saw(host, unwatched, link, snapshot_ticks):
    match, ann, bob = duel(host, replace(with_range(Laser), snapshot_ticks=snapshot_ticks), link)
    sniper = ann.pilot = Sniper()
    bob.pilot = Weaver()
    match.run(20)
    ann.pilot = None
    match.run(1)
    assert_agree(sniper.hits, match.world.lasered)


class Marksman(Weaver):
    """Fires on the move, by what the last frame drew."""

    def __init__(self, scene):
        super().__init__()
        self.rng, self.scene, self.hits = Random(3), scene, set()
        self.look()

    def look(self):
        self.drawn = [replace(self.scene.shown(self.scene.owned(seat, Tank), Position)) for seat in (0, 1)]

    def inputs(self, scene, tick):
        [drive], (own, target) = super().inputs(scene, tick), self.drawn
        aim = math.atan2(target.y + self.rng.uniform(-0.98, 0.98) * tanks.TANK_PX - own.y, target.x - own.x)
        self.hits.add(tick.number)
        return [Drive(0, drive.y * self.moves, aim, True)]


@pytest.mark.parametrize("link", LINKS, ids=str)
@pytest.mark.parametrize(("place", "moves"), [("both", False), ("server", True)])
def test_the_server_counts_what_was_aimed_at_the_frame_that_was_drawn(host, unwatched, link, place, moves):
    game = moved(with_range(Laser), tanks.Move, place)
    match, ann, bob = duel(host, replace(game, paced=False, snapshot_ticks=2), link)
    marksman = ann.pilot = Marksman(ann.scene)
    bob.pilot, marksman.moves = Weaver(), moves
    for _ in range(600):
        marksman.look()
        match.step()
    ann.pilot = None
    match.run(1)
    assert_agree(marksman.hits, match.world.lasered)


@pytest.mark.parametrize(
    ("link", "place"), [(LINKS[1], "both"), (LINKS[2], "both"), (LINKS[1], "server")], ids=str
)
def test_the_server_counts_the_shells_that_the_shooter_saw_hit(host, unwatched, link, place, monkeypatch):
    monkeypatch.setattr(tanks, "RELOAD_TICKS", 5)
    saw, counted = set(), set()
    for seed in (1, 2):
        match, ann, bob = duel(host, moved(with_range(), tanks.Fire, place), link, seed=seed, audit=False)
        ann.pilot, bob.pilot, scene = Sniper(), Weaver(), ann.scene
        for tick in range(1600):
            ann.pilot = ann.pilot if tick < 1500 else None
            match.step()
            target = place_of(scene, 1)
            for shell, (_, at) in shells_in(scene):
                if math.dist((at.x, at.y), (target.x, target.y)) < tanks.TANK_PX:
                    saw.add((seed, scene.net_ids[shell]))
        counted |= {(seed, net_id) for net_id in match.world.hits}
    assert_agree(saw, counted)


def shells_in(scene):
    scene.enter()
    return esper.get_components(Shell, Position)


@pytest.mark.parametrize("link", LINKS, ids=str)
def test_a_shell_shows_at_once_and_becomes_the_servers_without_a_jump_or_a_double(host, link):
    match, ann, bob = duel(host, link=link)
    for _ in range(5):
        ann.press(Drive(fire=True))
        ann.pilot.ticks.extend([[Drive()]] * 70)
        match.until(lambda: len(ann.pilot.ticks) <= 70)
        scene, path, news, seen_by_bob = ann.scene, [], len(ann.scene.arrivals(Shell)), 0
        shell, fired = scene.owned(0, Shell), scene.simulated
        assert shell not in scene.net_ids
        while ann.sees(Shell):
            assert (len(ann.sees(Shell)), scene.owned(0, Shell)) == (1, shell)
            path.append(scene.shown(shell, Position).x - 12 * scene.now)
            adopted = shell in scene.net_ids
            match.step()
            news += len(scene.arrivals(Shell))
            seen_by_bob = max(seen_by_bob, len(bob.sees(Shell)))
        assert (adopted, news, seen_by_bob) == (True, 1, 1)
        assert scene.simulated - fired == pytest.approx(60, abs=1)
        assert max(abs(after - before) for before, after in pairwise(path[1:])) < 1
        match.settle(1)
        assert ann.sees(Shell) == []
    ann.press(Drive(fire=True))
    match.settle(0.4)
    match.assert_in_sync(ann)


def test_a_shell_goes_if_the_server_disagrees(host):
    match, ann, _ = duel(host)
    match.world.add(match.world.owned(0, Tank), Gun(reload=200))
    ann.press(Drive(fire=True))
    match.settle(0)
    assert ann.sees(Shell) == [Shell(0)]
    match.run(0.3)
    assert ann.sees(Shell) == []
    assert match.world.owned(0, Shell) is None


def test_commands_that_are_run_again_after_a_correction_fire_no_second_shell(host):
    match, ann, _ = duel(host, link=Conditions(lag_ms=300))
    put(match, ann, 300, 200)
    match.step(5)
    ann.press(Drive(fire=True))
    match.settle(0)
    shell, counts = ann.scene.owned(0, Shell), set()
    for _ in range(50):
        match.step()
        counts.add(len(ann.sees(Shell)))
    assert counts == {1}
    assert shell in ann.scene.net_ids
    assert ann.scene.components[shell][Position].y == 200


@pytest.mark.parametrize(("lag_ms", "hits"), [(300, True), (700, False)])
def test_a_target_is_rewound_no_further_than_the_limit(host, lag_ms, hits):
    match, ann, bob = duel(host, with_range(Laser), Conditions(lag_ms=lag_ms))
    put(match, bob, 700, 300)
    match.run(3)
    put(match, bob, 700, 500)
    match.run(lag_ms / 2000 - 0.05)
    assert place_of(ann.scene, 1).y == 300
    ann.press(Drive(fire=True))
    match.settle(1)
    assert bool(match.world.lasered) is hits


def edits():
    return [
        (report.system, place) for report in reports(TANKS) if len(report.may) > 1 for place in report.may
    ]


@pytest.mark.parametrize(("system", "place"), edits(), ids=lambda value: getattr(value, "__name__", value))
def test_teams_of_bots_fight_it_out_under_any_accepted_move(host, system, place):
    match = host(moved(TANKS, system, place), seconds=6, players=4)
    bots = [match.bot(f"Bot {n}", link=replace(LINKS[2])) for n in range(4)]
    match.reach(Phase.OVER)
    for bot in bots:
        bot.pilot = None
    match.run(1.5)
    result = match.results[0]
    for team in result["teams"]:
        members = [line["score"] for line in result["players"] if line["team"] == team["name"]]
        assert len(members) == 2
        assert team["score"] == sum(members) > 0
    for bot in bots:
        match.assert_in_sync(bot)


def test_writing_to_the_past_is_named_as_a_mistake(host):
    class Shove(Laser):
        def process(self, tick):
            for command in tick.commands:
                for _, (_, place) in self.world.seen(command, Tank, Position):
                    place.x += 1

    match, ann, _ = duel(host, with_range(Shove))
    ann.press(Drive())
    with pytest.raises(Mistake, match=r"Shove changed Position\.x in what world\.seen gave it"):
        match.settle()


def test_it_is_played_in_a_window(tmp_path):
    (tmp_path / "tanks.py").write_text(CODE, encoding="utf-8")
    with Desktop(tmp_path) as desktop:
        desktop.environment["PYTHONPATH"] += os.pathsep + str(tmp_path)
        _, address = desktop.serve(
            "--bots", 3, "--players", 4, "--seconds", 60, program="tests.hasty tanks.py"
        )
        window = desktop.launch(
            "client", "--host", address, "--name", "Ann", "--window", "640x360", program="tanks"
        )
        until(lambda: {"Ann", "Orange", "Blue"} <= {text.title() for text in window.texts()})
        until(lambda: "+1" in window.texts())
        assert window.errors == ""
