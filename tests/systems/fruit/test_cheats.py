"""Clients that send what no hand could, or date it falsely."""

import esper
import pytest

from components.fruit import Leaves, Pointer, Sliced, Toss
from components.round import Phase
from game.catalog.fruit import NINJAS
from systems.fruit.flight import place
from tests.systems.fruit.dojo import far, slash, swipe


def in_reach(scene, time):
    """Where each whole fruit is that can be seen."""
    fruit = (scene.components[entity] for entity, _ in esper.get_component(Toss))
    places = (place(parts, time) for parts in fruit if Sliced not in parts and parts[Toss].at <= time)
    return [(x, y) for x, y in places if 0 <= x <= 1280 and 0 <= y <= 720]


class Pecker:
    """Comes down on or beside every fruit, with as many samples as a tick may have."""

    def __init__(self, gap, lands):
        self._gap, self._lands = gap, lands

    def inputs(self, scene, tick):
        pecks = [
            (Pointer(x - self._gap, y, lands=self._lands), Pointer(x + 5, y))
            for x, y in in_reach(scene, tick.number)
        ]
        return [sample for peck in pecks[:8] for sample in peck]


@pytest.mark.parametrize("gap", [0, 70])
def test_a_pointer_that_is_everywhere_at_once_loses_to_a_good_bot(host, gap):
    match = host(NINJAS, seconds=30)
    cheat, _ = match.join("Cheat"), match.bot(skill=1)
    cheat.pilot = Pecker(gap, lands=True)
    match.reach(Phase.OVER)
    assert match.results[0]["players"][0]["name"] == "Bot"


def test_a_pointer_that_leaps_about_without_landing_cuts_no_more_than_one_flick_reaches(dojo):
    match = dojo()
    for index in range(8):
        match.throw(200 + 900 * (index % 2), 80 + 80 * index)
    match.run(1)
    match.ann.pilot = Pecker(70, lands=False)
    match.step(10)
    match.ann.pilot = None
    assert 1 <= len(match.bob.sees(Sliced)) <= 3


def test_the_quickest_honest_swipes_cut_all_that_they_cross(dojo):
    match = dojo()
    for start, end in (((60, 400), (1220, 400)), ((1220, 400), (60, 400))):
        match.row(6)
        swipe(match.ann, start, end, ticks=3)  # 23,000 pixels a second
        match.settle(0.8)
        assert not any(Leaves in parts for parts in match.world.components.values())


def lag_behind(person, ticks):
    """Makes a client with no lag speak as one would that is so many ticks away, while it hears at once."""
    receiver, scene, acks = person.receiver, person.scene, []

    def speak(now):
        acks.append(receiver._ack)
        tick = scene.simulated - ticks
        scene.outbox.unconfirmed.clear()
        if person.answer:
            scene.outbox.add(tick, person.answer)
            person.answer = ()
        return b"", scene.outbox.datagram(tick, acks[max(0, len(acks) - 1 - 2 * ticks)])

    person.answer, receiver.speak = (), speak


def test_waiting_to_see_a_rivals_cut_and_dating_ones_own_before_it_gains_nothing(dojo):
    match = dojo(kudos_from=99)
    ann, cheat = match.ann, match.bob
    lag_behind(cheat, 12)
    match.run(4)
    assert match.room.tick - match.world.inboxes[cheat.seat].floor >= 12
    cheat.answer = [Pointer(540, 400, lands=True)]
    for turn in range(10):
        match.throw()
        match.run(1)
        slash(ann)
        match.until(lambda: cheat.sees(Sliced), 2)
        cheat.answer = [Pointer(540 if turn % 2 else 740, 400)]
        match.settle(1)
    assert (ann.score, cheat.score) == (100, 0)

    match.throw()  # Its cuts do count where nobody was before it.
    match.run(1)
    cheat.answer = [Pointer(740, 400)]
    match.settle(1)
    assert cheat.score == 10


def test_a_far_player_does_not_hold_up_what_a_near_one_sees(dojo):
    match = dojo(bob=far(300))
    cat = match.join("Cat")
    fruit = match.throw()
    match.run(1)
    slash(match.ann)
    match.until(lambda: Sliced in match.world.components[fruit])
    match.step()
    assert len(match.ann.sees(Sliced)) == 1
    match.step(5)
    assert len(cat.sees(Sliced)) == 1
    assert len(match.collect(match.bob, Sliced)) == 1
