"""The edits of docs/lists.md."""

import itertools
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from components.fruit import Cut, Cuts, Pointer, Sliced, Toss
from components.round import Phase, Timer
from components.space import Position
from game.catalog import fruit
from game.catalog.fruit import ARCADE, COOP, NINJAS, ZEN
from net.conditioner import Conditions
from systems.engine.plan import Plan, PlanError
from systems.engine.system import Placement
from systems.fruit.flight import Flight
from systems.fruit.grocer import Grocer
from systems.fruit.referee import Referee
from systems.fruit.scorer import Scorer
from systems.fruit.slice_detection import SliceDetection
from systems.fruit.sword_movement import SwordMovement
from systems.replication.countdown import Countdown
from tests.systems.fruit.dojo import far, slash, swipe, wait
from tests.systems.fruit.edits import BOTH, CLIENT, NEITHER, SERVER, edited

PLACES = {
    Flight: (BOTH, SERVER),
    Countdown: (BOTH, SERVER),
    SwordMovement: (SERVER, BOTH, CLIENT),
    SliceDetection: (SERVER, BOTH, CLIENT),
}
LEGAL = [dict(zip(PLACES, places, strict=True)) for places in itertools.product(*PLACES.values())]


def named(places):
    return ",".join(f"{system.__name__}:{place}" for system, place in places.items())


def lossy(lag_ms):
    return Conditions(lag_ms=lag_ms, jitter_ms=20, loss_percent=10, duplicate_percent=3)


@pytest.mark.parametrize("places", LEGAL, ids=named)
def test_every_legal_combination_plays_a_correct_round_under_loss_and_converges(dojo, places):
    match = dojo(edited(NINJAS, places), ann=lossy(40), bob=lossy(160), seconds=8)
    ann, bob = match.ann, match.bob
    match.run(3)  # As long as a countdown, for the interpolation delay to settle.
    match.give(ann, 100)
    match.throw(1000, 150, seconds=1.5)
    match.throw(0, 600, speed=(600, 0), seconds=2.2)
    match.row(3)
    swipe(bob, end=(600, 400), ticks=12)
    match.settle(0.1)

    # Bob goes for the moving fruit where his own screen has it.
    x = max(place.x for place in bob.sees(Position) if place.y == 600)
    swipe(bob, (x + 30, 530), (x + 30, 670), ticks=3)
    match.run(1.5)
    assert Position(round(x + 30), 670) in ann.sees(Position)
    assert (ann.score, bob.score) == (75, 4 * 10 + 50 - 25)
    assert bob.sees(Timer)[0].left in (1, 2)

    match.reach(Phase.OVER)
    match.run(1.5)
    match.assert_in_sync(ann)
    match.assert_in_sync(bob)


STREAMED = {Flight: SERVER, Countdown: SERVER}
OWNED = {SwordMovement: CLIENT, SliceDetection: CLIENT}


@pytest.mark.parametrize("game", [ARCADE, ZEN, COOP], ids=lambda game: game.mode)
@pytest.mark.parametrize("places", [STREAMED, OWNED, STREAMED | OWNED], ids=named)
def test_bots_play_the_other_modes_with_edited_lists(host, game, places):
    match = host(replace(edited(game, places), countdown_seconds=1), seconds=7)
    bots = [match.bot(name, link=lossy(100)) for name in ("Ann", "Bob")]
    match.reach(Phase.OVER)
    match.run(1.5)
    assert max(player["score"] for player in match.results[0]["players"]) >= 30
    for bot in bots:
        match.assert_in_sync(bot)


@pytest.mark.parametrize("places", [{}, STREAMED, OWNED, STREAMED | OWNED], ids=named)
def test_the_first_cut_by_the_shared_clock_wins_whoever_detects_it(dojo, places):
    match = dojo(edited(NINJAS, places), bob=far(200))
    match.run(2)
    match.throw()
    start = match.world.tick.number + 30
    for person, tick in ((match.bob, start), (match.ann, start + 2)):
        wait(person, tick - person.scene.simulated)
        slash(person)
    match.settle(1)
    assert (match.ann.score, match.bob.score) == (0, 10)


@pytest.mark.parametrize(("places", "predict"), [({SwordMovement: BOTH}, False), ({}, True), (OWNED, False)])
def test_a_predicted_or_owned_sword_moves_at_once(dojo, places, predict):
    match = dojo(edited(NINJAS, places), ann=far(), predict=predict)
    match.ann.press(Pointer(50, 60))
    match.step(2)
    assert match.ann.own(Position) == Position(50, 60)
    match.settle()
    assert Position(50, 60) in match.bob.sees(Position)


def test_only_streamed_fruit_costs_bytes_while_it_flies(dojo):
    spent = []
    for places in ({}, STREAMED):
        match = dojo(edited(NINJAS, places))
        match.throw(speed=(100, 0))
        match.run(0.5)
        before = sum(match.ann.traffic.by_component.get(name, 0) for name in ("Position", "Timer"))
        match.run(2)
        spent.append(
            sum(match.ann.traffic.by_component.get(name, 0) for name in ("Position", "Timer")) - before
        )
    assert spent[0] == 0
    assert spent[1] >= 2 * 60 * 3


def upload(person, component):
    scene = person.scene
    sword = scene.owned(person.seat, Cuts)
    scene.components[sword][type(component)] = component
    scene.changed(sword, type(component))


def test_an_owners_sword_is_held_to_the_field(dojo):
    match = dojo(edited(NINJAS, OWNED))
    upload(match.ann, Position(3000, -500))
    match.settle()
    assert Position(1280, 0) in match.bob.sees(Position)


def test_an_owners_cuts_of_what_is_no_fruit_or_does_not_fly_yet_or_lies_ahead_count_for_nothing(dojo):
    match = dojo(edited(NINJAS, OWNED))
    flying, waiting = match.throw(), match.throw()
    world = match.world
    world.components[waiting][Toss].at += 600
    now, ids = world.tick.number + 2, world.net_ids
    claims = [(999, now), (ids[world.round_entity], now), (ids[waiting], now), (ids[flying], now + 600)]
    upload(match.ann, Cuts(4, tuple(Cut(net_id, at, 0, 0) for net_id, at in claims)))
    assert match.collect(match.bob, Sliced) == []


def test_an_owner_goes_on_cutting_after_reconnecting(dojo):
    match = dojo(edited(NINJAS, OWNED))
    match.cut(match.ann)
    match.cut(match.ann)
    scene = match.ann.scene
    match.ann.link_conditions.loss_percent = 100
    match.run(6)
    match.ann.link_conditions.loss_percent = 0
    match.until(lambda: match.ann.scene is not scene and match.ann.scene and match.ann.scene.ready)
    match.run(0.5)
    match.cut(match.ann)
    assert match.ann.score == 30


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ({Flight: CLIENT}, "Flight writes Position on entities that no player owns"),
        ({Flight: NEITHER}, "needs Flight, which is in neither list"),
        ({Countdown: CLIENT}, "Countdown writes Timer on entities that no player owns"),
        ({Countdown: NEITHER}, "the round has a time limit, but Countdown is in neither list"),
        ({SwordMovement: NEITHER}, "needs SwordMovement, which is in neither list"),
        ({SliceDetection: NEITHER}, "Wear needs SliceDetection, which is in neither list"),
        ({Referee: NEITHER}, "which no system in either list writes"),
        ({Grocer: BOTH}, "Grocer belongs in the server's list, not in the client's list"),
        ({Scorer: CLIENT}, "Scorer belongs in the server's list, not in the client's list"),
    ],
    ids=lambda value: named(value) if isinstance(value, dict) else "",
)
def test_lists_that_cannot_work_are_refused_by_name(places, message):
    with pytest.raises(PlanError, match=message):
        Plan(edited(NINJAS, places))


def test_one_edit_of_the_catalog_file_changes_every_mode(tmp_path):
    text = Path(fruit.__file__).read_text(encoding="utf-8")
    text = text.replace("    SliceDetection,\n", "").replace(
        "SendInput, Flight,", "SendInput, SliceDetection,"
    )
    (tmp_path / "fruit.py").write_text(text, encoding="utf-8")
    plans = [Plan(game) for game in runpy.run_path(str(tmp_path / "fruit.py"))["MODES"]]
    assert [(plan.placements[Flight], plan.placements[SliceDetection]) for plan in plans] == [
        (Placement.SERVER, Placement.OWNER)
    ] * len(fruit.MODES)
